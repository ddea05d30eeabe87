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

/**
 * Gives out the client's ids. A capture numbers its controls from 1, so `button_4` alone cannot say which screen is
 * meant. Here a control keeps its id for as long as it is found again, and no id is ever given to a second one.
 */
export class Screens {
  private readonly counts = new Map<string, number>();
  last?: Shown;
  /** What `map` or `map_diff` last read. */
  mapped?: Shown;

  show(capture: Observation): Shown {
    const screen = semanticOf(capture);
    const kept = this.keptNames(capture);
    const names = new Map(screen.nodes.filter(hasId).map(({ id, role }) => [id, kept.get(id) ?? this.newName(role)]));
    return (this.last = { capture, names, screen: renamed(screen, names) });
  }

  wasGiven(name: string): boolean {
    const [, role = '', number] = /^([a-z]+)_([1-9]\d*)$/.exec(name) ?? [];
    return Number(number) <= (this.counts.get(role) ?? 0);
  }

  forget(): void {
    this.last = this.mapped = undefined;
  }

  private newName(role: string): string {
    const count = (this.counts.get(role) ?? 0) + 1;
    this.counts.set(role, count);
    return `${role}_${count}`;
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

const tapOn = (node: SemanticNode): Resolved => ({ action: { type: 'tap', point: node.tap }, node });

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
