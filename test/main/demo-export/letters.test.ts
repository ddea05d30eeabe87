import { join } from 'node:path';
import { expect, test } from 'vitest';
import { nodeHost } from '../../../main/demo-export/node-host';
import { paintPhone } from '../../../shared/demo/paint-phone';
import { linesOf, titleLinesOf } from '../../../shared/demo/paint-text';
import { fontOf } from '../../../shared/demo/style';
import { cleanEnv, runCli } from '../../support/cli';
import { ROOT } from '../../support/programs';
import { scratchDir } from '../../support/scratch';

const painted = (paint) => {
  const canvas = nodeHost().createCanvas({ width: 200, height: 400 });
  paint(canvas.context);
  return Buffer.from(canvas.pixels());
};

test.for([...'aŁộжәλ'])("%s is drawn from Tapscope's own fonts, and heavier in bold", (letter) => {
  const drawn = (font: string) => painted((context) => Object.assign(context, { font }).fillText(letter, 20, 100));
  const inkOf = (pixels: Buffer) => pixels.reduce((sum, value) => sum + value, 0);
  const ownOnly = fontOf(80).replace(/, "(?!Tapscope).*/, '');
  expect(drawn(ownOnly).equals(drawn(fontOf(80)))).toBe(true);
  expect(inkOf(drawn(fontOf(80, 'bold')))).toBeGreaterThan(inkOf(drawn(fontOf(80))) * 1.2);
});

test('an export names the letters that no font can draw, and no others', async () => {
  // Unicode has given U+0378 to no letter.
  const title = 'Молоко γάλα sữa \u0378';
  const run = join(ROOT, 'resources/examples/1-checkout');
  const args = [
    'export',
    run,
    '--format',
    'gif',
    '--title',
    title,
    '--without',
    '2-4',
    '--out',
    join(scratchDir(), 'a.gif'),
  ];
  const { status, stderr } = await runCli(args, cleanEnv({ PATH: '' }));
  expect(status, stderr).toBe(0);
  expect(stderr).toContain('No font was found for letters such as \u0378, so');
});

test("a title's mark stays at the end of its line", () => {
  const context = { measureText: (line: string) => ({ width: line.length }) };
  expect(linesOf(context, 'Shop › Amul Milk › Paid', 16, 3)).toEqual(['Shop › Amul', 'Milk › Paid']);
  expect(linesOf(context, 'Settings › Airplane', 12, 3)).toEqual(['Settings ›', 'Airplane']);
});

test('a title breaks between its names where there is room', () => {
  const context = { measureText: (line: string) => ({ width: line.length }) };
  const title = 'Shop › Amul Milk › Paid';
  expect(titleLinesOf(context, title, 30, 3)).toEqual([title]);
  expect(titleLinesOf(context, title, 16, 3)).toEqual(['Shop ›', 'Amul Milk ›', 'Paid']);
  expect(titleLinesOf(context, title, 16, 2)).toEqual(['Shop › Amul', 'Milk › Paid']);
  expect(titleLinesOf(context, 'Buy half a litre of milk', 16, 3)).toEqual(['Buy half a litre', 'of milk']);
});

test('no touch is marked over the words of a card that stands for a picture', () => {
  const touch = { paths: [[[100, 200]]], bounds: [20, 150, 180, 250], display: { width: 200, height: 400 } };
  const card = (mark?: object) =>
    painted((context) => paintPhone(context, { picture: 'withheld', mark }, [0, 0, 200, 400]));
  expect(card({ touch }).equals(card())).toBe(true);
});
