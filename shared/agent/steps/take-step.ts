import { WHY_BLACK } from '../../capture/secure-screen';
import { sameScreen } from '../../diff/same-screen';
import { failureOf, TapscopeError, type ErrorCode } from '../../errors';
import type { Point } from '../../geometry';
import { semanticOf } from '../../semantic/semantic';
import { excerpt } from '../../semantic/words';
import { type Check, isVisual } from '../verify/checks';
import { leavesUnsavedEdit } from '../verify/completion';
import { type Moment, pictureOf } from '../verify/evaluate';
import type { Observation } from '../../device/phones';
import type { Proposal, Rechecked } from './proposal';
import type { RunContext } from '../run-context';
import type { RunResult } from '../run-state';
import { describeStep, type PhoneStep } from './steps';
import type { Verdict } from '../verify/verdict';
import { actsOnPicture, verifyStep } from '../verify/verify';

export interface Intent {
  step: PhoneStep;
  /** The capture that its ids belong to. */
  chosenOn: Observation;
  expect: Check[];
  hold?: string;
}

/** Failures of the link or the gate. Any other failure of an action is the step's own, and the decider hears of it. */
const OBSTACLES: ErrorCode[] = [
  'disconnected',
  'offline',
  'unauthorized',
  'input-blocked',
  'taken-over',
  'closed',
  'changed',
];

/** Takes one step through the gate: validate, hold, look again, send, verify. Returns a result if the run ends here. */
export async function takePhoneStep(run: RunContext, intent: Intent): Promise<RunResult | undefined> {
  const { device, supervisor } = run.ports;
  const { step, chosenOn, expect } = intent;
  const points = await ground(run, step, chosenOn);
  const proposal = await device.propose(
    { captureId: chosenOn.id, step, points, hold: run.holdNext ?? intent.hold },
    run.signal,
  );
  const description = describeStep(step, proposal.node);
  run.updateTurn({ step, description, proposal, expect });
  // An outside agent and a replay mind their own loops, and a test may well press one key twice.
  if (!['client', 'replay'].includes(run.ports.decider.kind)) run.repeats.check(chosenOn, proposal.action);

  const screenshot = actsOnPicture(step) || expect.some(isVisual);
  const withMedia = expect.some((check) => 'media' in check);
  let fresh: Rechecked;
  let before: Moment;
  do {
    run.enter('review');
    const review = await run.waitForUser(() => supervisor.review(proposal, description, run.signal, chosenOn));
    if (review.kind === 'unattended') {
      return { outcome: 'needs_user', reason: `${description} needs approval. ${proposal.approvalDue ?? ''}`.trim() };
    }
    if (review.kind === 'replace') {
      return takePhoneStep(run, {
        step: review.step,
        chosenOn: review.chosenOn,
        // An id in a check belongs to the earlier capture.
        expect: review.isSame ? expect.filter((check) => !namesNodeOf(check, chosenOn)) : [],
        hold: review.isSame ? intent.hold : 'You picked this target.',
      });
    }
    if (review.kind === 'reject') {
      const note = review.hint
        ? `The user said: ${excerpt(review.hint, 1000)}`
        : 'The user refused it. Try another way.';
      run.updateTurn({ status: 'rejected', note });
      return undefined;
    }
    if (review.kind === 'approve') {
      await device.approve(proposal.ticket);
      run.updateTurn({ approved: true });
      run.holdNext = 'The screen changed under the step that you approved.';
    }
    run.enter('execute');
    fresh = await device.recheck(proposal.ticket, { screenshot }, run.signal);
    before = await run.moment(fresh.before, withMedia);
  } while (supervisor.isHolding());

  const sent = await send(run, fresh.proposal);
  run.holdNext = undefined;
  run.latest = undefined;
  run.countStep();
  run.updateTurn({ status: 'taken', proposal: fresh.proposal, note: sent.note });
  // Noted before the next read, which may fail: an action of unknown fate must not be sent again.
  const attempt = run.repeats.record(fresh.before, fresh.proposal.action);

  run.enter('verify');
  const verifyOn = async (capture: Observation): Promise<{ after: Moment; verdict: Verdict; changes: string[] }> => {
    const after = await run.moment(capture, withMedia);
    const how = { before, after, chosenOn: semanticOf(chosenOn), vision: run.vision };
    return { after, ...(await verifyStep(fresh.proposal, expect, how, run.signal)) };
  };
  let outcome = await verifyOn(await device.observe({ screenshot }, run.signal));
  if (outcome.verdict.kind === 'failed' && !sent.failed) {
    // An app that waits for its server looks calm meanwhile, so a failure gets a second look.
    const later = await device.observe({ screenshot, fresh: true }, run.signal);
    if (!sameScreen(outcome.after.capture, later)) outcome = await verifyOn(later);
  }
  const { after, verdict, changes } = outcome;
  const isFailed = sent.failed || verdict.kind === 'failed';
  run.updateTurn({
    changes,
    verdict: sent.failed ? { ...verdict, kind: 'failed', why: 'The phone refused it.' } : verdict,
  });
  attempt.hadEffect = verdict.kind === 'verified' || changes.length > 0;
  if (isFailed || !attempt.hadEffect) run.count('retries');
  else run.use({ retries: 0 });
  run.hasUnsavedEdit = leavesUnsavedEdit(run.hasUnsavedEdit, fresh.proposal, semanticOf(after.capture));
  run.latest = after.capture;
  await run.waitForUser(() => supervisor.pace(run.signal));
  return undefined;
}

function namesNodeOf(check: Check, capture: Observation): boolean {
  const name = 'control' in check ? check.control : 'pixels' in check && check.pixels;
  return semanticOf(capture).nodes.some(({ id }) => id === name);
}

async function send(run: RunContext, { ticket }: Proposal): Promise<{ note?: string; failed?: boolean }> {
  run.signal.throwIfAborted();
  try {
    return await run.ports.device.send(ticket, run.signal);
  } catch (error) {
    const { code, message } = failureOf(error);
    if (run.signal.aborted)
      run.updateTurn({ note: 'Stopped while it was being sent, so it may have reached the phone.' });
    if (run.signal.aborted || OBSTACLES.includes(code)) throw error;
    return { note: message, failed: code !== 'fate-unknown' };
  }
}

/** Where a visual step points. No match, or several, is told to the decider and never guessed at. */
async function ground(run: RunContext, step: PhoneStep, chosenOn: Observation): Promise<Point[] | undefined> {
  const descriptions =
    step.type === 'visual_tap' ? [step.target] : step.type === 'visual_drag' ? [step.from, step.to] : [];
  if (descriptions.length === 0) return undefined;
  if (chosenOn.facts.isSecure) throw new TapscopeError('invalid-step', `${WHY_BLACK} Use an id.`);
  if (!chosenOn.screenshot) throw new TapscopeError('invalid-step', 'There is no screenshot to find it in. Use an id.');
  const points: Point[] = [];
  for (const description of descriptions) {
    const [point, ...others] = (await run.vision.locate(pictureOf(chosenOn), description, run.signal)).points;
    if (!point || others.length > 0) {
      const found = point ? `${others.length + 1} places match` : 'Nothing in the picture matches';
      throw new TapscopeError('invalid-step', `${found} ${excerpt(description)}. Describe one thing, and where it is.`);
    }
    points.push(point);
  }
  return points;
}
