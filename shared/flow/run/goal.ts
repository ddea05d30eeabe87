// Handing part of a flow's run to a model. Its steps join the run's turns, and pass the usual approvals.
import type { Decider } from '../../agent/ports';
import { MAX_CRITERIA, type Source } from '../../agent/proof';
import { runAgent } from '../../agent/run';
import type { RunEvent, RunResult } from '../../agent/run-state';
import { describeCrash } from '../../device/crash';
import { TapscopeError } from '../../errors';
import { controlOf } from '../describe';
import type { FlowCheck, FlowStepOf } from '../flow';
import { isScreenCheck } from './checks';
import { asAgentCheck } from './evaluate';
import { type FlowRun, StepFailed } from './flow-run';

/** Runs the agent's loop. The model starts with what is `given`, which by default is the run's turns so far. */
export async function delegate(
  run: FlowRun,
  goal: string,
  decider: Decider,
  given = run.context.state.turns.map((turn): RunEvent => ({ type: 'turn', turn })),
): Promise<RunResult> {
  const { context, ports, settings, signal } = run;
  const { turns, used } = context.state;
  const known = given.filter(({ type }) => type === 'turn');
  const offset = turns.length - known.length;
  const renumbered = <Cited extends Source>(sources: Cited[]): Cited[] =>
    sources.map((source) => ({ ...source, turn: source.turn && source.turn + offset }));
  const report = (event: RunEvent): void => {
    if (known.includes(event) || event.type === 'end') return;
    if (event.type === 'findings') return context.emit({ ...event, findings: renumbered(event.findings) });
    if (event.type !== 'turn') return context.emit(event);
    const { number, findings } = event.turn;
    const turn = { ...event.turn, number: number + offset, findings: findings && renumbered(findings) };
    context.emit({ type: 'turn', turn });
  };
  const { limits } = context.state;
  const finished = await runAgent(goal, settings.budgets, { ...ports, decider, given, report }, signal);
  const [steps, tokens] = [used.steps + finished.used.steps, used.tokens + finished.used.tokens];
  context.emit({ type: 'budgets', used: { ...used, steps, tokens }, limits });
  context.latest = undefined;
  return finished.result;
}

/** A goal's `expect` as the user's criteria, provided that the agent's checks can say all of it. */
function criteriaFrom(expect: FlowCheck[]): RunEvent[] {
  const isPlain = (check: FlowCheck): boolean =>
    'control' in check ? Object.keys(controlOf(check)).join() === 'label' : !('in' in check);
  const checks = expect.filter(isScreenCheck).flatMap((check) => (isPlain(check) && asAgentCheck(check)) || []);
  const isWhole = checks.length === expect.length && checks.length > 0 && checks.length <= MAX_CRITERIA;
  return isWhole ? [{ type: 'criteria', criteria: { checks, isQuestion: false, by: 'user' } }] : [];
}

/** Takes a `goal:` step, and returns the model's summary. */
export async function pursueGoal(run: FlowRun, { goal, expect = [] }: FlowStepOf<'goal'>): Promise<string> {
  const { model } = run.ports;
  if (!model) throw new TapscopeError('no-model', 'A goal needs a model. Choose one in Settings, or with --model.');
  const earlier = run.context.state.turns.length;
  const { outcome, reason } = await delegate(run, goal, model, criteriaFrom(expect));
  run.wasSent = true;
  // A model may well start the app again and go on, which must not hide the crash.
  const crash = run.context.state.turns.slice(earlier).find(({ verdict }) => verdict?.crash)?.verdict?.crash;
  if (crash && outcome !== 'stopped')
    throw new StepFailed({ kind: 'app', message: describeCrash(crash), capture: { ...(await run.look()), crash } });
  if (outcome === 'completed') return reason;
  const kind = outcome === 'needs_user' ? 'needs-user' : outcome === 'stopped' ? 'stopped' : 'step';
  throw new StepFailed({ kind, message: reason, code: outcome === 'blocked' ? 'blocked' : undefined });
}
