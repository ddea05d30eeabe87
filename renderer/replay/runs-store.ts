import { create } from 'zustand';
import type { Source as Cited } from '../../shared/agent/proof';
import type { Events } from '../../shared/api';
import type { Edits } from '../../shared/demo/edits';
import { TapscopeError } from '../../shared/errors';
import type { Source } from '../../shared/recording/source';
import { api } from '../platform/connection';
import { openDialog } from '../platform/dialog-store';
import { showPage } from '../platform/page-store';
import { attempt, notify } from '../platform/notices-store';
import { showStep } from './playback-store';
import { showEnd, showSource } from './show-source';

export interface Opened extends Source {
  dir: string;
  isExample?: boolean;
}

interface RunsState {
  /** The recording in the player. Without one, Runs shows the library. */
  opened?: Opened;
  /** It is shown as a demo, in the editor. */
  isSharing?: boolean;
  /** Counts the changes to the library that this window knows of. */
  revision: number;
  /** Counts the edits that came from other windows and tabs. */
  editsElsewhere: number;
  /** What the library is searched for. */
  query: string;
}

export const useRuns = create<RunsState>(() => ({ revision: 0, editsElsewhere: 0, query: '' }));

const UPLOAD_PIECE_BYTES = 4 * 2 ** 20;

export function libraryChanged(): void {
  useRuns.setState(({ revision }) => ({ revision: revision + 1 }));
}

export async function load(dir: string, isExample?: boolean): Promise<Opened> {
  const recording = await api.call('recordings.open', { dir });
  return { dir, isExample, recording, read: (file) => api.call('recordings.file', { dir, file }) };
}

function showInPlayer(opened: Opened): void {
  showStep(opened.recording.steps[0]);
  useRuns.setState({ opened, isSharing: false });
  showPage('Runs');
}

export async function openRecording(dir: string, isExample?: boolean): Promise<void> {
  await attempt(async () => showInPlayer(await load(dir, isExample)));
}

/** Opens a recording where words were seen. `cited.turn` is the number of a step in it. */
export async function openAtSource(dir: string, cited: Cited): Promise<void> {
  await openAt(dir, (opened) => showSource(opened, cited));
}

export async function openAtEnd(dir: string): Promise<void> {
  await openAt(dir, showEnd);
}

async function openAt(dir: string, goThere: (opened: Opened) => Promise<void> | void): Promise<void> {
  await attempt(async () => {
    const opened = await load(dir);
    await goThere(opened);
    useRuns.setState({ opened, isSharing: false });
    showPage('Runs');
  });
}

export async function exportRecording(dir: string): Promise<void> {
  await attempt(async () => {
    showInPlayer(await load(dir));
    openDialog('export');
  });
}

/** Opens a recording as a demo. It is read anew, since another window may have edited it. */
export async function shareRecording(dir: string, isExample?: boolean): Promise<void> {
  await attempt(async () => {
    showInPlayer(await load(dir, isExample));
    useRuns.setState({ isSharing: true });
  });
}

export function endSharing(): void {
  useRuns.setState({ isSharing: false });
}

/** Gives the opened recording other edits, in this window. */
export function putEdits(edits: Edits): void {
  useRuns.setState(({ opened }) => ({ opened: opened && { ...opened, recording: { ...opened.recording, edits } } }));
}

/** Takes the edits that another window or tab has made. */
export function takeEdits({ dir, edits }: Events['edits']): void {
  if (useRuns.getState().opened?.dir !== dir) return;
  putEdits(edits);
  useRuns.setState(({ editsElsewhere }) => ({ editsElsewhere: editsElsewhere + 1 }));
}

/** Adds an archive to the library, and opens it. A string is its path on this computer. */
export async function importArchive(archive: File | string): Promise<void> {
  if (typeof archive !== 'string') {
    const { MAX_ARCHIVE_BYTES, tooLarge } = await import('../../shared/recording/export/archive');
    if (archive.size > MAX_ARCHIVE_BYTES) throw tooLarge();
    if (archive.size === 0) throw new TapscopeError('bad-archive', 'It is empty. Export or download it again.');
    for (let at = 0; at < archive.size; at += UPLOAD_PIECE_BYTES) {
      const piece = new Uint8Array(await archive.slice(at, at + UPLOAD_PIECE_BYTES).arrayBuffer());
      await api.call('recordings.upload', { piece, isFirst: at === 0 });
    }
  }
  const earlier = await api.call('recordings.list', { examplesOnly: false });
  const dir = await api.call('recordings.import', { path: typeof archive === 'string' ? archive : undefined });
  if (earlier.some((listed) => listed.dir === dir))
    notify('That recording is in your runs already. Here it is.', 'good');
  libraryChanged();
  showInPlayer(await load(dir));
}

export function closeRecording(): void {
  useRuns.setState({ opened: undefined });
}

export function searchLibrary(query: string): void {
  useRuns.setState({ query });
}

export async function renameRecording(dir: string, title: string): Promise<void> {
  await attempt(async () => {
    await api.call('recordings.rename', { dir, title });
    const { opened } = useRuns.getState();
    if (opened?.dir !== dir) return;
    const { recording } = opened;
    const manifest = { ...recording.manifest, title: title.trim() };
    useRuns.setState({ opened: { ...opened, recording: { ...recording, manifest } } });
  });
  libraryChanged();
}
