import { TapscopeError } from '../../shared/errors';
import { EXPORT_FORMATS, type ExportFormat } from '../../shared/recording/export/formats';
import type { Exporter } from '../../shared/recording/export/job';
import { leaveOut, type Omissions, SHARING_WARNING } from '../../shared/recording/export/leave-out';
import { exportFile } from '../recording/export-file';
import { interrupted } from './interrupt';
import { withRecording } from './with-recording';

export interface ExportOptions {
  format: ExportFormat;
  out: string;
  without?: Omissions;
}

const EXPORTERS: Record<ExportFormat, () => Promise<Exporter>> = {
  html: async () => (await import('../recording/export-html')).htmlExporter,
  archive: async () => (await import('../../shared/recording/export/archive')).exportArchive,
  mp4: async () => (await import('../../shared/recording/export/mp4')).exportMp4,
  maestro: async () => (await import('../../shared/recording/export/maestro')).exportMaestro,
  appium: async () => (await import('../../shared/recording/export/appium')).exportAppium,
};

export function exportCommand(path: string, { format, out, without = {} }: ExportOptions): Promise<void> {
  return withRecording(path, async (whole) => {
    const { isTest } = EXPORT_FORMATS[format];
    const source = await leaveOut(whole, without, isTest);
    const stop = new AbortController();
    void interrupted().then(() => stop.abort(new TapscopeError('cancelled', 'Cancelled. Nothing was written.')));
    const show = (line: string): void => void (process.stderr.isTTY && process.stderr.write(`\r\x1b[K${line}`));
    const progress = (share: number): void => show(`Exporting ${Math.floor(share * 100)}%`);
    await exportFile(source, await EXPORTERS[format](), out, { progress, signal: stop.signal }).finally(() => show(''));
    if (!isTest) console.error(`${SHARING_WARNING} See --without.`);
    console.log(out);
  });
}
