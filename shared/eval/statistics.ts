import { Random } from './random';

/** A figure from `n` observations, with its 95% confidence interval. One observation gives a mean no interval. */
export interface Estimate {
  value: number;
  interval?: [low: number, high: number];
  n: number;
  /** For a share: how many of the `n`. */
  count?: number;
}

const Z = 1.959964;
const RESAMPLES = 2000;

/** A share with Wilson's score interval, which is also valid at 0 of n and n of n. */
export function shareOf(observations: boolean[]): Estimate | undefined {
  const n = observations.length;
  if (n === 0) return undefined;
  const count = observations.filter(Boolean).length;
  const centre = (count + Z ** 2 / 2) / (n + Z ** 2);
  const half = (Z / (n + Z ** 2)) * Math.sqrt((count * (n - count)) / n + Z ** 2 / 4);
  return { value: count / n, interval: [count === 0 ? 0 : centre - half, count === n ? 1 : centre + half], n, count };
}

/** A mean with a percentile bootstrap interval, since times and token counts are skewed. */
export function meanOf(observations: number[]): Estimate | undefined {
  const n = observations.length;
  if (n === 0) return undefined;
  const value = observations.reduce((sum, each) => sum + each, 0) / n;
  if (n === 1) return { value, n };
  const random = new Random('bootstrap');
  const resample = (): number => observations.reduce((sum) => sum + random.pick(observations), 0) / n;
  const means = Float64Array.from({ length: RESAMPLES }, resample).sort();
  return { value, interval: [means[RESAMPLES * 0.025]!, means[RESAMPLES * 0.975 - 1]!], n };
}

/** McNemar's exact test, two-sided: how likely so uneven a split of the disagreements is by chance. */
export function chanceOfSplit(a: number, b: number): number {
  let logTerm = -(a + b) * Math.LN2;
  let tail = 0;
  for (let k = 0; k <= Math.min(a, b); k++) {
    tail += Math.exp(logTerm);
    logTerm += Math.log((a + b - k) / (k + 1));
  }
  return Math.min(1, 2 * tail);
}
