// What the editor's buttons and keys do to the open flow.
import { merge } from 'node-diff3';
import { messageOf, TapscopeError } from '../../shared/errors';
import { deleteStep, insertSteps, moveStep, replaceStep, rewriteStep, stepLinesOf } from '../../shared/flow/edit';
import { asListItem, insertRecorded, insertTyped, retarget } from '../../shared/flow/editor/changes';
import { FLOW_VERSION, type FlowStep } from '../../shared/flow/flow';
import { FlowError } from '../../shared/flow/mistake';
import { writeFlow } from '../../shared/flow/write';
import type { WrittenSelector } from '../../shared/target/selector';
import { select } from '../inspector/selection-store';
import { setMode } from '../mirror/mirror-store';
import { api } from '../platform/connection';
import { attempt } from '../platform/notices-store';
import { changeFlow, setTyped, useEdits } from './edits-store';
import { beginPicking, type FlowOnDisk, selectStep, showFlow, showTab, showView, useFlows } from './flows-store';
import { valuesFor } from './variables-store';

const openPath = (): string => useFlows.getState().openPath ?? '';

/** New steps go after the selected one, or else at the end. */
export const placeForNew = ({ flow }: FlowOnDisk, selected = useFlows.getState().selected): number =>
  selected === undefined ? (flow?.steps.length ?? 0) : selected + 1;

/** The selection is read when the edit's turn comes, since the edit before it may move the step. */
function changeSelected(change: (file: FlowOnDisk, index: number, step: FlowStep) => [string, number]): void {
  void attempt(() =>
    changeFlow(openPath(), (file) => {
      const { selected = -1, openPath: path } = useFlows.getState();
      const step = file.flow?.steps[selected];
      const changed = step && path === file.path ? change(file, selected, step) : undefined;
      return changed && { text: changed[0], select: changed[1] };
    }),
  );
}

export function moveSelected(where: { by: number } | { to: number }): void {
  changeSelected(({ text, flow }, index) => {
    const to = Math.max(0, Math.min(flow!.steps.length - 1, 'to' in where ? where.to : index + where.by));
    return [moveStep(text, index, to), to];
  });
}

export function deleteSelected(): void {
  changeSelected(({ text }, index) => [deleteStep(text, index), index]);
}

export function setOnSelected(fields: Partial<FlowStep>): void {
  changeSelected(({ text }, index, step) => [replaceStep(text, index, { ...step, ...fields } as FlowStep), index]);
}

export function retargetSelected(target: WrittenSelector): void {
  changeSelected((file, index, step) => [
    replaceStep(file.text, index, retarget(step, target, valuesFor(file))),
    index,
  ]);
  showTab('Step');
}

export function addStep(step: FlowStep): void {
  void attempt(() => addWith((text, index) => insertSteps(text, index, step)));
}

/** Throws a `FlowError` for a step with a mistake. */
export function addTypedStep(typed: string): Promise<void> {
  return addWith((text, index) => insertTyped(text, index, typed));
}

function addWith(insert: (text: string, index: number) => string): Promise<void> {
  return changeFlow(openPath(), (file) => ({ text: insert(file.text, placeForNew(file)), select: placeForNew(file) }));
}

/** `base` is the step's text that the typing began from. */
export function saveTypedStep(path: string, index: number, base: string, typed: string): Promise<void> {
  return changeFlow(path, ({ text }) => {
    if (stepLinesOf(text)[index]?.body.trimEnd() === base) return { text: rewriteStep(text, index, asListItem(typed)) };
    throw new TapscopeError('conflict', 'This step has changed in the file, so yours was not saved.');
  });
}

/** Saves the Text view, merged line by line with what the file has gained since the typing began. */
export async function saveTypedText(path: string): Promise<void> {
  const typed = useEdits.getState().typed[path];
  if (!typed) return;
  await changeFlow(path, ({ text }) => {
    const lines = (whole: string): string[] => whole.split(/\r?\n/);
    const { conflict, result } = merge(lines(typed.text), lines(typed.base), lines(text));
    if (!conflict) return { text: result.join(text.includes('\r\n') ? '\r\n' : '\n') };
    const next = 'Nothing was saved. Copy your edit, press Discard, and make it again.';
    throw new TapscopeError('conflict', `The same lines of ${path} were changed outside the window. ${next}`);
  });
  const now = useEdits.getState().typed[path];
  setTyped(path, now && now !== typed ? { base: typed.text, text: now.text } : undefined);
}

/** The file for a flow of this name. A name may begin with folders, as `cart/Buy milk` does. */
export function pathFor(name: string): string {
  const parts = name.replace(/\.ya?ml$/i, '').split(/[\\/]/);
  const words = parts.map((part) => part.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []);
  const path = words.map((part) => part.slice(0, 8).join('-').slice(0, 60)).filter(Boolean);
  return `${path.join('/') || 'flow'}.yaml`;
}

export const titleIn = (name: string): string | undefined =>
  name.replace(/^.*[\\/]|\.ya?ml$/gi, '').trim() || undefined;

export async function createFlow(path: string, text: string): Promise<void> {
  await api.call('flows.write', { path, text });
  showFlow(path);
  showView('steps');
}

export async function addToEnd(path: string, steps: FlowStep[]): Promise<void> {
  showFlow(path);
  showView('steps');
  await changeFlow(path, ({ text, flow }) => {
    const end = flow?.steps.length ?? 0;
    return { text: insertRecorded(text, end, steps), select: end };
  });
}

export function createEmptyFlow(name: string): Promise<void> {
  return createFlow(pathFor(name), writeFlow({ version: FLOW_VERSION, name: titleIn(name), steps: [] }));
}

export function pickTarget(index: number): void {
  selectStep(index);
  select(undefined);
  setMode('inspect');
  beginPicking();
}

/** Why a typed step was refused. Its place in the file would tell the user nothing. */
export function mistakeIn(error: unknown): string {
  return error instanceof FlowError ? error.mistakes.map(({ message }) => message).join(' ') : messageOf(error);
}
