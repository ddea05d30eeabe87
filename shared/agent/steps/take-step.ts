import { WHY_BLACK } from '../../capture/secure-screen';
import type { Observation } from '../../device/phones';
import { sameScreen } from '../../diff/same-screen';
import { type ErrorCode, failureOf, TapscopeError } from '../../errors';
import type { Point } from '../../geometry';
import { semanticOf } from '../../semantic/semantic';
import { excerpt } from '../../semantic/words';
import type { RunContext } from '../run-context';
import type { Turn } from '../run-state';
import { type Check, isVisual } from '../verify/checks';
import { leavesUnsavedEdit, pressesSave } from '../verify/completion';
import { type Comparison, type Moment, pictureOf } from '../verify/evaluate';
import { actsOnPicture, type Verification, verifyStep } from '../verify/verify';
import type { Proposal, StepRequest } from './proposal';
import { describeStep, type PhoneStep } from './steps';

export interface Intent {
  step: PhoneStep;
  /** The capture that its ids belong to. */
  chosenOn: Observation;
  expect: Check[];
  /** Why to hold it even if no approval would be due. */
  hold?: string;
  /** Spares it the guard against repeats, for a caller who minds its own loops. */
  mayRepeat?: boolean;
  /** The user wrote it in a flow, which is their approval. */
  isWritten?: boolean;
  /** Judges it in place of `verifyStep` with `expect`. */
  verify?: (proposal: Proposal, how: Comparison) => Promise<Verification>;
  form?: Pick<StepRequest, 'moreFields' | 'continuesForm'>;
}

export interface StepOutcome {
  /** The run's current turn, as the step left it. */
  turn: Turn;
  /** The screen that it was verified on. */
  after?: Observation;
  /** What kept it from being sent or verified, other than the user's rejection. */
  error?: unknown;
}

