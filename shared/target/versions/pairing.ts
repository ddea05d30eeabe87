import { group, least, median } from 'd3-array';
import type { Capture } from '../../capture/capture';
import { ancestorsOf, isWithin } from '../../capture/tree';
import { type Bounds, centreOf, distanceBetween, heightOf, widthOf } from '../../geometry';
import { semanticOf } from '../../semantic/semantic';
import { type Control, controlsOf, type Version } from './controls';

/** What a control was known by. */
export type Sign = 'words' | 'id' | 'similar words' | 'similar id' | 'looks' | 'neighbours' | 'place';

export interface Pair {
  now: Control;
  by: Sign;
}

export type Test = (was: Control, now: Control) => boolean;
/** A control with an empty key takes no part. */
export type KeyOf = (control: Control) => string;

/** Past this many comparisons, a round that tries each control against each is left out. */
const MAX_COMPARISONS = 250_000;
/** Two screens that differ in size by less are taken to be of one phone. */
const SAME_SCALE = 0.1;

/** The controls of two versions of a screen, those paired so far, and what the pairs say about the others. */
export class Pairing {
  readonly before: Control[];
  readonly after: Control[];
  readonly pairs = new Map<Control, Pair>();
  private readonly sources = new Map<Control, Control>();
  private readonly expected = new Map<Control, Bounds>();

  constructor(
    readonly was: Version,
    readonly now: Version,
  ) {
    this.before = controlsOf(was);
    this.after = controlsOf(now);
  }

  get freeBefore(): Control[] {
    return this.before.filter((control) => !this.pairs.has(control));
  }

  get freeAfter(): Control[] {
    return this.after.filter((control) => !this.sources.has(control));
  }

  add(was: Control, now: Control, by: Sign): void {
    this.pairs.set(was, { now, by });
    this.sources.set(now, was);
    this.expected.clear();
  }

  /** Undoes the pairs that fail the test. */
  keep(test: Test): void {
    for (const [was, { now }] of this.pairs) {
      if (test(was, now)) continue;
      this.pairs.delete(was);
      this.sources.delete(now);
    }
    this.expected.clear();
  }

  /** Pairs free controls of one key that pass the test with each other and with no other. */
  pairUnique(by: Sign, keyOf: KeyOf, test: Test = () => true): void {
    const after = group(this.freeAfter, keyOf);
    const found = [...group(this.freeBefore, keyOf)].flatMap(([key, olds]) => {
      const news = (key && after.get(key)) || [];
      if (olds.length * news.length > MAX_COMPARISONS) return [];
      const fits = olds.flatMap((was) => news.filter((now) => test(was, now)).map((now) => ({ was, now })));
      const [byWas, byNow] = [group(fits, ({ was }) => was), group(fits, ({ now }) => now)];
      return fits.filter(({ was, now }) => byWas.get(was)?.length === 1 && byNow.get(now)?.length === 1);
    });
    for (const { was, now } of found) this.add(was, now, by);
  }

  /** Pairs free controls of one key in their order, where both sides have as many and each passes the test. */
  pairInOrder(by: Sign, keyOf: KeyOf, test: Test): void {
    const after = group(this.freeAfter, keyOf);
    const found = [...group(this.freeBefore, keyOf)].flatMap(([key, olds]) => {
      const news = (key && after.get(key)) || [];
      const fits = olds.length === news.length && olds.every((was, at) => test(was, news[at]!));
      return fits ? olds.map((was, at) => ({ was, now: news[at]! })) : [];
    });
    for (const { was, now } of found) this.add(was, now, by);
  }

  /** Names, for each free control, the paired ones that it lies between in reading order. Both sides use one name. */
  gaps(): KeyOf {
    const names = new Map<Control, string>();
    const name = (controls: Control[], oldOf: (control: Control) => Control | undefined): void => {
      let [previous, waiting] = ['start', [] as Control[]];
      for (const control of [...controls, undefined]) {
        const next = control ? oldOf(control)?.at.toString() : 'end';
        if (next === undefined) {
          waiting.push(control!);
          continue;
        }
        for (const free of waiting) names.set(free, `${previous} ${next}`);
        [previous, waiting] = [next, []];
      }
    };
    name(this.before, (control) => (this.pairs.has(control) ? control : undefined));
    name(this.after, (control) => this.sources.get(control));
    return (control) => names.get(control) ?? '';
  }

  /** How many pixels of the later screen one of the earlier takes. */
  get scale(): number {
    const [was, now] = [this.was.capture, this.now.capture];
    const shortSideOf = ({ size }: Capture): number => Math.min(size.width, size.height) || 1;
    // The file of a dialog tells only the dialog's size.
    const hasDialog = semanticOf(was).dialog || semanticOf(now).dialog;
    const ratio = hasDialog
      ? median(this.pairs, ([old, pair]) => heightOf(pair.now.node.bounds) / heightOf(old.node.bounds))
      : shortSideOf(now) / shortSideOf(was);
    return ratio && Math.abs(ratio - 1) > SAME_SCALE ? ratio : 1;
  }

  /** Where a control would be now, had it moved with the paired control that is nearest to it in the tree. */
  expectedBox(was: Control): Bounds {
    const box = this.expected.get(was) ?? this.moveWithKin(was);
    this.expected.set(was, box);
    return box;
  }

  private moveWithKin(was: Control): Bounds {
    const { scale } = this;
    const anchors = [...this.pairs.keys()].filter((other) => other !== was && other.family !== 'list');
    const scope = [was.raw, ...ancestorsOf(this.was.capture, was.raw)].find((above) =>
      anchors.some(({ raw }) => isWithin(raw, above)),
    );
    const kin = least(
      anchors.filter(({ raw }) => !scope || isWithin(raw, scope)),
      ({ node }) => distanceBetween(centreOf(node.bounds), centreOf(was.node.bounds)),
    );
    const [from, to] = kin ? [scaled(kin.node.bounds, scale), this.pairs.get(kin)!.now.node.bounds] : [];
    const [dx, dy] = from && to ? shiftBetween(from, to) : [0, 0];
    const [left, top, right, bottom] = scaled(was.node.bounds, scale);
    return [left + dx, top + dy, right + dx, bottom + dy];
  }
}

export function scaled([left, top, right, bottom]: Bounds, scale: number): Bounds {
  return [left * scale, top * scale, right * scale, bottom * scale];
}

/** How far a box has moved. One that only grew keeps an edge or its middle, so the least of the three shifts counts. */
export function shiftBetween(from: Bounds, to: Bounds): [dx: number, dy: number] {
  const along = (start: 0 | 1, end: 2 | 3): number => {
    const [first, last] = [to[start] - from[start], to[end] - from[end]];
    return least([first, last, (first + last) / 2], (shift) => Math.abs(shift)) ?? 0;
  };
  return [along(0, 2), along(1, 3)];
}

/** Whether two boxes are of about one height, and lie within a third of their size of each other. */
export function isSameSpot(a: Bounds, b: Bounds): boolean {
  const [dx, dy] = shiftBetween(a, b);
  const [low, high] = [Math.min(heightOf(a), heightOf(b)), Math.max(heightOf(a), heightOf(b))];
  return high <= 1.5 * low && Math.abs(dy) <= low / 3 && Math.abs(dx) <= Math.min(widthOf(a), widthOf(b), high) / 3;
}
