import { heightOf, widthOf, type Bounds, type Size } from '../geometry';

export interface Pixels extends Size {
  /** RGBA, row by row. */
  data: Uint8ClampedArray;
  /** What the whole picture covers, in the tree's pixels. */
  display: Size;
}

/** The text in part of a picture. Colours are `0xRRGGBB`. */
export interface MeasuredText {
  foreground: number;
  background: number;
  ratio: number;
  /** Of the tallest line's letters, in the picture's pixels. */
  lineHeight: number;
}

const LINEAR = Array.from({ length: 256 }, (_, level) => {
  const value = level / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
});

/** With less of one colour than this, the text lies on a photo or gradient, and has no one ratio. */
const PLAIN_SHARE = 0.45;
/** Fainter marks are compression noise, or no text at all. */
const FAINTEST_RATIO = 1.15;
/** The edges of letters are blends. Their true colour is that of the strongest part of the ink. */
const CORE_SHARE = 0.1;
/** Smaller letters have no pixel of their true colour. */
const SHORTEST_LINE_PX = 12;
/** The mean width of ink along a row, as a share of the line's height. Only the heaviest type passes it. */
const THICKEST_STROKE = 0.3;

function luminanceOf(colour: number): number {
  const channel = (shift: number): number => LINEAR[(colour >> shift) & 0xff] ?? 0;
  return 0.2126 * channel(16) + 0.7152 * channel(8) + 0.0722 * channel(0);
}

/** WCAG 2's contrast ratio, from 1 to 21. */
export function contrastOf(a: number, b: number): number {
  const [first, second] = [luminanceOf(a) + 0.05, luminanceOf(b) + 0.05];
  return first > second ? first / second : second / first;
}

function coloursIn({ data, width }: Pixels, box: Bounds): Int32Array {
  const colours = new Int32Array(widthOf(box) * heightOf(box));
  let next = 0;
  for (let y = box[1]; y < box[3]; y++) {
    for (let at = 4 * (y * width + box[0]), end = at + 4 * widthOf(box); at < end; at += 4) {
      colours[next++] = ((data[at] ?? 0) << 16) | ((data[at + 1] ?? 0) << 8) | (data[at + 2] ?? 0);
    }
  }
  return colours;
}

function countsOf(colours: Int32Array): Map<number, number> {
  const counts = new Map<number, number>();
  for (let at = 0, end = 0; at < colours.length; at = end) {
    const colour = colours[at] ?? 0;
    while (colours[end] === colour) end++;
    counts.set(colour, (counts.get(colour) ?? 0) + end - at);
  }
  return counts;
}

/** The tallest run of rows that look like writing: crossed by several strokes, and those thin, unlike an icon's. */
function tallestLine(colours: Int32Array, width: number, ink: Set<number>, strokesNeeded: number): number {
  let tallest = 0;
  let line = { height: 0, inked: 0, strokes: 0, mostStrokes: 0 };
  for (let start = 0; start <= colours.length; start += width) {
    let [inked, strokes, wasInk] = [0, 0, false];
    for (const colour of colours.subarray(start, start + width)) {
      const isInk = ink.has(colour);
      if (isInk) inked++;
      if (isInk && !wasInk) strokes++;
      wasInk = isInk;
    }
    if (inked > 0) {
      line.height++;
      line.inked += inked;
      line.strokes += strokes;
      line.mostStrokes = Math.max(line.mostStrokes, strokes);
    } else if (line.height > 0) {
      const isThin = line.inked / line.strokes <= THICKEST_STROKE * line.height;
      if (isThin && line.mostStrokes >= strokesNeeded) tallest = Math.max(tallest, line.height);
      line = { height: 0, inked: 0, strokes: 0, mostStrokes: 0 };
    }
  }
  return tallest;
}

/** Undefined where the box shows no text of at least `strokes` strokes on a plain ground, in letters large enough to measure. */
export function measureText(pixels: Pixels, box: Bounds, strokes: number): MeasuredText | undefined {
  const colours = coloursIn(pixels, box);
  const counts = [...countsOf(colours)];
  const [background] = counts.reduce((most, other) => (other[1] > most[1] ? other : most), [0, 0]);
  const marks = counts
    .map(([colour, count]) => ({ colour, count, ratio: contrastOf(colour, background) }))
    .filter(({ ratio }) => ratio >= FAINTEST_RATIO)
    .sort((a, b) => b.ratio - a.ratio);
  const marked = marks.reduce((sum, { count }) => sum + count, 0);
  if (marked > (1 - PLAIN_SHARE) * colours.length) return undefined;
  let passed = 0;
  const core = marks.find(({ count }) => (passed += count) >= CORE_SHARE * marked);
  if (!core) return undefined;
  const ink = new Set(marks.filter(({ ratio }) => ratio >= Math.sqrt(core.ratio)).map(({ colour }) => colour));
  const lineHeight = tallestLine(colours, widthOf(box), ink, strokes);
  return lineHeight < SHORTEST_LINE_PX
    ? undefined
    : { foreground: core.colour, background, ratio: core.ratio, lineHeight };
}
