import { statSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { reshoot } from '../../shared/demo/reshoot';
import { TapscopeError } from '../../shared/errors';
import { DEMO_FORMATS, type DemoFormat, EXPORT_FORMATS } from '../../shared/recording/export/formats';
import { findFfmpeg } from '../demo-export/ffmpeg';
import { nodeHost } from '../demo-export/node-host';
import { neededEncoder } from '../demo-export/video';
import { isPartOfRecording } from '../recording/open';
import { writeExport } from './export-command';
import { replayCommand, type ReplayOptions } from './run-command';
import { printable } from './terminal-supervisor';

export type ReshootOptions = ReplayOptions & { out?: string[] };

/** The format that a file's name asks for. All that can be refused is refused here, before the phone is touched. */
async function formatFor(out: string, path: string): Promise<DemoFormat> {
  const format = DEMO_FORMATS.find((name) => EXPORT_FORMATS[name].extension === extname(out).toLowerCase());
  const endings = DEMO_FORMATS.map((name) => EXPORT_FORMATS[name].extension).join(', ');
  if (!format) throw new TapscopeError('usage', `--out ${out} must end in one of ${endings}.`);
  if (isPartOfRecording(out, path))
    throw new TapscopeError('usage', `--out ${out} would write over the recording itself. Name another file.`);
  if (!statSync(dirname(out), { throwIfNoEntry: false })?.isDirectory())
    throw new TapscopeError('usage', `--out ${out} is in a folder that does not exist. Make it first.`);
  if (format === 'demo') await neededEncoder(findFfmpeg());
  return format;
}

export async function reshootCommand(path: string, options: ReshootOptions): Promise<void> {
  const files = await Promise.all(
    (options.out ?? []).map(async (out) => ({ out, format: await formatFor(out, path) })),
  );
  const { decodeVoice } = nodeHost(findFfmpeg());
  let shot: Awaited<ReturnType<typeof reshoot>> | undefined;
  await replayCommand(path, options, async (api, order, source, ports, stop) => {
    return (shot = await reshoot(api, order, source, { ...ports, decodeVoice }, stop));
  });
  for (const note of shot?.changes ?? []) console.error(printable(note));
  if (!shot?.recording || shot.result.outcome !== 'completed') {
    if (files.length > 0) console.error('No demo was written, since there is no recording of a whole replay.');
    process.exitCode = 1;
    return;
  }
  for (const file of files) {
    await writeExport(shot.recording, file);
    console.error(`Wrote ${file.out}`);
  }
}
