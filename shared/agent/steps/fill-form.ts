// Takes a reply that fills several fields, as one ordinary turn for each. What an approval covers is the gate's to say.
import type { Observation } from '../../device/phones';
import { hasCode } from '../../errors';
import { semanticOf } from '../../semantic/semantic';
import { describeSpent, spentBudget } from '../policy/budgets';
import type { RunPorts } from '../ports';
import type { RunContext } from '../run-context';
import type { Turn } from '../run-state';
import { withLabel } from '../verify/evaluate';
import { type Field, findField, type Form, showsKeyboard, typingOf } from './form';
import { findTarget } from './resolve';
import { describeStep, type PhoneStep, type Step, type StepOf } from './steps';
import { type Intent, type StepOutcome, takeStep } from './take-step';
import { describeNode } from './wording';

type Loop = RunContext<RunPorts>;

/**
 * `first` is the first field's step, whose turn has begun. Its checks are kept for the last field. Where the form is
 * left unfinished, one more turn says which fields were filled. Throws what cut a step short.
 */
export async function fillForm(run: Loop, first: Intent & { step: StepOf<'type'> }, more: Field[]): Promise<void> {
  const screen = semanticOf(first.chosenOn);
  const fields = [first.step, ...more].map(({ target, text }) => ({ node: findTarget(first.chosenOn, target), text }));
  const form: Form = { capture: first.chosenOn, fields };
  const expect = first.expect.map((check) => withLabel(check, screen));
  const since = run.state.turns.length;
  let filled = 0;
  try {
    let why = await take(run, { ...first, expect: [], form: { moreFields: more } });
    while (!why && ++filled < fields.length)
      why = await takeField(run, form, filled, filled === more.length ? expect : []);
    if (why) tellRest(run, form, filled, since, why);
  } catch (error) {
    run.noteFailure(error);
    const endsRun = run.signal.aborted || hasCode(error, 'needs-approval', 'taken-over', 'closed');
    const isRefused = filled === 0 && hasCode(error, 'invalid-step');
    if (!endsRun && !isRefused) tellRest(run, form, filled, since, 'A step could not be completed.');
    throw error;
  }
}

/** Returns why the form must stop here, if it must. */
async function takeField(run: Loop, form: Form, index: number, expect: Intent['expect']): Promise<string | undefined> {
  const { text } = form.fields[index]!;
  for (let hasPressedBack = false; ; hasPressedBack = true) {
    const { used, limits } = run.state;
    const spent = used.steps >= limits.steps ? 'steps' : spentBudget(used, limits);
    if (spent) return describeSpent(spent, limits);
    const chosenOn = run.latest ?? (await run.ports.gate.observe({ screenshot: false }, run.signal));
    if (await run.takeNews()) return 'The user has added something since.';
    const found = findField(form, index, chosenOn);
    if (typeof found !== 'string') {
      const step = typingOf({ target: { id: found.id, label: found.label }, text });
      return takeFurther(run, step, `Field ${index + 1} of ${form.fields.length} of the form.`, chosenOn, expect);
    }
    if (hasPressedBack || !mayHideField(form, chosenOn)) return `The screen changed: ${found}`;
    const why = await takeFurther(
      run,
      { type: 'key', key: 'back' },
      'The keyboard hides the next field.',
      chosenOn,
      [],
    );
    if (why) return why;
  }
}

function mayHideField({ capture }: Form, now: Observation): boolean {
  const [was, is] = [semanticOf(capture), semanticOf(now)];
  return (
    showsKeyboard(now) &&
    was.app === is.app &&
    was.dialog === is.dialog &&
    capture.facts.activity === now.facts.activity
  );
}

function takeFurther(
  run: Loop,
  step: PhoneStep,
  reason: string,
  chosenOn: Observation,
  expect: Intent['expect'],
): Promise<string | undefined> {
  beginTurn(run, step, { reason });
  return take(run, { step, chosenOn, expect, form: { continuesForm: true } });
}

async function take(run: Loop, intent: Intent): Promise<string | undefined> {
  const outcome = await takeStep(run, intent);
  if (outcome.error) throw outcome.error as Error;
  if (outcome.after) await run.waitForUser(() => run.ports.gate.waitToGoOn('after', run.signal));
  return surpriseIn(outcome, intent.step);
}

function surpriseIn({ turn: { status, step, verdict } }: StepOutcome, asked: PhoneStep): string | undefined {
  if (status === 'rejected') return 'The user rejected it.';
  if (step !== asked) return 'The user picked another target.';
  // A field that held its text already is no proof of the typing, and no surprise either.
  const holds = verdict?.kind !== 'failed' && verdict?.results.every((result) => result.holds);
  return holds ? undefined : 'The last step was not verified.';
}

function beginTurn(run: Loop, step: Step, more: Partial<Turn>): void {
  const { kind, name } = run.ports.decider;
  run.ports.decided?.({ kind, name });
  run.beginTurn({ step, description: describeStep(step), decideMs: 0, ...more });
}

/** `since` is the number of the form's first turn. */
function tellRest(run: Loop, { fields }: Form, filled: number, since: number, why: string): void {
  const isSent = ({ step, status }: Turn): boolean => step?.type === 'type' && status === 'taken';
  const sent = run.state.turns.slice(since - 1).filter(isSent).length;
  const names = fields.map(({ node }) => describeNode(node));
  const parts = {
    Filled: names.slice(0, filled),
    'Typed, but to be checked': names.slice(filled, sent),
    'Not filled': names.slice(sent),
  };
  const told = Object.entries(parts).flatMap(([what, some]) => (some.length > 0 ? `${what}: ${some.join(', ')}.` : []));
  const { node, text } = fields[filled]!;
  beginTurn(run, typingOf({ target: { id: node.id, label: node.label }, text }), { description: 'Finish the form' });
  run.updateTurn({ status: 'dropped', note: [...told, why].join(' ') });
}
