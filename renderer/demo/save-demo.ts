import { zipSync } from 'fflate';
import { type Demo, openDemo } from '../../shared/demo/composer';
import { exportClickThrough } from '../../shared/demo/export/click-through';
import { exportGif } from '../../shared/demo/export/gif';
import { exportGuide } from '../../shared/demo/export/guide';
import { subtitlesOf } from '../../shared/demo/export/subtitles';
import { type DemoFormat, EXPORT_FORMATS } from '../../shared/recording/export/formats';
import { type FullJob, type Job, writeText } from '../../shared/recording/export/job';
import { prepareExport } from '../../shared/recording/export/prepare';
import type { Source } from '../../shared/recording/source';
import { exportBlob, fileNameFor } from '../replay/export-blob';
import { download } from '../ui/download';
import { demoHost } from './demo-host';
import { encodeDemo } from './encode-demo';

/** A browser saves one file at a time, so the video's subtitles are a choice of their own. */
export type Piece = DemoFormat | 'subtitles';

const EXPORTERS: Record<Piece, (demo: Demo, job: FullJob) => Promise<void>> = {
  demo: encodeDemo,
  gif: exportGif,
  guide: exportGuide,
  'click-through': exportClickThrough,
  subtitles: ({ timeline }, job) => writeText(job, subtitlesOf(timeline)),
};

export interface Saved {
  name: string;
  bytes: number;
  /** Where the file falls short, and why. */
  notes: string[];
}

/** Makes one piece of a recording's demo, and hands it to the user, named after its title. One that has files beside it comes as a zip. */
export async function saveDemo(whole: Source, piece: Piece, follow: Omit<Job, 'write'>): Promise<Saved> {
  const host = await demoHost();
  const format = piece === 'subtitles' ? 'demo' : piece;
  const source = await prepareExport(whole, format, {}, host);
  const demo = await openDemo(source, host, { hasSound: format === 'demo', signal: follow.signal });
  // Not the preview's title, which may still have a text that has just been hidden.
  const stem = fileNameFor(demo.timeline.title || 'demo');
  const [notes, beside] = [[...(source.notes ?? [])], {} as Record<string, Uint8Array>];
  const job: Omit<FullJob, 'write'> = {
    ...follow,
    note: (text) => void notes.push(text),
    writeBeside: (suffix, bytes) => ((beside[stem + suffix] = bytes), Promise.resolve(stem + suffix)),
  };
  let file = await exportBlob((write) => EXPORTERS[piece](demo, { ...job, write }));
  let name = stem + (piece === 'subtitles' ? '.vtt' : EXPORT_FORMATS[piece].extension);
  if (Object.keys(beside).length > 0) {
    const zip = zipSync({ [name]: new Uint8Array(await file.arrayBuffer()), ...beside }, { level: 0 });
    [name, file] = [`${stem}-${piece}.zip`, new Blob([zip])];
  }
  follow.signal?.throwIfAborted();
  download(name, file);
  return { name, bytes: file.size, notes };
}
