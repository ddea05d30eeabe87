import { NO_EDITS } from '../../shared/demo/edits';
import type { Shape } from '../../shared/demo/shapes';
import { TapscopeError } from '../../shared/errors';
import { DEMO_FORMATS, EXPORT_FORMATS, type ExportFormat, isDemoFormat } from '../../shared/recording/export/formats';
import { type Omissions, SHARING_WARNING } from '../../shared/recording/export/leave-out';
import { prepareExport } from '../../shared/recording/export/prepare';
import { exportFile, type FileExporter } from '../recording/export-file';
import { isPartOfRecording } from '../recording/open';
import { interrupted } from './interrupt';
import { withRecording } from './with-recording';

export interface ExportOptions {
  format: ExportFormat;
  out: string;
  without?: Omissions;
  hide?: string[];
  title?: string;
  shape?: Shape;
}

const EXPORTERS: Record<ExportFormat, () => Promise<FileExporter>> = {
  html: async () => (await import('../recording/export-html')).htmlExporter,
  archive: async () => (await import('../../shared/recording/export/archive')).exportArchive,
  mp4: async () => (await import('../demo-export/uncut-video')).exportUncut,
  demo: async () => (await import('../demo-export/exporters')).demoVideo,
  gif: async () => (await import('../demo-export/exporters')).demoGif,
  guide: async () => (await import('../demo-export/exporters')).demoGuide,
  'click-through': async () => (await import('../demo-export/exporters')).demoClickThrough,
  flow: async () => (await import('../../shared/recording/export/flow')).exportFlow,
  maestro: async () => (await import('../../shared/recording/export/maestro')).exportMaestro,
  appium: async () => (await import('../../shared/recording/export/appium')).exportAppium,
};

export async function exportCommand(path: string, options: ExportOptions): Promise<void> {
  await writeExport(path, options);
  console.log(options.out);
}

export function writeExport(path: string, options: ExportOptions): Promise<void> {
  const { format, out, without, title, shape, hide = [] } = options;
  if ((title ?? shape) !== undefined && !isDemoFormat(format))
    throw new TapscopeError('usage', `--title and --shape are for --format ${DEMO_FORMATS.join(', ')}.`);
  if (isPartOfRecording(out, path))
    throw new TapscopeError('usage', `--out ${out} would write over the recording itself. Name another file.`);
  return withRecording(path, async (whole) => {
    const stored = whole.recording.edits ?? NO_EDITS;
    const hidden = [...stored.hidden, ...hide.map((text) => ({ text }))];
    const { isTest } = EXPORT_FORMATS[format];
    const edits = { ...stored, title: title ?? stored.title, shape: shape ?? stored.shape, hidden };
    const isEdited = isDemoFormat(format) || hide.length > 0;
    const edited = isEdited ? { ...whole, recording: { ...whole.recording, edits } } : whole;
    const host = hidden.length > 0 ? (await import('../demo-export/node-host')).nodeHost() : undefined;
    const source = await prepareExport(edited, format, without, host);
    const stop = new AbortController();
    void interrupted().then(() => stop.abort(new TapscopeError('cancelled', 'Cancelled. Nothing was written.')));
    const show = (line: string): void => void (process.stderr.isTTY && process.stderr.write(`\r\x1b[K${line}`));
    const progress = (share: number): void => show(`Exporting ${Math.floor(share * 100)}%`);
    const follow = { progress, signal: stop.signal };
    const notes = await exportFile(source, await EXPORTERS[format](), out, follow).finally(() => show(''));
    if (format === 'mp4') notes.push('This video is uncut. --format demo makes the edited one.');
    for (const note of [...(source.notes ?? []), ...notes]) console.error(note);
    if (!isTest) console.error(`${SHARING_WARNING} See --hide and --without.`);
  });
}
