// Finding a control that has moved into one of the screen's menus.
import { tapRisk } from '../../agent/policy/risk/tap-risk';
import type { Capture } from '../../capture/capture';
import { sameScreen } from '../../diff/same-screen';
import type { SemanticNode } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { findAsWritten } from '../../target/find-as-written';
import { nameOf } from '../../target/identity';
import { describeSelector, type WrittenSelector } from '../../target/selector';
import type { FlowStep } from '../flow';
import type { PlannedStep } from '../plan';
import type { RepairTools } from '../run';
import type { StepFailure } from '../result';
import { literal } from '../variables';
import { type Proposed, proposeRepair, sentenceAbout } from './propose';

/** What Android's own toolbars call their overflow menu and their drawer. */
const LABEL = /^(more options|(open|show) navigation drawer|open (navigation|drawer|menu)|(main|more|overflow) menu)$/i;
const ID = /^(overflow_?(menu|button)?|more_?options)(_?button)?$/i;

/** The buttons that open a screen's own menus. One that has a twin, as each row's has, opens no such menu. */
export function menuButtonsOf(capture: Capture): SemanticNode[] {
  const { nodes, dialog } = semanticOf(capture);
  const buttons = nodes.filter(
    (node) => !dialog && node.actions.includes('tap') && (LABEL.test(nameOf(node)) || ID.test(node.resourceId ?? '')),
  );
  const isAlone = (node: SemanticNode): boolean =>
    buttons.filter((other) => nameOf(other) === nameOf(node)).length === 1;
  return buttons.filter((node) => isAlone(node) && !tapRisk(node, capture));
}

export interface FoundInMenu {
  /** The step that opens the menu. */
  opener: FlowStep;
  proposed: Proposed;
  /** The open menu. */
  capture: Capture;
}

/** Opens each menu in turn. They are closed again, but for the one that has the target where it `staysOpen`. */
export async function findInMenus(
  planned: PlannedStep,
  failure: StepFailure,
  tools: RepairTools,
  staysOpen: boolean,
): Promise<FoundInMenu | undefined> {
  const { kind, selector } = failure;
  if (kind !== 'target' || !selector) return undefined;
  const closed = await tools.look();
  if (findAsWritten(selector, semanticOf(closed).nodes).length > 0) return undefined;
  for (const button of menuButtonsOf(closed)) {
    const name = nameOf(button);
    const target: WrittenSelector = name ? { label: literal(name) } : { id: button.resourceId };
    const opener: FlowStep = { type: 'tap', target };
    if (await tools.attempt(opener)) return undefined;
    const capture = await tools.look();
    // With no menu open, Back would leave the page.
    if (sameScreen(closed, capture)) continue;
    const [node, twin] = findAsWritten(selector, semanticOf(capture).nodes);
    const found = node && !twin ? { ...planned, node } : proposeRepair(planned, { ...failure, capture }, []);
    const isOpen = found && staysOpen;
    const isStuck = !isOpen && (await tools.attempt({ type: 'key', key: 'back' }, { isDetour: true }));
    const reason = sentenceAbout(selector, `has moved into the menu behind ${describeSelector(target)}`);
    if (found) return { opener, capture, proposed: { ...found, cause: 'moved', reason } };
    if (isStuck) return undefined;
  }
  return undefined;
}
