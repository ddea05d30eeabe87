import type { Capture, RawNode } from '../../capture/capture';
import { ancestorsOf, childrenOf, isWithin, parentOf } from '../../capture/tree';
import { semanticOf } from '../../semantic/semantic';
import { perCapture } from '../../capture/per-capture';
import { anchorsNear, nameOf, wordsOf, type Anchor } from './anchors';
import { hasTraits, nodesWith } from './capture-index';
import { follow, isOnly } from './follow';
import { climbs, descent, type Leg } from './legs';
import { routeBy, type Route, type Step } from './route';
import { isNamed, marksOf, type Mark } from './traits';

/** A route that selects one node, with its risk and its explanation for the user. */
export interface Found {
  route: Route;
  risk: number;
  why: string;
}

const ANCHORED_RISK = 4;
const SCOPES_TRIED = 10;
const ANCHORS_TRIED = 8;
/** Beside a title, a number can no longer lead to another item. */
const QUALIFIER_DISCOUNT = 2;
/** Position is the last resort, whatever else there is. */
const POSITION_RISK = 100;

const contextsOf = perCapture(
  (capture) => new Map(semanticOf(capture).nodes.flatMap((node) => node.raw.map((raw) => [raw, node.context ?? '']))),
);

export function withCaution(why: string, { caution }: Pick<Mark, 'caution'>): string {
  return caution ? `${why} ${caution}` : why;
}

/** By the node's own attributes. */
export function ownRoute(capture: Capture, target: RawNode, accepts: (mark: Mark) => boolean): Found | undefined {
  const mark = marksOf(capture, target).find((one) => accepts(one) && isOnly(nodesWith(capture, one.traits), target));
  if (!mark) return undefined;
  const attributes = mark.traits.map(({ attribute }) => attribute).join(' and ');
  // "The only button" holds until the screen gains a second one.
  const risk = isNamed(mark) ? mark.risk : mark.risk + 5;
  const why = isNamed(mark) ? `By its ${attributes}.` : `The only node of its kind, by ${attributes}.`;
  return { route: routeBy(mark.traits), risk, why: withCaution(why, mark) };
}

function from(anchor: Anchor, legs: Leg[], why: string): Found {
  const steps: Step[] = [{ axis: 'descendant', traits: anchor.traits }, ...legs.flatMap((leg) => leg.steps)];
  const risk = legs.reduce((sum, leg) => sum + leg.risk, ANCHORED_RISK + anchor.risk);
  return { route: { steps }, risk, why: withCaution(why, anchor) };
}

function relationOf(anchor: Anchor, target: RawNode): string {
  if (isWithin(anchor.node, target)) return `The one that holds ${nameOf(anchor)}.`;
  return `The one ${isWithin(target, anchor.node) ? 'inside' : 'beside'} ${nameOf(anchor)}.`;
}

function leastRisky(capture: Capture, target: RawNode, candidates: Found[]): Found | undefined {
  return candidates.sort((a, b) => a.risk - b.risk).find(({ route }) => isOnly(follow(capture, route), target));
}

/** The named nodes around one target, and the search for routes that start from one of them. */
export class Neighbourhood {
  private readonly anchors: Anchor[];
  /** The target and its ancestors, nearest first. */
  private readonly scopes: RawNode[];
  private readonly descents = new Map<RawNode, Leg | undefined>();

  constructor(
    private readonly capture: Capture,
    private readonly target: RawNode,
  ) {
    const context = contextsOf(capture).get(target.index) ?? '';
    this.anchors = anchorsNear(capture, target, context).filter(({ traits }) => !hasTraits(capture, target, traits));
    this.scopes = [target, ...ancestorsOf(capture, target, SCOPES_TRIED - 1)];
  }

