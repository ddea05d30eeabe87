import { randomUUID } from 'node:crypto';
import { appendFileSync, rmSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { Events, MethodName } from '../../shared/api';
import { TapscopeError } from '../../shared/errors';
import type { Emit, Handlers } from '../../shared/rpc/server';
import type { Client } from '../gate/gate';
import { storeVoice, writeEdits } from '../recording/edits-file';
import { EXAMPLES_DIR } from '../recording/library';
import { isRecording, readRecording, readStoredFile } from '../recording/open';
import { readPlayer } from '../recording/player';
import type { App } from './app';

type RecordingHandlers = Pick<Handlers, Extract<MethodName, `record.${string}` | `recordings.${string}`>>;

function editable(dir: string): string {
  if (!isRecording(dir)) throw new TapscopeError('no-recording', `There is no recording at ${dir}. Open it again.`);
  if (dirname(resolve(dir)) !== EXAMPLES_DIR) return dir;
  throw new TapscopeError('not-in-library', 'An example keeps no edits. Export it as an archive, and import that.');
}

/** The `record.*` and `recordings.*` methods of one connection. */
export function recordingHandlers(
  app: App,
  client: Client,
  emit: Emit,
): { handlers: RecordingHandlers; endAll(): void } {
  const { recordingManager, library } = app;
  const upload = join(library.dir, `.upload-${randomUUID()}`);
  let isUploading = false;
  const dropUpload = (): void => {
    if (isUploading) rmSync(upload, { force: true });
    isUploading = false;
  };
  // Edits are stored whole, so a window that missed one would export what was hidden, and undo that with its own next edit.
  const tellEdits = (edited: Events['edits'], by: Client): void => {
    if (by !== client) emit('edits', edited);
  };
  app.on('edits', tellEdits);

  const handlers: RecordingHandlers = {
    'record.start': ({ phone }) => {
      app.gate(phone).admit(client);
      recordingManager.beginByHand(phone, client);
    },
    'record.stop': ({ phone }) => recordingManager.endByHand(phone),
    'record.pause': ({ phone, isPaused }) => recordingManager.setPaused(phone, isPaused),
    'record.mark': ({ phone }) => recordingManager.mark(phone),
    'record.voice': ({ dir, startedAtMs, piece }) => recordingManager.addVoice(dir, startedAtMs, piece),

    'recordings.list': ({ examplesOnly }) => library.list(examplesOnly),
    'recordings.isAt': ({ dir }) => isRecording(dir),
    'recordings.open': ({ dir }) => readRecording(dir),
    'recordings.file': ({ dir, file }) => readStoredFile(dir, file),
    'recordings.player': readPlayer,
    'recordings.rename': ({ dir, title }) => library.rename(dir, title),
    'recordings.edit': ({ dir, edits }) => {
      writeEdits(editable(dir), edits);
      app.emit('edits', { dir, edits }, client);
    },
    'recordings.addVoice': ({ dir, webm }) => storeVoice(editable(dir), webm),
    'recordings.delete': ({ dir }) => {
      if (!recordingManager.isRecordingInto(dir)) return library.delete(dir);
      throw new TapscopeError('busy', 'That recording is still being made. Stop it first.');
    },
    'recordings.upload': async ({ piece, isFirst }) => {
      if (isFirst) dropUpload();
      isUploading = true;
      await mkdir(library.dir, { recursive: true });
      appendFileSync(upload, piece);
    },
    'recordings.import': async ({ path }) => {
      const { dir } = await library.import(path ?? upload).finally(dropUpload);
      // Each reload and each new tab opens what the command line named, and must not import it again.
      if (path && path === app.open.path) app.open.path = dir;
      return dir;
    },
  };
  return {
    handlers,
    endAll() {
      app.off('edits', tellEdits);
      recordingManager.endAllOf(client);
      dropUpload();
    },
  };
}
