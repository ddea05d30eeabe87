import { evaluateChecks } from '../../shared/agent/verify/evaluate';
import { describeResult } from '../../shared/agent/verify/verdict';
import type { Api } from '../../shared/api';
import type { PhoneId } from '../../shared/device/phones';
import { TapscopeError } from '../../shared/errors';
import { isRightAnswer } from '../../shared/eval/right-answer';
import { outputFits, type ShellCheck, type WrittenTask } from '../../shared/eval/task-file';
import { semanticOf } from '../../shared/semantic/semantic';
import { excerpt } from '../../shared/semantic/words';
import { NO_VISION } from './agents';
import { digestOf } from './digest';
import { setUp, type Shell, shellOf } from './shell';
import type { PreparedPhone, Task } from './task';

const NOT_FOUND_STATUS = 127;

/** A task from the user's file, on the user's phone. */
export function taskOnPhone(written: WrittenTask, api: Api, phone: PhoneId): Task {
  const { name, goal, tags, answer, setup, checks = [] } = written;
  const withPreparedPhone: Task['withPreparedPhone'] = async (work, signal) => {
    // The gate refuses this while another client drives the phone, so the set-up never interrupts a run.
    await api.call('phone.act', { phone, captureId: '', step: { type: 'key', key: 'home' } }, signal);
    const shell = shellOf(await api.call('phones.followAdb', {}), phone);
    await setUp(shell, setup, signal);
    const right = await rightAnswerOf(written, shell, signal);

    const faults: PreparedPhone['faults'] = async (checking, result) => {
      const onScreen = checks.flatMap((check) => ('shell' in check ? [] : [check]));
      const found: string[] = [];
      if (onScreen.length > 0) {
        const capture = await api.call('phone.capture', { phone, screenshot: false }, checking);
        const asksMedia = onScreen.some((check) => 'media' in check);
        const now = { capture, media: asksMedia ? await api.call('phone.media', { phone }, checking) : undefined };
        const how = { before: now, after: now, chosenOn: semanticOf(capture), vision: NO_VISION };
        const results = await evaluateChecks(onScreen, how, checking);
        found.push(...results.filter(({ holds }) => !holds).map(describeResult));
      }
      for (const check of checks) if ('shell' in check) found.push(...(await shellFaults(shell, check, checking)));
      const said = result?.answer?.text;
      if (right !== undefined && !isRightAnswer(said, right, goal))
        found.push(`the answer: ${said === undefined ? 'none' : excerpt(said, 200)}, wanted ${excerpt(right, 200)}`);
      return found;
    };
    return work({ api, phone, faults });
  };
  return { name, goal, tags, answer, digest: digestOf(written), withPreparedPhone };
}

/** A command is run before the agent starts, so that the agent cannot make its own answer true. */
async function rightAnswerOf(
  { 'right-answer': right }: WrittenTask,
  shell: Shell,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (typeof right !== 'object') return right;
  const { output, status } = await shell(right.shell, signal);
  if (status === 0 && output.trim() !== '') return output.trim();
  const printed = `printed ${excerpt(output.trim(), 200)} with status ${status}`;
  throw new TapscopeError('bad-task', `Its right-answer ${excerpt(right.shell)} ${printed}. Correct the command.`);
}

async function shellFaults(shell: Shell, check: ShellCheck, signal: AbortSignal): Promise<string[]> {
  const { output, status } = await shell(check.shell, signal);
  const printed = `${excerpt(check.shell)} printed ${excerpt(output.trim(), 200)}`;
  // Scoring this would blame the model for a slip in the file.
  if (status === NOT_FOUND_STATUS) throw new TapscopeError('bad-task', `Its check ${printed}. Correct the command.`);
  return outputFits(check, output) ? [] : [printed];
}
