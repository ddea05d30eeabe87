import { mean, median } from 'd3-array';
import type { Pixels } from '../../audit/measure-text';
import { type Bounds, boundsOf, heightOf, intersect, widthOf } from '../../geometry';

/** The shape that is drawn in a box, whatever its size and colours: a grid of ink, with mean 0 and length 1. */
export type Look = number[];

const GRID = 12;
const SAMPLES = 64;
/** A smaller difference in brightness, out of 255, is a shadow or a gradient. */
const FAINT = 40;

/** The brightness of a box at up to SAMPLES points each way, as rows. */
function sample({ data, width }: Pixels, box: Bounds): number[][] {
  const steps = (from: number, length: number): number[] => {
    const count = Math.min(SAMPLES, length);
    return Array.from({ length: count }, (_, at) => from + Math.floor(((at + 0.5) * length) / count));
  };
  const columns = steps(box[0], widthOf(box));
  return steps(box[1], heightOf(box)).map((y) =>
    columns.map((x) => {
      const at = 4 * (y * width + x);
      return 0.3 * data[at]! + 0.59 * data[at + 1]! + 0.11 * data[at + 2]!;
    }),
  );
}

/** Cuts a list into GRID parts, which overlap where it is shorter than that. */
function cut<T>(list: T[]): T[][] {
  const size = list.length / GRID;
  return Array.from({ length: GRID }, (_, at) => list.slice(Math.floor(at * size), Math.ceil((at + 1) * size)));
}

/** Undefined where nothing is drawn. `box` is in the screenshot's pixels. */
export function lookOf(pixels: Pixels, box: Bounds): Look | undefined {
  const rows = sample(pixels, intersect(box, boundsOf(pixels)));
  const ground = median(rows.flat()) ?? 0;
  const ink = rows.map((row) => row.map((value) => Math.abs(value - ground)));
  const inkedRows = ink.map((row) => row.some((value) => value > FAINT));
  const inkedColumns = ink[0]?.map((_, x) => ink.some((row) => row[x]! > FAINT)) ?? [];
  if (!inkedRows.includes(true)) return undefined;
  // Padding differs between versions, so only the ink's own box is kept, with a line of ground around it.
  const trim = <T>(list: T[], inked: boolean[]): T[] =>
    list.slice(Math.max(0, inked.indexOf(true) - 1), inked.lastIndexOf(true) + 2);
  const shape = trim(ink, inkedRows).map((row) => cut(trim(row, inkedColumns)));
  const cells = cut(shape).flatMap((band) => band[0]!.map((_, x) => mean(band.flatMap((row) => row[x]!)) ?? 0));
  const middle = mean(cells) ?? 0;
  const length = Math.hypot(...cells.map((cell) => cell - middle));
  return length > 0 ? cells.map((cell) => (cell - middle) / length) : undefined;
}

/** The correlation of two looks, which is 1 for the same shape. Undefined unless both are known. */
export function likenessOf(a: Look | undefined, b: Look | undefined): number | undefined {
  return a && b && a.reduce((sum, cell, at) => sum + cell * b[at]!, 0);
}