  /** From a neighbour, up to what holds them both, and down to the target: "the Add beside Amul Milk". */
  anchored(): Found | undefined {
    const { capture, target } = this;
    const candidates = this.scopes.flatMap((scope, level) => {
      // Anchors within the previous scope have had their turn, by a shorter way.
      const inner = this.scopes[level - 1];
      const anchors = this.anchorsIn(scope, (node) => !inner || !isWithin(node, inner));
      const down = anchors.length > 0 ? this.descentFrom(scope) : undefined;
      if (!down) return [];
      const distance = { steps: [], risk: level / 2 };
      const onward = (anchor: Anchor): Leg[][] => climbs(capture, anchor.node, scope).map((up) => [up, down, distance]);
      return anchors.flatMap((anchor) => [
        ...onward(anchor).map((legs) => from(anchor, legs, relationOf(anchor, target))),
        ...(anchor.isTitle ? this.qualified(anchor, anchors, onward(anchor)) : []),
      ]);
    });
    return leastRisky(capture, target, candidates);
  }

  /** A title that several items share, with the text that tells this one apart: "Amul Milk" and "500 ml". */
  private qualified(title: Anchor, others: Anchor[], onward: Leg[][]): Found[] {
    const { capture, target } = this;
    if (nodesWith(capture, title.traits).length === 1) return [];
    const toTitle: Leg = { steps: [{ axis: 'descendant', traits: title.traits }], risk: title.risk };
    return others.flatMap((other) => {
      const shared = ancestorsOf(capture, other.node).find((above) => isWithin(title.node, above));
      if (!shared || other.isTitle || wordsOf(other) === undefined) return [];
      const start = { ...other, risk: Math.max(0, other.risk) / QUALIFIER_DISCOUNT };
      const why = `${relationOf(title, target).slice(0, -1)} and ${nameOf(other)}.`;
      // The last way up counts levels, which is the shortest to read.
      const up = climbs(capture, other.node, shared).at(-1);
      return up ? onward.map((legs) => from(start, [up, toTitle, ...legs], why)) : [];
    });
  }

  /** By place: right after a neighbour, else numbered among its equals in a known part of the screen, or on all of it. */
  positional(): Found {
    const { capture, target } = this;
    const traits = marksOf(capture, target)[0]?.traits ?? [];
    const numbered = (found: Found, where: string): Found => {
      const equals = follow(capture, found.route);
      const nth = equals.indexOf(target);
      const why = `Number ${nth + 1} of ${equals.length} alike ${where}. It breaks when their order changes.`;
      return { route: { ...found.route, nth }, risk: found.risk + 3 * Math.log2(2 + equals.length), why };
    };
    const down: Leg = { steps: [{ axis: 'descendant', traits }], risk: 0 };
    const withinScopes = (traits.length > 0 ? this.scopes.slice(1) : []).flatMap((scope) =>
      this.anchorsIn(scope)
        .slice(0, 2)
        .flatMap((anchor) =>
          climbs(capture, anchor.node, scope).map((up) =>
            numbered(from(anchor, [up, down], ''), `near ${nameOf(anchor)}`),
          ),
        ),
    );
    const onScreen = numbered({ route: routeBy(traits), risk: 2 * ANCHORED_RISK, why: '' }, 'on the screen');
    const found = leastRisky(capture, target, [...this.afterNeighbours(), ...withinScopes, onScreen]) ?? onScreen;
    return { ...found, risk: POSITION_RISK };
  }

  private afterNeighbours(): Found[] {
    const { capture } = this;
    return this.scopes.slice(0, 3).flatMap((scope) => {
      const parent = parentOf(capture, scope);
      const before = parent && childrenOf(capture, parent).find((child) => child.last + 1 === scope.index);
      const down = before && this.descentFrom(scope);
      if (!before || !down) return [];
      const next: Leg = { steps: [{ axis: 'next', traits: [] }], risk: 1 };
      return this.anchorsIn(before).flatMap((anchor) =>
        climbs(capture, anchor.node, before).map((up) =>
          from(anchor, [up, next, down], `The one right after ${nameOf(anchor)}. It breaks if a node comes between.`),
        ),
      );
    });
  }

  private anchorsIn(scope: RawNode, accepts: (node: RawNode) => boolean = () => true): Anchor[] {
    return this.anchors.filter(({ node }) => isWithin(node, scope) && accepts(node)).slice(0, ANCHORS_TRIED);
  }

  private descentFrom(scope: RawNode): Leg | undefined {
    if (!this.descents.has(scope)) this.descents.set(scope, descent(this.capture, scope, this.target));
    return this.descents.get(scope);
  }
}
