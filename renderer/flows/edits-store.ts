import { create } from 'zustand';
import { TapscopeError } from '../../shared/errors';
import { api } from '../platform/connection';
import { guardUnsavedWork } from '../platform/unsaved-work';
import { flowAt, type FlowOnDisk, selectLater, useFlows } from './flows-store';

interface Edit {
  before: string;
  after: string;
  /** The step that was selected before it, and after. */
  selected: [before?: number, after?: number];
}

interface History {
  done: Edit[];
  undone: Edit[];
}

interface EditsState {
  /** By a flow's path. */
  histories: Record<string, History | undefined>;
  /** What is typed in a flow's Text view and not saved, with the text that it began from. */
  typed: Record<string, { base: string; text: string } | undefined>;
}

export const useEdits = create<EditsState>(() => ({ histories: {}, typed: {} }));

useFlows.subscribe((now, before) => now.folder !== before.folder && useEdits.setState({ histories: {}, typed: {} }));

guardUnsavedWork(() =>
  Object.entries(useEdits.getState().typed).flatMap(([path, typed]) =>
    typed ? [`What you typed in ${path} has not been saved.`] : [],
  ),
);

const MOST_UNDONE = 200;

let queue: Promise<unknown> = Promise.resolve();

/** Each edit begins from the text that the one before it left, however fast the keys come. */
function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  return result;
}

export const allEditsSaved = (): Promise<unknown> => queue;

/** Only edits that lead to the file as it is now. So neither undo nor redo takes back a change made outside. */
export function historyOf({ path, text }: FlowOnDisk, { histories } = useEdits.getState()): History {
  const { done = [], undone = [] } = histories[path] ?? {};
  return { done: done.at(-1)?.after === text ? done : [], undone: undone.at(-1)?.before === text ? undone : [] };
}

function fileAt(path: string): FlowOnDisk {
  const file = flowAt(path);
  if (file) return file;
  throw new TapscopeError('not-found', `${path} has been moved or deleted, so nothing was saved.`);
}

async function write({ path, text: base }: FlowOnDisk, text: string, history: History, step?: number): Promise<void> {
  const select = selectLater();
  await api.call('flows.write', { path, base, text });
  useEdits.setState(({ histories }) => ({ histories: { ...histories, [path]: history } }));
  const count = flowAt(path)?.flow?.steps.length;
  if (step !== undefined && count && useFlows.getState().openPath === path) select(Math.min(step, count - 1));
}

/** Changes a flow's file at once. `change` may name the step to select afterwards. */
export function changeFlow(
  path: string,
  change: (file: FlowOnDisk) => { text: string; select?: number } | undefined,
): Promise<void> {
  return inTurn(async () => {
    const file = fileAt(path);
    const { text, select } = change(file) ?? { text: file.text };
    if (text === file.text) return;
    const { selected } = useFlows.getState();
    const edit: Edit = { before: file.text, after: text, selected: [selected, select ?? selected] };
    await write(file, text, { done: [...historyOf(file).done, edit].slice(-MOST_UNDONE), undone: [] }, select);
  });
}

export function undo(path: string): Promise<void> {
  return inTurn(async () => {
    const file = fileAt(path);
    const { done, undone } = historyOf(file);
    const edit = done.at(-1);
    if (edit) await write(file, edit.before, { done: done.slice(0, -1), undone: [...undone, edit] }, edit.selected[0]);
  });
}

export function redo(path: string): Promise<void> {
  return inTurn(async () => {
    const file = fileAt(path);
    const { done, undone } = historyOf(file);
    const edit = undone.at(-1);
    if (edit) await write(file, edit.after, { done: [...done, edit], undone: undone.slice(0, -1) }, edit.selected[1]);
  });
}

export function setTyped(path: string, now: EditsState['typed'][string]): void {
  useEdits.setState(({ typed }) => ({ typed: { ...typed, [path]: now } }));
}
