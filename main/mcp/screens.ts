import { mapIds } from '../../shared/agent/steps/ids';
import { changeOfCard } from '../../shared/agent/steps/recheck';
import type { Resolved } from '../../shared/agent/steps/resolve';
import { finderDespiteLive } from '../../shared/target/find-despite-live';
import type { Observation } from '../../shared/device/phones';
import type { ScreenDiff } from '../../shared/diff/changes';
import { diffScreens } from '../../shared/diff/diff';
import { findAgain } from '../../shared/target/find-unchanged';
import { matchNodes } from '../../shared/target/match-nodes';
import { withoutClocks } from '../../shared/diff/same-screen';
import { hasId, type SemanticId, type SemanticNode, type SemanticScreen } from '../../shared/semantic/screen';
import { semanticOf } from '../../shared/semantic/semantic';

/** A capture as the client is shown it. */
export interface Shown {
  capture: Observation;
  /** With the client's ids in place of the capture's own. */
  screen: SemanticScreen;
  /** From the capture's ids to the client's. */
  names: Map<SemanticId, string>;
}

/** Numbers controls, and never gives a number twice. */
export interface IdCounter {
  /** A new id for each of these roles. */
  take(roles: string[]): string[];
  wasGiven(id: string): boolean;
}

/** Counts in memory. `counts` has each role's last number, and a role that has none begins after `start`. */
export function countingIn(counts: Record<string, number>, start = 0): IdCounter {
  return {
    take: (roles) => roles.map((role) => `${role}_${(counts[role] = (counts[role] ?? start) + 1)}`),
    wasGiven(id) {
      const [, role = '', number] = /^([a-z]+)_([1-9]\d*)$/.exec(id) ?? [];
      return Number(number) > start && Number(number) <= (counts[role] ?? start);
    },
  };
}

/**
 * Gives out the client's ids. A capture numbers its controls from 1, so `button_4` alone cannot say which screen is
 * meant. Here a control keeps its id for as long as it is found again, and no id is ever given to a second one.
 */
export class Screens {
  last?: Shown;
  /** What `map` or `map_diff` last read. */
  mapped?: Shown;

  constructor(private readonly counter = countingIn({})) {}

  show(capture: Observation): Shown {
    const screen = semanticOf(capture);
    const kept = this.keptNames(capture);
    const controls = screen.nodes.filter(hasId);
    const taken = this.counter.take(controls.filter(({ id }) => !kept.has(id)).map(({ role }) => role));
    const names = new Map(controls.map(({ id }) => [id, kept.get(id) ?? taken.shift()!]));
    return (this.last = shownWith(capture, names));
  }

  wasGiven(name: string): boolean {
    return this.counter.wasGiven(name);
  }

  forget(): void {
    this.last = this.mapped = undefined;
  }

  private keptNames(capture: Observation): Map<SemanticId, string> {
    const kept = new Map<SemanticId, string>();
    if (!this.last) return kept;
    const { capture: last, names } = this.last;
    const [before, after] = [semanticOf(last), semanticOf(capture)];
    const find = finderDespiteLive(last, capture);
    const isSame = (old: SemanticNode, now: SemanticNode): boolean =>
      findAgain(before, old.id, after) === now ||
      (find(old) === now && !changeOfCard({ ...tapOn(old), capture: last }, tapOn(now), capture));
    for (const [old, now] of matchNodes(before, after)) {
      const name = names.get(old.id);
      if (name && old.role === now.role && isSame(old, now)) kept.set(now.id, name);
    }
    return kept;
  }
}

export function shownWith(capture: Observation, names: Shown['names']): Shown {
  return { capture, names, screen: renamed(semanticOf(capture), names) };
}

const tapOn = (node: SemanticNode): Resolved => ({ action: { type: 'tap', point: node.tap }, node });

/** The capture's id for one of the client's. */
export function idOf(name: string | undefined, { names }: Shown): SemanticId | undefined {
  return [...names].find(([, given]) => given === name)?.[0];
}

/** Puts the client's ids into words of ours. */
export function withNames(text: string, names: Shown['names']): string {
  return mapIds(text, (id) => names.get(id) ?? id);
}

function renamed(screen: SemanticScreen, names: Shown['names']): SemanticScreen {
  const nameOf = (id: SemanticId): string => names.get(id) ?? id;
  const lines = screen.lines.map((line) =>
    line.map((span) => (span.id ? { id: nameOf(span.id), text: withNames(span.text, names) } : span)),
  );
  return {
    ...screen,
    lines,
    text: lines.map((line) => line.map(({ text }) => text).join('')).join('\n'),
    nodes: screen.nodes.map((node) => ({ ...node, id: nameOf(node.id), overlaps: node.overlaps?.map(nameOf) })),
  };
}

/** A control whose id has changed counts as removed and added, however alike the two are. */
export function changesBetween({ screen: before }: Shown, { screen: after }: Shown): ScreenDiff {
  const diff = withoutClocks(diffScreens(before, after));
  const only = (one: SemanticScreen, other: SemanticScreen, plain: SemanticNode[]): SemanticNode[] => {
    const ids = new Set(other.nodes.map(({ id }) => id));
    return one.nodes.filter((node) => (hasId(node) ? !ids.has(node.id) : plain.includes(node)));
  };
  return {
    added: only(after, before, diff.added),
    removed: only(before, after, diff.removed),
    changed: diff.changed.filter((change) => !hasId(change.after) || change.before.id === change.after.id),
  };
}
