import type { Capture } from '../../capture/capture';
import type { SemanticNode } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { excerpt } from '../../semantic/words';
import { findAsWritten } from '../../target/find-as-written';
import { describeSelector, type WrittenSelector } from '../../target/selector';
import type { FlowCheck, FlowStep } from '../flow';
import type { PlannedStep } from '../plan';
import type { StepFailure } from '../result';
import { fill, literal, mapTexts } from '../variables';
import { hasWithheld } from '../withheld';
import { guessControl } from './guess-control';
import type { BothForms } from './keep-variables';
import { mendSelector } from './mend-selector';
import type { Change } from './repair';

/** A step as it is repaired, in both its forms. */
export interface Proposed extends Change, Pick<PlannedStep, 'step' | 'written'> {
  /** The control that it now names, on the failure's capture. */
  node: SemanticNode;
}

type Path = (string | number)[];

/** The fields of a step, or of a check, that may hold a selector. */
const SELECTORS = ['target', 'into', 'control', 'list', 'on', 'from', 'to'];

const valueAt = (whole: unknown, path: Path): unknown =>
  path.reduce((inner, key) => (inner as Record<string, unknown> | undefined)?.[key], whole);

function withValueAt<Whole>(whole: Whole, path: Path, value: unknown): Whole {
  const copy = structuredClone(whole);
  Object.assign(valueAt(copy, path.slice(0, -1)) as object, { [path.at(-1)!]: value });
  return copy;
}

/** A reference that only the run can fill in is left standing, so it equals no text of a failure. */
const isSame = (planned: unknown, filled: unknown): boolean =>
  JSON.stringify(fill(planned, (name) => `\${${name}}`)) === JSON.stringify(filled);

/** Where in a step the selector stands that failed. A text that should appear counts as one with only a label. */
function pathOf(step: FlowStep, { kind, selector, check }: StepFailure): Path | undefined {
  if (kind === 'target') {
    const field = selector && SELECTORS.find((name) => isSame(valueAt(step, [name]), selector));
    return field ? [field] : undefined;
  }
  if (kind !== 'check' || !check) return undefined;
  // A number that differs is what a check is there to catch.
  const field = 'control' in check ? 'control' : 'appears' in check && !/\p{N}/u.test(check.appears) && 'appears';
  for (const list of ['checks', 'expect']) {
    const at = ((valueAt(step, [list]) ?? []) as FlowCheck[]).findIndex((other) => isSame(other, check));
    if (field && at >= 0) return [list, at, field];
  }
  return undefined;
}

export const sentenceAbout = (selector: WrittenSelector, what: string): string =>
  `${describeSelector(selector).replace(/^./, (letter) => letter.toUpperCase())} ${what}.`;

function describe(old: WrittenSelector, now: WrittenSelector): Change {
  if (now.label && now.label !== old.label)
    return { cause: 'renamed', reason: sentenceAbout(old, `is now called ${excerpt(now.label, 80)}`) };
  if (old.in?.length && String(old.in) !== String(now.in)) {
    const where = now.in ? `to ${now.in.map((words) => excerpt(words, 80)).join(', ')}` : 'out of its item';
    return { cause: 'moved', reason: sentenceAbout(old, `has moved ${where}`) };
  }
  return { cause: 'changed', reason: sentenceAbout(old, `is now ${describeSelector(now)}`) };
}

/**
 * The repair of a step whose control is still on the screen, under another name or in another place. What a check
 * claims is never changed, but only how it names a control. `earlier` are screens of runs that passed.
 */
export function proposeRepair(planned: PlannedStep, failure: StepFailure, earlier: Capture[]): Proposed | undefined {
  const { step, written } = planned;
  const { capture, check } = failure;
  const path = step.type === written.type ? pathOf(step, failure) : undefined;
  if (!path || !capture) return undefined;
  const isText = path.at(-1) === 'appears';
  const selectorIn = (whole: FlowStep): WrittenSelector =>
    isText ? { label: valueAt(whole, path) as string } : (valueAt(whole, path) as WrittenSelector);
  const old: BothForms<WrittenSelector> = { written: selectorIn(written), filled: fill(selectorIn(step), () => '') };
  const { nodes } = semanticOf(capture);
  if (findAsWritten(old.filled, nodes).length === 1) return undefined;

  const item = check && 'in' in check ? check.in : undefined;
  const found = guessControl({ in: item, ...old.filled }, capture, earlier);
  // "Order placed" that has become "Order failed" is no repair.
  if (!found || (isText && !['button', 'link', 'tab'].includes(found.node.role))) return undefined;
  const mended = mendSelector(old, found, nodes);
  if (!mended || hasWithheld(mended.filled) || (isText && !mended.filled.label)) return undefined;
  const put = (whole: FlowStep, selector: WrittenSelector): FlowStep =>
    withValueAt(whole, path, isText ? selector.label : JSON.parse(JSON.stringify(selector)));
  return {
    ...describe(old.filled, mended.filled),
    written: put(written, mended.written),
    step: put(step, mapTexts(mended.filled, literal)),
    node: found.node,
  };
}
