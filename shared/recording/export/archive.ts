import { Zip, ZipPassThrough } from 'fflate';
import { EDITS_FILE, formatEdits } from '../../demo/edits';
import { TapscopeError } from '../../errors';
import { FILES_DIR, formatManifest, LOG_FILE, MANIFEST_FILE } from '../format';
import { eventsOf, filesOf, formatLog } from '../recording';
import { type Exporter, paced } from './job';

export const MAX_ARCHIVE_BYTES = 2 ** 30;

export function tooLarge(): TapscopeError {
  return new TapscopeError(
    'too-large',
    'It would unpack to more than 1 GB, which is the limit for an archive. Export it without its video.',
  );
}

/** A zip of the recording's folder. Its files are packed already. */
export const exportArchive: Exporter = async (source, job) => {
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  let total = 0;
  const drain = async (): Promise<void> => {
    for (const piece of pieces.splice(0)) {
      if ((total += piece.length) > MAX_ARCHIVE_BYTES) throw tooLarge();
      await job.write(piece);
    }
  };
  const add = (name: string, content: Uint8Array | string): Promise<void> => {
    const entry = new ZipPassThrough(name);
    zip.add(entry);
    entry.push(typeof content === 'string' ? new TextEncoder().encode(content) : content, true);
    return drain();
  };
  await add(MANIFEST_FILE, formatManifest(source.recording.manifest));
  await add(LOG_FILE, formatLog(eventsOf(source.recording)));
  if (source.recording.edits) await add(EDITS_FILE, formatEdits(source.recording.edits));
  for (const file of paced(filesOf(source.recording), job)) await add(`${FILES_DIR}/${file}`, await source.read(file));
  zip.end();
  await drain();
};
