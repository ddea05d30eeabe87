import { group } from 'd3-array';
import type { Point } from '../geometry';
import type { SemanticNode, SemanticScreen } from '../semantic/screen';
import { maskClocks } from '../diff/clocks';
import { maskFigures } from '../diff/figures';
import { contextPartsOf, familyOf, identityOf, inSamePlace, kindOf, nameOf, titleOf } from './identity';

type KeyOf = (node: SemanticNode) => string | undefined;
type Test = (before: SemanticNode, after: SemanticNode) => boolean;

const STILL: Point = [0, 0];
const MAX_CANDIDATES = 50;

/** Most of the shorter context is in the longer, as when a card is cut off or one of its figures has changed. */
function contextsAgree(before: SemanticNode, after: SemanticNode): boolean {
  const [old, now] = [contextPartsOf(before), contextPartsOf(after)];
  const shortest = Math.min(old.length, now.length);
  return shortest === 0 || old.filter((part) => now.includes(part)).length > shortest / 2;
}

/** Pairs the nodes of two screens in rounds, from the surest sign of identity to the weakest. */
class Matcher {
  readonly pairs = new Map<SemanticNode, SemanticNode>();
  private readonly taken = new Set<SemanticNode>();

  constructor(
    private readonly before: SemanticNode[],
    private readonly after: SemanticNode[],
  ) {}

  /** Pairs the nodes that are the only ones left with their key, on both sides. */
  unique(keyOf: KeyOf, agree: Test = () => true): void {
    const now = group(this.unmatchedAfter(), keyOf);
    for (const [key, [old, ...others]] of group(this.unmatchedBefore(), keyOf)) {
      if (key === undefined) continue;
      const [match, ...rivals] = now.get(key) ?? [];
      if (old && match && others.length + rivals.length === 0 && agree(old, match)) this.pair(old, match);
    }
  }

  /** Pairs nodes of one key that stand in the same place, once the screen's scroll is allowed for. */
  placed(keyOf: KeyOf, shifts: Point[], agree: Test = () => true): void {
    for (const shift of shifts) {
      const now = group(this.unmatchedAfter().reverse(), (node) => `${node.bounds[1]} ${keyOf(node)}`);
      for (const old of this.unmatchedBefore()) {
        const row = now.get(`${old.bounds[1] + shift[1]} ${keyOf(old)}`) ?? [];
        const match = row
          .slice(-MAX_CANDIDATES)
          .findLast((node) => inSamePlace(old.bounds, node.bounds, shift) && agree(old, node));
        if (!match) continue;
        row.splice(row.lastIndexOf(match), 1);
        this.pair(old, match);
      }
    }
  }

  /** How far most of the nodes that moved have moved, and then no shift at all, for what stayed. */
  shifts(): Point[] {
    const moves = [...this.pairs].map(([old, now]): Point => [
      now.bounds[0] - old.bounds[0],
      now.bounds[1] - old.bounds[1],
    ]);
    const groups = group(moves, (move) => move.join());
    groups.delete(STILL.join());
    const [commonest] = [...groups.values()].sort((a, b) => b.length - a.length);
    return commonest?.[0] ? [commonest[0], STILL] : [STILL];
  }

  /** Whether two nodes stand between the same neighbours, as a button does that turns from "Play" to "Pause". */
  betweenSameNeighbours(): Test {
    const positions = new Map([...this.before.entries(), ...this.after.entries()].map(([at, node]) => [node, at]));
    const isMostlySame = this.pairs.size >= Math.min(this.before.length, this.after.length) / 2;
    return (old, now) =>
      isMostlySame &&
      [-1, 1].every((step) => {
        const neighbour = this.before[(positions.get(old) ?? 0) + step];
        const expected = this.after[(positions.get(now) ?? 0) + step];
        return neighbour ? expected !== undefined && this.pairs.get(neighbour) === expected : !expected;
      });
  }

  private pair(old: SemanticNode, now: SemanticNode): void {
    this.pairs.set(old, now);
    this.taken.add(now);
  }

  private unmatchedBefore(): SemanticNode[] {
    return this.before.filter((node) => !this.pairs.has(node));
  }

  private unmatchedAfter(): SemanticNode[] {
    return this.after.filter((node) => !this.taken.has(node));
  }
}

/** A key for the nodes whose resource id no other node of their screen has. */
function soleResourceId(before: SemanticNode[], after: SemanticNode[]): KeyOf {
  const sides = [group(before, kindOf), group(after, kindOf)];
  return (node) =>
    node.resourceId && sides.every((side) => side.get(kindOf(node))?.length === 1) ? kindOf(node) : undefined;
}

type Pairs = ReadonlyMap<SemanticNode, SemanticNode>;

/** The same two screens are asked about for each of their controls. */
const matched = new WeakMap<SemanticScreen, WeakMap<SemanticScreen, Pairs>>();

/** For each node of `before` that is still there, the node that it is in `after`. */
export function matchNodes(before: SemanticScreen, after: SemanticScreen): Pairs {
  const known = matched.get(before) ?? new WeakMap<SemanticScreen, Pairs>();
  const pairs = known.get(after) ?? pairNodes(before, after);
  matched.set(before, known.set(after, pairs));
  return pairs;
}

function pairNodes(before: SemanticScreen, after: SemanticScreen): Pairs {
  const matcher = new Matcher(before.nodes, after.nodes);
  const exact: KeyOf = (node) => `${node.resourceId}\n${identityOf(node)}`;
  const name: KeyOf = (node) => `${familyOf(node)}\n${nameOf(node) || `#${node.resourceId}`}`;
  matcher.unique(exact);
  const shifts = matcher.shifts();
  matcher.placed(exact, shifts);
  matcher.placed(name, shifts, contextsAgree);
  matcher.unique(name, (old, now) => contextsAgree(old, now) && (!old.unlabeled || old.resourceId !== undefined));

  // What is left has changed its words, if it is there at all.
  matcher.placed((node) => maskClocks(identityOf(node)), shifts);
  matcher.placed((node) => `${kindOf(node)}\n${titleOf(node)}\n${contextPartsOf(node)[0]}`, shifts);
  matcher.unique(soleResourceId(before.nodes, after.nodes), contextsAgree);
  const isBetween = matcher.betweenSameNeighbours();
  matcher.placed(kindOf, shifts, (old, now) => isBetween(old, now) && contextsAgree(old, now));
  matcher.placed((node) => `${kindOf(node)}\n${maskFigures(identityOf(node))}`, [STILL]);
  return matcher.pairs;
}
