import { createCanvas } from '@napi-rs/canvas';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Bounds } from '../../shared/geometry';
import { button, dump, node } from '../shared/capture/build';

const SPOTS: Bounds[] = [0, 200].map((left) => [left, 1000, left + 150, 1150]);
const BARS = [40, 70, 100].map((y) => [40, y, 70, 10]);
const PLUS = [
  [70, 40, 10, 70],
  [40, 70, 70, 10],
];

/** Raw node 3 of the earlier screen, which only its looks show to be raw node 4 of the later. */
export const FIRST_ICON = '(//android.widget.ImageButton)[1]';

function screenshotOf(icons: number[][][], ground: string, ink: string) {
  const canvas = createCanvas(540, 1200);
  const context = canvas.getContext('2d');
  context.scale(0.5, 0.5);
  context.fillStyle = ground;
  context.fillRect(0, 0, 1080, 2400);
  context.fillStyle = ink;
  for (const [at, [left, top]] of SPOTS.entries())
    for (const [x, y, width, height] of icons[at]!) context.fillRect(left + x!, top + y!, width!, height!);
  return canvas.toBuffer('image/png');
}

/** Writes two dumps of one tree, with screenshots in which two nameless icons trade places and the theme turns dark. */
export function writeSwappedIcons(dir: string) {
  const xml = dump(
    button('Pay', [0, 200, 1080, 350]),
    button('Help', [0, 350, 1080, 500]),
    ...SPOTS.map((spot) => node('ImageButton', spot, { clickable: true })),
  );
  const write = (name: string, png: Buffer) => {
    writeFileSync(join(dir, `${name}.png`), png);
    writeFileSync(join(dir, `${name}.xml`), xml);
    return join(dir, `${name}.xml`);
  };
  return {
    was: write('before', screenshotOf([BARS, PLUS], '#fff', '#000')),
    now: write('after', screenshotOf([PLUS, BARS], '#123', '#eee')),
  };
}
