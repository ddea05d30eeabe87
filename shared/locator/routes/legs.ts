import type { Capture, RawNode } from '../../capture/capture';
import { ancestorsOf, isWithin, parentOf } from '../../capture/tree';
import { hasTraits, nodesWith } from './capture-index';
import { followFrom, isOnly } from './follow';
import type { Step, Trait } from './route';
import { isNamed, marksOf, namesOf, type Mark } from './traits';

/** Part of a route. */
export interface Leg {
  steps: Step[];
  risk: number;
}

/** Each level that a route counts is one more place where a new wrapper breaks it. */
const LEVEL_RISK = 0.6;
const MOST_LEVELS = 8;
/** Within one item, "the button" is nearly as good as a name. */
const SCOPED_KIND_DISCOUNT = 3.5;
const LABELS_TRIED = 12;
/** Trying a way down may visit the whole scope, so in a large one only the best few are tried. */
const VISITS_PER_SCOPE = 8_000;
/** A name that more nodes of a scope have leads to none of them in particular, and is slow to follow. */
const MOST_NAMESAKES = 32;

const hops = (axis: Step['axis'], count: number): Step[] => Array.from({ length: count }, () => ({ axis, traits: [] }));

function scopedRisk(mark: Mark): number {
  return isNamed(mark) ? mark.risk : mark.risk - SCOPED_KIND_DISCOUNT;
}

/** "What takes the tap" outlasts a count of even one level. */
function climbRisk(mark: Mark): number {
  return isNamed(mark) ? LEVEL_RISK / 2 + mark.risk / 3 : 0.8 * LEVEL_RISK;
}

function best(legs: Leg[], count: number): Leg[] {
  return legs.sort((a, b) => a.risk - b.risk).slice(0, count);
}

/** It stops at the first rival, which in a deep nest of equals is the nearest. */
function isOnlyAncestor(capture: Capture, from: RawNode, to: RawNode, traits: Trait[]): boolean {
  const having = nodesWith(capture, traits);
  if (having.length < from.depth)
    return !having.some((other) => other !== to && other !== from && isWithin(from, other));
  for (let above = parentOf(capture, from); above; above = parentOf(capture, above))
    if (above !== to && hasTraits(capture, above, traits)) return false;
  return true;
}

/** Ways from a node up to one of its ancestors, or none at all to itself. */
export function climbs(capture: Capture, from: RawNode, to: RawNode): Leg[] {
  const levels = from.depth - to.depth;
  if (levels === 0) return [{ steps: [], risk: 0 }];
  const byKind = marksOf(capture, to)
    // A bare class that no other ancestor happens to have says less than a count of levels does.
    .filter((mark) => mark.traits.some(({ attribute }) => attribute !== 'class'))
    .map((mark): Leg => ({
      steps: [{ axis: 'ancestor', traits: mark.traits }],
      risk: climbRisk(mark),
    }))
    .find(({ steps }) => isOnlyAncestor(capture, from, to, steps[0]!.traits));
  const counted = levels <= MOST_LEVELS ? { steps: hops('parent', levels), risk: levels * LEVEL_RISK } : undefined;
  return [byKind, counted].filter((leg) => leg !== undefined);
}

function straightDown(capture: Capture, scope: RawNode, target: RawNode): Leg[] {
  const levels = target.depth - scope.depth;
  return marksOf(capture, target).flatMap((mark) => {
    const anywhere: Leg = { steps: [{ axis: 'descendant', traits: mark.traits }], risk: scopedRisk(mark) };
    const steps: Step[] = [...hops('child', levels - 1), { axis: 'child', traits: mark.traits }];
    return levels <= MOST_LEVELS ? [anywhere, { steps, risk: anywhere.risk + levels * LEVEL_RISK }] : [anywhere];
  });
}

function join(first: Leg, second: Leg): Leg {
  return { steps: [...first.steps, ...second.steps], risk: first.risk + second.risk + LEVEL_RISK };
}

/** Down to a node by one of its names. */
function toName(capture: Capture, scope: RawNode, node: RawNode): Leg[] {
  return namesOf(capture, node)
    .filter(({ traits }) => nodesWith(capture, traits, scope).length <= MOST_NAMESAKES)
    .map(({ traits, risk }) => ({ steps: [{ axis: 'descendant', traits }], risk }));
}

/** The least risky way from an ancestor down to the target and to nothing else. */
export function descent(capture: Capture, scope: RawNode, target: RawNode): Leg | undefined {
  if (scope === target) return { steps: [], risk: 0 };
  const labels = capture.nodes.slice(target.index + 1, Math.min(target.last, target.index + LABELS_TRIED) + 1);
  const throughLabel = labels.flatMap((label) =>
    toName(capture, scope, label).flatMap((down) => climbs(capture, label, target).map((up) => join(down, up))),
  );
  const between = ancestorsOf(capture, target, target.depth - scope.depth - 1);
  const throughPart = between.flatMap((part) =>
    toName(capture, scope, part).flatMap((down) =>
      best(straightDown(capture, part, target), 4).map((on) => join(down, on)),
    ),
  );
  const legs = [...straightDown(capture, scope, target), ...throughLabel, ...throughPart];
  const affordable = Math.ceil(VISITS_PER_SCOPE / (1 + scope.last - scope.index));
  return best(legs, affordable).find((leg) => isOnly(followFrom(capture, [scope], leg.steps), target));
}
