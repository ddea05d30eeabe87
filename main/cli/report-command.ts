import { existsSync, readdirSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { ParamsOf } from '../../shared/api';
import { TapscopeError } from '../../shared/errors';
import type { BugReport } from '../../shared/report/bug-report';
import { toStored } from '../../shared/saved/stored-capture';
import { readRecording, recordingFolderOf } from '../recording/open';
import { writeBundle } from '../storage/write-bundle';
import { readScreen } from './screen-input';
import { withApp, withPhone } from './with-app';

export interface ReportOptions {
  out?: string;
  explain?: string;
  recording?: string;
  serial?: string;
}

type Asked = Pick<ParamsOf<'report.bug'>, 'query' | 'recording'>;

async function reportOnFile(file: string, asked: Asked): Promise<BugReport> {
  const { capture, screenshot, isVideoFrame, phoneName, failure } = await readScreen(file, {});
  const params = {
    ...asked,
    query: asked.query ?? failure?.locator,
    capture: toStored(capture),
    screenshot,
    isVideoFrame,
    phoneName,
  };
  return withApp({}, (api) => api.call('report.bug', params));
}

function reportOnPhone(serial: string | undefined, asked: Asked): Promise<BugReport> {
  return withPhone({ serial }, async (api, phone) => {
    const capture = await api.call('phone.capture', { phone, screenshot: true });
    return api.call('report.bug', { ...asked, capture: toStored(capture), screenshot: capture.screenshot, phone });
  });
}

export async function reportCommand(file: string | undefined, options: ReportOptions): Promise<void> {
  const out = options.out ?? `bug-${new Date().toLocaleString('sv').replaceAll(':', '').replace(' ', '-')}`;
  // A file left by an earlier report would be taken for part of this one.
  if (existsSync(out) && !(statSync(out).isDirectory() && readdirSync(out).length === 0))
    throw new TapscopeError('exists', `${out} exists already. Give --out a new folder or .zip.`);
  const recording = options.recording && resolve(recordingFolderOf(options.recording));
  // A mistyped folder is an error here, and not a report without steps.
  if (recording) readRecording(recording);
  const asked = { query: options.explain, recording };
  const { markdown, files } = await (file === undefined
    ? reportOnPhone(options.serial, asked)
    : reportOnFile(file, asked));
  await writeBundle(out, files);
  console.log(markdown.trimEnd());
  console.error(`The report is in ${out}. Known secrets are removed, but read it before you send it.`);
}
