import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../../shared/errors';
import { reportPage, type RunLinks } from '../../shared/flow/report/html';
import type { Attempt, TestFailure, TestReport } from '../../shared/flow/report/report';
import type { Source } from '../../shared/recording/source';
import { toBase64 } from '../../shared/saved/base64';
import { exportFile } from '../recording/export-file';
import { htmlExporter } from '../recording/export-html';
import { openRecording } from '../recording/open';
import { writeOutput } from './flow-files';

const RUN_PAGE = /^run-\d+-try-\d+\.html$/;

async function picturesOf(source: Source, failures: TestFailure[]): Promise<RunLinks['pictures']> {
  const pictures = new Map<TestFailure, string>();
  for (const failure of failures) {
    const step = source.recording.steps.find(({ number }) => number === failure.recordedStep);
    // After a crash the screen shows only what lay behind the app.
    const file = ((failure.cause === 'crash' ? undefined : step?.after) ?? step?.before ?? step?.seen)?.picture;
    if (file) pictures.set(failure, `data:image/png;base64,${toBase64(await source.read(file))}`);
  }
  return pictures;
}

/** Writes `index.html`, and beside it a player for each run. Of what is in the folder, only an earlier report goes. */
export async function writeHtmlReport(report: TestReport, dir: string): Promise<string> {
  for (const name of await readdir(dir).catch(() => [])) if (RUN_PAGE.test(name)) await rm(join(dir, name));
  const links = new Map<Attempt, RunLinks>();
  for (const [run, { attempts }] of report.results.entries()) {
    for (const [at, attempt] of attempts.entries()) {
      if (!attempt.recording) continue;
      const page = `run-${run + 1}-try-${at + 1}.html`;
      try {
        const source = openRecording(attempt.recording);
        await exportFile(source, htmlExporter, join(dir, page));
        links.set(attempt, { page, pictures: await picturesOf(source, attempt.failures) });
      } catch (error) {
        // A recording that was deleted meanwhile costs the report one link.
        console.error(`${page} is left out of the report. ${messageOf(error)}`);
      }
    }
  }
  const index = join(dir, 'index.html');
  await writeOutput(
    index,
    reportPage(report, (attempt) => links.get(attempt)),
  );
  return index;
}
