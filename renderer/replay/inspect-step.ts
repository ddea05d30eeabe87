import type { StepEntry } from '../../shared/recording/format';
import { readCapture, type Source } from '../../shared/recording/source';
import { showPage } from '../platform/page-store';
import { pin } from '../inspector/screen-store';
import { stillPictureOf } from '../inspector/still-picture';
import { attempt, notify } from '../platform/notices-store';
import { showTab } from '../workbench/tab-store';
import { showStep } from './playback-store';

type Moment = 'before' | 'after';

async function pinScreen(source: Source, step: StepEntry | undefined, moment: Moment): Promise<boolean> {
  const screen = step?.[moment];
  const capture = await readCapture(source, screen);
  if (!step || !capture) return false;
  const picture = screen?.picture ? await stillPictureOf(await source.read(screen.picture)) : undefined;
  const title = `${moment === 'before' ? 'Before' : 'After'} step ${step.number}`;
  pin({ kind: 'file', title, capture, picture, display: capture.size, isRecorded: true });
  return true;
}

/** Opens a step's screen in the inspector, with the screen that came before it to compare with. */
export async function inspectStep(source: Source, step: StepEntry, wanted: Moment): Promise<void> {
  const { steps } = source.recording;
  const moment = step[wanted] ? wanted : wanted === 'after' ? 'before' : 'after';
  await attempt(async () => {
    if (!step[moment]) return notify(`The screens of step ${step.number} were left out of this recording.`);
    await pinScreen(source, moment === 'after' ? step : steps[steps.indexOf(step) - 1], 'before');
    await pinScreen(source, step, moment);
    showStep(step, moment);
    if (moment === 'after') showTab('Changes');
    showPage('Inspect');
  });
}
