import { create } from 'zustand';
import type { FlowListing, ListedFlow } from '../../shared/api';
import { messageOf } from '../../shared/errors';
import { followSteps } from '../../shared/flow/editor/follow-steps';
import type { Flow } from '../../shared/flow/flow';
import { FlowError, type Mistake } from '../../shared/flow/mistake';
import { defaultNameOf } from '../../shared/flow/plan';
import { readFlow } from '../../shared/flow/read';
import { api } from '../platform/connection';
import { changeSettings, useSettings } from '../platform/settings-store';

/** A flow's file as it is on disk. One with mistakes has no `flow`. */
export interface FlowOnDisk extends ListedFlow {
  name: string;
  flow?: Flow;
  mistakes: Mistake[];
}

export const TABS = ['Step', 'Screen', 'Variables'] as const;

interface FlowsState {
  folder?: string;
  /** Why the folder that was open last cannot be read. */
  failure?: string;
  flows: FlowOnDisk[];
  openPath?: string;
  /** The index of a step of the open flow. */
  selected?: number;
  view: 'steps' | 'text';
  tab: (typeof TABS)[number];
  /** Set while the user picks a new target for the selected step. */
  isPicking: boolean;
}

export const useFlows = create<FlowsState>(() => ({ flows: [], view: 'steps', tab: 'Step', isPicking: false }));

export const flowAt = (path: string | undefined, { flows } = useFlows.getState()): FlowOnDisk | undefined =>
  flows.find((file) => file.path === path);

export const openFlow = (state = useFlows.getState()): FlowOnDisk | undefined => flowAt(state.openPath, state);

export function parse(listed: ListedFlow): FlowOnDisk {
  const { path, text, failure } = listed;
  const unread = (mistakes: Mistake[]): FlowOnDisk => ({ ...listed, name: defaultNameOf(path), mistakes });
  if (failure) return unread([{ file: path, line: 1, message: failure }]);
  try {
    const { flow } = readFlow(text, path);
    return { ...listed, name: flow.name ?? defaultNameOf(path), flow, mistakes: [] };
  } catch (error) {
    if (error instanceof FlowError) return unread(error.mistakes);
    throw error;
  }
}

function takeListing({ folder, flows: listed, failure }: FlowListing): void {
  const before = useFlows.getState();
  const isSameFolder = folder === before.folder;
  const flows = listed.map((file) => {
    const known = flowAt(file.path);
    return known?.text === file.text && known.failure === file.failure ? known : parse(file);
  });
  // A file that has gone stays the open one, since an editor or git may be about to put it back.
  const openPath = (isSameFolder ? before.openPath : undefined) ?? flows[0]?.path;
  const [old, now] = [openFlow(before)?.flow?.steps, flows.find(({ path }) => path === openPath)?.flow?.steps];
  const place = isSameFolder && old && now ? followSteps(old, now)[before.selected ?? -1]?.place : undefined;
  const selected = place !== undefined && now?.length ? Math.min(place, now.length - 1) : undefined;
  useFlows.setState({ folder, flows, failure, openPath, selected, isPicking: before.isPicking && place !== undefined });
}

api.on('flows', takeListing);

/** Throws `not-found` for a folder that is not there, unless it is to be made. */
export async function openFolder(folder: string, create = false): Promise<void> {
  const listing = await api.call('flows.open', { folder, create });
  takeListing(listing);
  if (listing.folder !== useSettings.getState().flowsFolder) await changeSettings({ flowsFolder: listing.folder });
}

/** Opens the folder that was open last, or reads the open one again. Not every network drive tells of its changes. */
export async function refreshFolder(): Promise<void> {
  const folder = useFlows.getState().folder ?? useSettings.getState().flowsFolder;
  if (!folder) return;
  await api
    .call('flows.open', { folder })
    .then(takeListing, (error: unknown) => useFlows.setState({ failure: messageOf(error) }));
}

/** How often a step or a flow has been chosen. A selection that only follows its step through an edit does not count. */
let choices = 0;

/** Selects a step later, such as when an edit is on disk, unless the user has chosen another by then. */
export function selectLater(): (selected: number) => void {
  const then = choices;
  return (selected) => choices === then && selectStep(selected);
}

export function showFlow(openPath: string, selected?: number): void {
  choices++;
  useFlows.setState({ openPath, selected, isPicking: false });
}

export function selectStep(selected: number | undefined): void {
  choices++;
  useFlows.setState({ selected, isPicking: false });
}

export function showView(view: FlowsState['view']): void {
  useFlows.setState({ view });
}

export function showTab(tab: FlowsState['tab']): void {
  useFlows.setState({ tab, isPicking: false });
}

export function beginPicking(): void {
  useFlows.setState({ tab: 'Screen', isPicking: true });
}
