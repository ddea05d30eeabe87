// The engine that runs a flow. The window, `tapscope test`, MCP and replays all use it, through `over-api.ts`.
import type { FinishedRun } from '../agent/run';
import type { RunResult } from '../agent/run-state';
import { type ErrorCode, failureOf, TapscopeError } from '../errors';
import { count } from '../text/amounts';
import { describeFlowStep } from './describe';
import type { FlowPlan, PlannedStep } from './plan';
import type { FlowResult, FlowStepResult, StepFailure } from './result';
import { FlowRun, type RunSettings, StepFailed } from './run/flow-run';
import { delegate } from './run/goal';
import type { FlowPorts, RepairTools } from './run/ports';
import { takeFlowStep } from './run/step';
import { registerSecrets } from './run/values';
import { fill } from './variables';

export type { FlowOptions, FlowPorts, RepairTools } from './run/ports';

/** The run with its turns, as any other run ends, and what came of each step of the flow. */
export type PlayedFlow = FinishedRun & { flow: FlowResult };

type Ending = Pick<FlowStepResult, 'outcome' | 'note' | 'failure' | 'repair'>;

const KINDS: Partial<Record<ErrorCode, StepFailure['kind']>> = {
  'taken-over': 'stopped',
  closed: 'stopped',
  'needs-approval': 'needs-user',
  rejected: 'needs-user',
};

/** Runs a plan's steps in order, until one fails. It never throws, and aborting the signal ends it as `stopped`. */
export async function playFlow(
  plan: FlowPlan,
  ports: FlowPorts,
  settings: RunSettings,
  signal: AbortSignal,
): Promise<PlayedFlow> {
  const run = new FlowRun(plan, ports, settings, signal);
  const startMs = ports.clock.nowMs();
  const { from = 0, to = Infinity } = settings;
  const last = to + (plan.steps[to]?.step.type === 'include' ? plan.steps[to].span : 0);
  const steps: FlowStepResult[] = [];
  let failed: FlowStepResult | undefined;
  let skippedTo = -1;
  for (const [at, planned] of plan.steps.entries()) {
    if (at < from || at > last) continue;
    const { file, line, index, topIndex } = planned;
    const step = { file, line, index, topIndex, at, description: descriptionOf(planned) };
    let result: FlowStepResult = { ...step, outcome: failed ? 'not-run' : 'skipped', durationMs: 0, turns: [] };
    if (!failed && at > skippedTo) {
      ports.progress?.({ type: 'began', step });
      result = { ...step, ...(await timed(run, () => playStep(run, planned, step.description, at === from))) };
      if (result.outcome === 'skipped') skippedTo = at + planned.span;
      if (result.outcome === 'failed') failed = result;
    }
    steps.push(result);
    if (result.outcome !== 'not-run') ports.progress?.({ type: 'ended', step: result });
  }

  const result = failed ? await endAfter(run, failed) : (ports.conclude?.(undefined) ?? completed(steps));
  if (!failed && ports.closingStep && !signal.aborted) {
    run.beginTurn(ports.closingStep);
    run.context.updateTurn({ status: 'taken' });
  }
  run.context.end(result);
  const outcome = !failed ? 'passed' : failed.failure?.kind === 'stopped' ? 'stopped' : 'failed';
  const durationMs = ports.clock.nowMs() - startMs;
  return { ...run.context.state, result, flow: { file: plan.file, name: plan.name, outcome, durationMs, steps } };
}

/** What is typed is shown as the file has it, since any variable may turn out to be a password. */
function descriptionOf({ step, written }: PlannedStep): string {
  const shown = step.type === 'type' && written.type === 'type' ? { ...step, text: written.text } : step;
  return describeFlowStep(fill(shown, (name) => `\${${name}}`));
}

async function timed(
  { context, ports }: FlowRun,
  play: () => Promise<Ending>,
): Promise<Ending & Pick<FlowStepResult, 'durationMs' | 'turns'>> {
  const [startMs, earlier] = [ports.clock.nowMs(), context.state.turns.length];
  const ending = await play();
  const turns = context.state.turns.slice(earlier).map(({ number }) => number);
  return { ...ending, durationMs: ports.clock.nowMs() - startMs, turns };
}