/** A step that has been let go and found again, with the phone as it was just before. */
interface Cleared extends Intent {
  proposal: Proposal;
  before: Moment;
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

/**
 * Takes one step through the gate, as the run's current turn: validate, hold, look again, send, verify. The loop and
 * MCP both call it. It does not throw.
 */
export async function takeStep(run: RunContext, intent: Intent): Promise<StepOutcome> {
  try {
    const cleared = await clear(run, intent);
    const after = cleared && (await sendAndVerify(run, cleared));
    return { turn: run.turn!, after };
  } catch (error) {
    run.noteFailure(error);
    return { turn: run.turn!, error };
  }
}

/** Gets the step validated, approved where that is due, and found again. Undefined if the user rejects it. */
async function clear(run: RunContext, intent: Intent): Promise<Cleared | undefined> {
  const { gate, supervisor } = run.ports;
  const { step, chosenOn, expect, isWritten } = intent;
  const points = await ground(run, step, chosenOn);
  const hold = run.nextHoldReason ?? intent.hold;
  let proposal = await gate.propose(
    { captureId: chosenOn.id, step, points, hold, isWritten, ...intent.form },
    run.signal,
  );
  const description = describeStep(step, proposal.node, proposal);
  run.updateTurn({ step, description, proposal, expect });
  if (!intent.mayRepeat) run.repeats.check(chosenOn, proposal.action);

  for (;;) {
    run.enter('review');
    const review = await run.waitForUser(() => supervisor.review(proposal, description, run.signal));
    switch (review.kind) {
      case 'unattended':
        throw new TapscopeError(
          'needs-approval',
          `${description} needs approval. ${proposal.approvalDue ?? ''}`.trim(),
        );
      case 'replace':
        return clear(run, {
          ...intent,
          form: undefined,
          isWritten: undefined,
          step: review.step,
          chosenOn: review.chosenOn,
          // An id in a check belongs to the earlier capture.
          expect: review.isSame ? expect.filter((check) => !namesNodeOf(check, chosenOn)) : [],
          hold: review.isSame ? intent.hold : 'You picked this target.',
        });
      case 'reject': {
        const { hint } = review;
        const note = hint ? `The user said: ${excerpt(hint, 1000)}` : 'The user refused it. Try another way.';
        return void run.updateTurn({ status: 'rejected', note, hint });
      }
      case 'approve':
        await gate.approve(proposal.ticket);
        run.updateTurn({ approved: true });
        run.nextHoldReason = 'The screen changed under the step that you approved.';
        break;
      case 'pass':
    }
    run.enter('execute');
    const fresh = await gate.recheck(proposal.ticket, { screenshot: needsScreenshots(intent) }, run.signal);
    proposal = fresh.proposal;
    if (!fresh.isHeldAgain) return { ...intent, proposal, before: await run.moment(fresh.before, expect) };
  }
}

async function sendAndVerify(run: RunContext, cleared: Cleared): Promise<Observation> {
  const { proposal, before, expect, chosenOn } = cleared;
  const sent = await send(run, proposal);
  const isRefused = sent.code !== undefined && sent.code !== 'fate-unknown';
  run.nextHoldReason = undefined;
  run.latest = undefined;
  run.countStep();
  run.updateTurn({ status: 'taken', proposal, ...sent });
  // Noted before the next read, which may fail: an action that may have happened must not be sent again.
  const attempt = run.repeats.record(before.capture, proposal.action);

  run.enter('verify');
  const look = (fresh: boolean): Promise<Observation> =>
    run.ports.gate.observe({ screenshot: needsScreenshots(cleared), fresh }, run.signal);
  const verifyOn = async (capture: Observation): Promise<Verification> => {
    const how = {
      before,
      after: await run.moment(capture, expect),
      chosenOn: semanticOf(chosenOn),
      vision: run.vision,
    };
    return cleared.verify?.(proposal, how) ?? verifyStep(proposal, expect, how, run.signal);
  };
  let after = await look(false);
  let { verdict, changes } = await verifyOn(after);
  if (verdict.kind === 'failed' && !isRefused) {
    // An app that waits for its server looks calm meanwhile, so a failure gets a second look.
    const later = await look(true);
    if (!sameScreen(after, later)) ({ verdict, changes } = await verifyOn((after = later)));
  }
  if (isRefused && !verdict.crash) verdict = { ...verdict, kind: 'failed', why: 'The phone refused it.' };
  run.updateTurn({ changes, verdict });

  attempt.hadEffect = verdict.kind === 'verified' || changes.length > 0;
  if (verdict.kind === 'failed' || !attempt.hadEffect) run.count('retries');
  else run.use({ retries: 0 });
  run.hasUnsavedEdit = leavesUnsavedEdit(run.hasUnsavedEdit, proposal, semanticOf(after));
  run.history.add({
    number: run.turn!.number,
    before: before.capture,
    after,
    verdict: verdict.kind,
    isScroll: 'region' in proposal.action || 'from' in proposal.action,
  });
  run.typedWords.note(proposal, before.capture, after, pressesSave(proposal));
  return (run.latest = after);
}

/** A button on a map, such as its Layers, may change only the picture. */
function needsScreenshots({ step, expect, chosenOn }: Intent): boolean {
  const isTapOnCanvas = step.type.startsWith('tap') && expect.length === 0 && semanticOf(chosenOn).canvas;
  return actsOnPicture(step) || isTapOnCanvas || expect.some(isVisual);
}

function namesNodeOf(check: Check, capture: Observation): boolean {
  const name = 'control' in check ? check.control : 'pixels' in check && check.pixels;
  return semanticOf(capture).nodes.some(({ id }) => id === name);
}

async function send(
  run: RunContext,
  { ticket }: Proposal,
): Promise<Pick<Turn, 'note' | 'code' | 'read' | 'stoppedApp'>> {
  run.signal.throwIfAborted();
  try {
    return await run.ports.gate.send(ticket, run.signal);
  } catch (error) {
    const { code, message } = failureOf(error);
    if (run.signal.aborted || code === 'closed' || code === 'taken-over')
      run.updateTurn({ note: 'Stopped while it was being sent, so it may have reached the phone.', isInDoubt: true });
    if (run.signal.aborted || OBSTACLES.includes(code)) throw error;
    return { note: message, code };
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
