import roboto from '@fontsource/roboto/files/roboto-latin-500-normal.woff2?inline';
import { createCanvas, GlobalFonts, type SKRSContext2D } from '@napi-rs/canvas';
import type { Capture } from '../../shared/capture/capture';
import { type Bounds, boundsOf, heightOf, overlaps, widthOf } from '../../shared/geometry';
import { withoutPasswords } from '../../shared/redaction/without-passwords';
import type { Mark } from '../../shared/report/bundle';
import { semanticOf } from '../../shared/semantic/semantic';
import { loadScreenshot } from './screenshot';

export interface MarkedPicture {
  png: Uint8Array;
  /** Why it is drawn from the tree, where it is no screenshot. */
  whyDrawn?: string;
}

const LONG_SIDE_PX = 1600;
const INK = '#e5197f';
const LINE_PX = 4;
const TAG_HEIGHT_PX = 24;
// The computer may have no fonts of its own. Those that it has supply the other scripts.
const FONT = 'Marks, sans-serif';
GlobalFonts.register(Buffer.from(roboto.slice(roboto.indexOf(',') + 1), 'base64'), 'Marks');

type Rect = [x: number, y: number, width: number, height: number];

function rectOf(bounds: Bounds, scale: number): Rect {
  return [bounds[0] * scale, bounds[1] * scale, widthOf(bounds) * scale, heightOf(bounds) * scale];
}

function drawTree(context: SKRSContext2D, capture: Capture, scale: number): void {
  Object.assign(context, { strokeStyle: '#c2c8d2', fillStyle: '#3c4350', lineWidth: 1 });
  const { nodes, fates } = semanticOf(capture);
  for (const { bounds, actions } of nodes) if (actions.length > 0) context.strokeRect(...rectOf(bounds, scale));
  for (const { index, last, bounds, text, description } of capture.nodes) {
    const words = text || (last === index ? description : '');
    if (!words || fates[index]?.kind === 'dropped') continue;
    const [x, y, width, height] = rectOf(bounds, scale);
    context.save();
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
    context.font = `${Math.max(11, Math.min(22, Math.floor(height * 0.7)))}px ${FONT}`;
    context.fillText(words.slice(0, 120).replace(/\s+/g, ' '), x + 3, y + height / 2);
    context.restore();
  }
}

/** An outline with a pale edge, which sets it off from an app of the same colour. */
function drawOutline(context: SKRSContext2D, [x, y, width, height]: Rect): void {
  const inside: Rect = [x + LINE_PX / 2, y + LINE_PX / 2, width - LINE_PX, height - LINE_PX];
  Object.assign(context, { strokeStyle: '#ffffffcc', lineWidth: LINE_PX + 3 }).strokeRect(...inside);
  Object.assign(context, { strokeStyle: INK, lineWidth: LINE_PX }).strokeRect(...inside);
}

function drawTag(context: SKRSContext2D, [left, top]: Rect, label: string): void {
  context.font = `17px ${FONT}`;
  const width = context.measureText(label).width + 12;
  const [x, y] = [
    Math.max(0, Math.min(left, context.canvas.width - width)),
    Math.max(0, top + LINE_PX - TAG_HEIGHT_PX),
  ];
  Object.assign(context, { fillStyle: INK }).fillRect(x, y, width, TAG_HEIGHT_PX);
  Object.assign(context, { fillStyle: '#fff' }).fillText(label, x + 6, y + TAG_HEIGHT_PX / 2);
}

/** The screen with some nodes outlined. Without a screenshot that fits and is safe to pass on, the tree is drawn. */
export async function markPicture(
  original: Capture,
  screenshot: Uint8Array | undefined,
  marks: Mark[],
): Promise<MarkedPicture> {
  const capture = withoutPasswords(original);
  const loaded =
    capture !== original
      ? { why: 'The screen may show a password.' }
      : screenshot
        ? await loadScreenshot(capture, screenshot)
        : { why: 'There is no screenshot.' };
  const display = 'why' in loaded ? capture.size : loaded.display;
  const scale = LONG_SIDE_PX / Math.max(display.width, display.height, 1);
  const canvas = createCanvas(
    Math.max(1, Math.round(display.width * scale)),
    Math.max(1, Math.round(display.height * scale)),
  );
  const context = Object.assign(canvas.getContext('2d'), { imageSmoothingQuality: 'high', textBaseline: 'middle' });
  Object.assign(context, { fillStyle: '#fff' }).fillRect(0, 0, canvas.width, canvas.height);
  if ('why' in loaded) drawTree(context, capture, scale);
  else context.drawImage(loaded.image, 0, 0, canvas.width, canvas.height);

  const shown = marks.flatMap(({ raw, label }) => {
    const bounds = capture.nodes[raw]?.bounds;
    return bounds && overlaps(bounds, boundsOf(display)) ? { rect: rectOf(bounds, scale), label } : [];
  });
  for (const { rect } of shown) drawOutline(context, rect);
  for (const { rect, label } of shown) drawTag(context, rect, label);
  return { png: await canvas.encode('png'), whyDrawn: 'why' in loaded ? loaded.why : undefined };
}
