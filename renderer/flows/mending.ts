// What a run leads to: its repairs and baselines accepted, its goals replaced, and its screens shown.
import { TapscopeError } from '../../shared/errors';
import { applyRepairs, type NewBaseline, type Repair } from '../../shared/flow/repair/repair';
import type { FlowStepResult } from '../../shared/flow/result';
import { readCapture } from '../../shared/recording/source';
import { recordedNumberOf } from '../console/recorded-order';
import { pin } from '../inspector/screen-store';
import { stillPictureOf } from '../inspector/still-picture';
import { api } from '../platform/connection';
import { notify } from '../platform/notices-store';
import { showStep } from '../replay/playback-store';
import { load, openRecording, useRuns } from '../replay/runs-store';
import { changeFlow } from './edits-store';
import type { FlowOnDisk } from './flows-store';
import { changeResult, indexesNow, type LastRun } from './results-store';

export function indexNow(run: LastRun, file: FlowOnDisk, then: number): number {
  const index = indexesNow(run, file)[then];
  if (index !== undefined) return index;
  throw new TapscopeError('conflict', `That step of ${file.path} has been changed since it ran. Run it again.`);
}

/** The file's text with the repair. Throws if its step is no longer as it was run. */
export function repaired(run: LastRun, file: FlowOnDisk, repair: Repair): string {
  return applyRepairs(file.text, [{ ...repair, index: indexNow(run, file, repair.index) }]);
}

export async function acceptRepair(path: string, run: LastRun, repair: Repair): Promise<void> {
  await changeFlow(repair.file, (file) => ({
    text: repaired(run, file, repair),
    select: indexNow(run, file, repair.index),
  }));
  forgetResult(path, ({ file, index }) => file === repair.file && index === repair.index);
}

export async function acceptBaseline(path: string, { file, before, text }: NewBaseline): Promise<void> {
  await api.call('flows.write', { path: file, base: before, text });
  forgetResult(path, ({ failure }) => failure?.baseline?.path === file);
  notify(`Saved ${file}.`, 'good');
}

/** The step has not been run as it is now, so it shows no result. */
function forgetResult(path: string, isMended: (result: FlowStepResult) => boolean): void {
  changeResult(path, ({ steps }) => ({ steps: steps.filter((result) => !isMended(result)), isMended: true }));
}

/** The numbers that a step's turns have in its run's recording. */
export const recordedNumbersOf = ({ manualSteps = [] }: LastRun, results: FlowStepResult[]): number[] =>
  results.flatMap(({ turns }) => turns.map((turn) => recordedNumberOf(turn, manualSteps)));

/** Puts the screen from before or after a step on the mirror, where its nodes can be picked and asserted. */
export async function showScreen(
  dir: string,
  numbers: number[],
  moment: 'before' | 'after',
  title: string,
): Promise<void> {
  const source = await load(dir);
  const entry = source.recording.steps.find(({ number }) => number === numbers.at(moment === 'before' ? 0 : -1));
  const screen = entry?.[moment] ?? entry?.before ?? entry?.after;
  const capture = await readCapture(source, screen);
  if (!capture) return notify('No screen was kept of this step.');
  const picture = screen?.picture ? await stillPictureOf(await source.read(screen.picture)) : undefined;
  pin({ kind: 'past', title, capture, picture, display: capture.size });
}

export async function watchRun(dir: string, number: number | undefined): Promise<void> {
  await openRecording(dir);
  const entry = useRuns.getState().opened?.recording.steps.find((step) => step.number === number);
  if (entry) showStep(entry);
}
