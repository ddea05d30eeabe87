import { TapscopeError } from '../../errors';
import { excerpt } from '../../semantic/words';
import type { Observation } from '../../device/phones';
import { finish } from './finish';
import { findTarget } from './resolve';
import type { RunPorts } from '../ports';
import type { RunContext } from '../run-context';
import type { RunResult } from '../run-state';
import type { PhoneStep, Step } from './steps';

/** Takes a step that sends nothing to the phone. Returns a result if the run ends here. */
export async function takeLocalStep(
  run: RunContext<RunPorts>,
  step: Exclude<Step, PhoneStep>,
  chosenOn: Observation,
): Promise<RunResult | undefined> {
  const { gate, decider, supervisor, clock } = run.ports;
  // A question waits for the user anyway.
  if (step.type !== 'ask') await run.waitForUser(() => gate.waitToGoOn('before', run.signal));
  let note: string | undefined;
  let placeholder: string | undefined;
  let userAnswer: string | undefined;
  switch (step.type) {
    case 'done':
      return finish(run, step, chosenOn);
    case 'blocked':
      run.updateTurn({ status: 'taken' });
      return { outcome: 'blocked', reason: step.reason || 'The decider found no way on.' };
    case 'wait':
      run.enter('execute');
      await run.inTime((signal) => clock.sleep((step.seconds ?? 1) * 1000, signal));
      run.latest = undefined;
      break;
    case 'look':
      if (!decider.seesImages)
        throw new TapscopeError('invalid-step', 'Screenshots are off in Settings. Use the text.');
      if (step.target) findTarget(chosenOn, step.target);
      run.repeats.check(chosenOn, step);
      run.repeats.record(chosenOn, step);
      run.look = { target: step.target, on: chosenOn };
      run.latest = undefined;
      break;
    case 'query':
      run.repeats.check(chosenOn, step);
      run.enter('execute');
      note = await gate.query(step, run.signal);
      // Playback and the log move on while the screen stands still, so these may be asked again.
      if (step.fact !== 'media' && step.fact !== 'logcat') run.repeats.record(chosenOn, step);
      break;
    case 'ask': {
      run.enter('wait');
      const answer = await run.waitForUser(() => supervisor.ask(step, run.signal));
      if (answer === undefined) return { outcome: 'needs_user', reason: step.question };
      if (step.secret && answer) placeholder = await gate.addSecret(answer);
      else userAnswer = answer;
      note = placeholder
        ? `The user gave a secret. Type it as ${placeholder}.`
        : `The user answered ${excerpt(answer, 1000)}.`;
    }
  }
  run.countStep();
  run.updateTurn({ status: 'taken', note, placeholder, userAnswer });
  await run.waitForUser(() => gate.waitToGoOn('after', run.signal));
  return undefined;
}