async function playStep(run: FlowRun, planned: PlannedStep, description: string, isFirst: boolean): Promise<Ending> {
  const { context, ports, signal } = run;
  let failure: StepFailure;
  try {
    if (isFirst) await registerSecrets(run);
    else await context.waitForUser(() => ports.gate.waitToGoOn('after', signal));
    const manner = await ports.before?.(planned, toolsFor(run, planned));
    run.manner = { ...manner, isWritten: !run.settings.needsApproval };
    return await takeFlowStep(run, planned);
  } catch (error) {
    failure = noteFailure(run, error, description);
  }
  if (!ports.repair || (failure.kind !== 'target' && failure.kind !== 'check')) return { outcome: 'failed', failure };
  try {
    const step = await ports.repair(planned, failure, toolsFor(run, planned));
    signal.throwIfAborted();
    return step ? { outcome: 'passed', repair: { step, failure } } : { outcome: 'failed', failure };
  } catch (error) {
    return { outcome: 'failed', failure: noteFailure(run, error, description) };
  }
}

function toolsFor(run: FlowRun, planned: PlannedStep): RepairTools {
  return {
    signal: run.signal,
    look: () => run.look(),
    async attempt(step, manner = {}) {
      run.manner = manner;
      try {
        await takeFlowStep(run, { ...planned, step: { ...step, optional: undefined, when: undefined } });
        return undefined;
      } catch (error) {
        return noteFailure(run, error, descriptionOf({ ...planned, step }));
      }
    },
  };
}

/** An error as a step's failure. The run gets a turn for it, unless its last one already tells of it. */
function noteFailure(run: FlowRun, error: unknown, description: string): StepFailure {
  const { context, signal, wasSent } = run;
  const capture = context.latest;
  context.noteFailure(error);
  if (signal.aborted) {
    const { reason } = signal as { reason: unknown };
    return {
      kind: 'stopped',
      message: reason instanceof TapscopeError ? reason.message : 'Stopped by the user.',
      wasSent,
    };
  }
  if (!(error instanceof StepFailed)) {
    const { code, message } = failureOf(error);
    return { kind: KINDS[code] ?? 'step', code, message, wasSent, capture };
  }
  const { kind, message } = error.failure;
  const crash = error.failure.capture?.crash;
  if (kind === 'target' || kind === 'check' || (kind === 'app' && !context.turn?.verdict?.crash))
    run.noteLook(description, { kind: 'failed', why: message, results: [], crash });
  return { ...error.failure, wasSent };
}

function completed(steps: FlowStepResult[]): RunResult {
  const skipped = steps.filter(({ outcome }) => outcome === 'skipped').length;
  const passed = `${count(steps.length - skipped, 'step')} passed`;
  return { outcome: 'completed', reason: skipped > 0 ? `${passed}, and ${skipped} skipped.` : `${passed}.` };
}

async function endAfter(run: FlowRun, failed: FlowStepResult): Promise<RunResult> {
  const { context, ports, settings, signal } = run;
  const { kind, code, message } = failed.failure!;
  if (kind === 'stopped') return { outcome: 'stopped', reason: message };
  const reason = `Step ${failed.topIndex + 1}, ${failed.description}, failed. ${message}`;
  const ending = ports.conclude?.(failed) ?? { outcome: kind === 'needs-user' ? 'needs_user' : 'blocked', reason };
  // One who rejects a step is there to be asked, and may want another way.
  if ((kind === 'needs-user' && code !== 'rejected') || code === 'budget') return ending;
  const offer = async (): ReturnType<NonNullable<FlowPorts['handOver']>> => ports.handOver?.(failed, signal);
  const successor = await context.waitForUser(offer).catch(() => undefined);
  if (signal.aborted) return { outcome: 'stopped', reason };
  return successor ? delegate(run, settings.goal, successor) : ending;
}
