// One step of a flow, of any kind.
import type { Observation } from '../../device/phones';
import { semanticOf } from '../../semantic/semantic';
import { excerpt } from '../../semantic/words';
import { hasWords } from '../../target/find-as-written';
import { describeFlowCheck } from '../describe';
import type { FlowCheck, FlowStep, FlowStepOf } from '../flow';
import type { PlannedStep } from '../plan';
import type { FlowStepResult } from '../result';
import { awaitChecks, confirmChecks, isScreenCheck } from './checks';
import { type FlowRun, StepFailed } from './flow-run';
import { pursueGoal } from './goal';
import { textsOf } from './items';
import { closeKeyboard, type Patience, seek, type Sighting } from './seek';
import { sendStep } from './send';
import { checkSnapshot } from './snapshot';
import { findTarget, TargetAbsent, whyAbsent } from './target';
import { ask, fillStep } from './values';

/** How long to wait for something that may never come, unless the step has a `timeout` of its own. */
const GLANCE_SECONDS = 2;

type Taken = Pick<FlowStepResult, 'note'> & { outcome: 'passed' | 'skipped' };

/** Throws unless the step passes or is skipped. */
export async function takeFlowStep(run: FlowRun, planned: PlannedStep): Promise<Taken> {
  const full: Patience = { seconds: planned.step.timeout ?? planned.timeoutSeconds, searches: true };
  const glance: Patience = { seconds: planned.step.timeout ?? Math.min(full.seconds, GLANCE_SECONDS), searches: false };
  const holdAtAGlance = (checks: FlowCheck[]): Promise<unknown> =>
    awaitChecks(run, checks.filter(isScreenCheck), glance);
  const isUnmet = (error: unknown): error is StepFailed & { failure: { check: FlowCheck } } =>
    error instanceof StepFailed && error.failure.kind === 'check';
  run.wasSent = false;

  // The conditions come first, so that a step that is skipped asks for no secret.
  const { when = [], optional } = planned.step;
  const conditions = optional && planned.step.type === 'check' ? [...when, ...planned.step.checks] : when;
  try {
    if (conditions.length > 0) await holdAtAGlance((await fillStep(run, { type: 'check', checks: conditions })).checks);
  } catch (error) {
    if (!isUnmet(error)) throw error;
    return { outcome: 'skipped', note: `It is not so that ${describeFlowCheck(error.failure.check)}.` };
  }

  const step = await fillStep(run, planned.step);
  try {
    const notes = [await carryOut(run, step, planned, optional ? glance : full, full)];
    for (const check of [...(step.type === 'check' ? step.checks : []), ...(step.expect ?? [])])
      if (!isScreenCheck(check)) notes.push(await checkSnapshot(run, check, planned.file, full));
    return { outcome: 'passed', note: notes.filter(Boolean).join(' ') || undefined };
  } catch (error) {
    if (!optional || !(error instanceof TargetAbsent)) throw error;
    return { outcome: 'skipped', note: 'Its target did not show.' };
  }
}

async function carryOut(
  run: FlowRun,
  step: FlowStep,
  { file }: PlannedStep,
  finding: Patience,
  checking: Patience,
): Promise<string | undefined> {
  const { context, ports, signal } = run;
  let note: string | undefined;
  // The gate keeps the other steps back while the run is paused.
  if (['check', 'wait', 'query'].includes(step.type))
    await context.waitForUser(() => ports.gate.waitToGoOn('before', signal));
  switch (step.type) {
    case 'include':
      break;
    case 'check':
      await confirmChecks(run, step.checks.filter(isScreenCheck), checking);
      break;
    case 'goal':
      note = await pursueGoal(run, step);
      break;
    case 'scroll_to':
      await scrollTo(run, step, finding);
      break;
    case 'hide':
      await closeKeyboard(run);
      break;
    case 'ask':
      run.values.set(step.save, await ask(run, { type: 'ask', question: step.question, secret: step.secret }));
      break;
    case 'wait':
      run.beginTurn({ type: 'wait', seconds: step.seconds });
      context.enter('execute');
      await ports.clock.sleep(step.seconds * 1000, signal);
      context.latest = undefined;
      context.updateTurn({ status: 'taken' });
      break;
    case 'query': {
      const query = { type: 'query', fact: step.fact, text: step.text } as const;
      run.beginTurn(query);
      note = await ports.gate.query(query, signal);
      context.updateTurn({ status: 'taken', note });
      if (step.save) run.values.set(step.save, note);
      break;
    }
    case 'install':
      return sendStep(run, { ...step, path: run.plan.files?.beside(file, step.path) ?? step.path }, finding, checking);
    default:
      return sendStep(run, step, finding, checking);
  }
  await confirmChecks(run, (step.expect ?? []).filter(isScreenCheck), checking);
  return note;
}

async function scrollTo(run: FlowRun, step: FlowStepOf<'scroll_to'>, patience: Patience): Promise<void> {
  const { text, direction } = step;
  const list = step.list && (await findTarget(run, step.list, 'list', patience)).node;
  const probe = (view: Observation): Sighting =>
    textsOf(semanticOf(view).nodes).some((shown) => hasWords(shown, text)) ? 'found' : 'absent';
  const what = excerpt(text);
  const quest = { ...patience, searches: true, what, texts: [text], direction, list, probe };
  const { isFound, capture, views } = await seek(run, quest);
  if (isFound) return;
  const { why, ...evidence } = whyAbsent({ label: text }, capture, views);
  throw new TargetAbsent({ kind: 'target', code: 'not-found', message: `${what} was not found. ${why}`, ...evidence });
}
