import { noteBesideVerdict } from '../../shared/agent/run-state';
import { resolveAgain } from '../../shared/agent/steps/recheck';
import { resolveStep } from '../../shared/agent/steps/resolve';
import { type PhoneStep, type Target, targetOf } from '../../shared/agent/steps/steps';
import { describeDiff } from '../../shared/diff/describe';
import { isLive, withoutLive } from '../../shared/diff/live';
import { failureOf, TapscopeError, type ErrorCode } from '../../shared/errors';
import { excerpt } from '../../shared/semantic/words';
import { printableJson } from '../../shared/text/json';
import { type Caller, type ClientStep, rejection } from './client-run';
import { screenText } from './screen-text';
import { changesBetween, idOf, type Screens, type Shown, withNames } from './screens';
import type { Session } from './session';
import { type Answer, FailureOnScreen } from './tool';

/** What a tool makes its step from. */
export interface Aim {
  /** The phone now. */
  now: Shown;
  /** The control that one of the client's ids stands for. Throws unless it is still on the screen. */
  target(id: string): Target;
}

/** The screen that follows them says the rest. */
const CHANGES_LISTED = 10;

/** Takes one step for the client, and answers with what it changed. `expect` is a text that should then show. */
export async function act(
  session: Session,
  caller: Caller,
  makeStep: (aim: Aim) => PhoneStep,
  expect?: string,
): Promise<Answer> {
  const { screens } = session;
  const seen = screens.last;
  try {
    const answer = await session.drive(caller, async (run) => {
      let now!: Shown;
      const taken = await run.take(caller, async (fresh) => {
        now = screens.show(fresh);
        try {
          // A server's first ids are the capture's own. The shell's mean nothing until a command has printed them.
          const known = caller.isShell ? seen : now;
          const step = makeStep({ now, target: (id) => targetFor(id, now, known, screens) });
          if (seen) await requireAsSeen(step, seen, now);
          return { step, expect: expect ? [{ appears: expect }] : [] };
        } catch (error) {
          const { code, message } = failureOf(error);
          throw code === 'bad-input' ? error : new FailureOnScreen(code, message + nextMoveFor(code), screenText(now));
        }
      });
      return { text: answerFor(taken, now, screens), hasFailed: shownVerdict(taken)?.kind === 'failed' };
    });
    caller.signal.throwIfAborted();
    return answer;
  } catch (error) {
    // No screen has reached the client, so its ids still mean what they did.
    if (caller.signal.aborted || !(error instanceof FailureOnScreen)) screens.last = seen;
    throw error;
  }
}

function targetFor(name: string, now: Shown, known: Shown | undefined, screens: Screens): Target {
  const id = known && idOf(name, known) && idOf(name, now);
  if (id) return { id, label: now.screen.nodes.find((node) => node.id === name)?.label };
  const nextMove = 'Nothing was sent. Use an id from the screen as it is now.';
  throw known && screens.wasGiven(name)
    ? new TapscopeError('stale-id', `${name} belongs to an earlier screen. ${nextMove}`)
    : new TapscopeError('unknown-id', `No screen has shown ${excerpt(name, 40)}. ${nextMove}`);
}

/** The gate guards a step from now on. This applies its test to the time since the client last saw the screen. */
async function requireAsSeen(step: PhoneStep, seen: Shown, now: Shown): Promise<void> {
  const target = targetOf(step);
  const id = target && idOf(now.names.get(target.id), seen);
  if (!id) return;
  const { capture } = seen;
  const to = step.type === 'drag' && step.to && { to: { id: idOf(now.names.get(step.to.id), seen) ?? '' } };
  const meant = { ...step, target: { id }, ...to } as PhoneStep;
  let resolved;
  try {
    resolved = resolveStep(meant, capture);
  } catch {
    // It did not fit then. Whether it does now is for the gate to say.
    return;
  }
  const { assessRisk } = await import('../../shared/agent/policy/risk/risk');
  resolveAgain({ ...resolved, step: meant, capture, risk: assessRisk(meant, resolved, capture) }, now.capture);
}

function nextMoveFor(code: ErrorCode): string {
  return code === 'changed' ? ' Call again if it still fits the screen.' : '';
}

/** A step with no check has no verdict for a client, unless the app crashed: pressing Home at home is no failure. */
function shownVerdict({ turn: { verdict } }: ClientStep): ClientStep['turn']['verdict'] {
  return verdict && (verdict.results.length > 0 || verdict.crash) ? verdict : undefined;
}

function answerFor(taken: ClientStep, before: Shown, screens: Screens): string {
  const { description, status, note = '', code, hint, isInDoubt, step, read } = taken.turn;
  const unsent = isInDoubt ? 'May have been sent, so look before you repeat it' : 'Not sent';
  if (!taken.after) {
    const { code, message } = taken.ending;
    if (status === 'taken') throw new TapscopeError(code, `Sent: ${description}. Then the run ended. ${message}`);
    throw new TapscopeError(code, `${unsent}: ${code === 'needs-approval' ? '' : `${description}. `}${message}`);
  }
  const after = screens.show(taken.after);
  const fail = (why: ErrorCode, message: string): TapscopeError => new FailureOnScreen(why, message, screenText(after));
  if (status === 'rejected') throw fail('rejected', `Not sent: ${description}. ${rejection(hint)}`);
  if (code && status !== 'taken')
    throw fail(code, `${unsent}: ${description}. ${withNames(note, before.names)}${nextMoveFor(code)}`);
  if (code) {
    const isLaunch = step?.type === 'launch_app' && code === 'not-found';
    throw fail(code, `${description}: ${note}${isLaunch ? ' status lists them, with "apps".' : ''}`);
  }

  const changes = describeDiff(withoutLive(changesBetween(before, after), before.capture, after.capture));
  const isSame = changes.length === 0 && before.screen.text === after.screen.text && !after.capture.readFailure;
  const isOnlyLive = changes.length === 0 && after.capture.live?.some(isLive);
  const more = changes.length - CHANGES_LISTED;
  const verdict = shownVerdict(taken);
  return [
    [`Sent: ${description}`, verdict && `${verdict.kind}: ${verdict.why}`, noteBesideVerdict({ note, verdict })],
    ...(verdict?.crash ? [['Its trace, as a JSON string:', printableJson(verdict.crash.trace)]] : []),
    ...(read ? [['Text read, as a JSON string:', printableJson(read.text)]] : []),
    isSame
      ? ['Nothing changed in the text of the screen.']
      : isOnlyLive
        ? ['Nothing changed but text that changes by itself.']
        : ['Changes:', ...changes.slice(0, CHANGES_LISTED), more > 0 && `and ${more} more`],
    ['Screen now:', screenText(after), !after.capture.settled && '(It was still changing when it was read.)'],
  ]
    .map((lines) => lines.filter(Boolean).join('\n'))
    .join('\n\n');
}
