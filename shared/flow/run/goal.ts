// Handing part of a flow's run to a model. Its steps join the run's turns, and pass the usual approvals.
import type { Decider } from '../../agent/ports';
import type { Source } from '../../agent/proof';
import { runAgent } from '../../agent/run';
import type { RunEvent, RunResult } from '../../agent/run-state';
import { TapscopeError } from '../../errors';
import { type FlowRun, StepFailed } from './flow-run';

/** Runs the agent's loop. With `knowsHistory` the model is told of the run's steps so far. */
export async function delegate(run: FlowRun, goal: string, decider: Decider, knowsHistory = false): Promise<RunResult> {
  const { context, ports, settings, signal } = run;
  const { turns, used } = context.state;
  const given = knowsHistory ? turns.map((turn): RunEvent => ({ type: 'turn', turn })) : [];
  const offset = turns.length - given.length;
  const renumbered = <Cited extends Source>(sources: Cited[]): Cited[] =>
    sources.map((source) => ({ ...source, turn: source.turn && source.turn + offset }));
  const report = (event: RunEvent): void => {
    if (given.includes(event) || event.type === 'end') return;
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

/** Takes a `goal:` step, and returns the model's summary. */
export async function pursueGoal(run: FlowRun, goal: string): Promise<string> {
  const { model } = run.ports;
  if (!model) throw new TapscopeError('no-model', 'A goal needs a model. Choose one in Settings, or with --model.');
  const { outcome, reason } = await delegate(run, goal, model);
  run.wasSent = true;
  if (outcome === 'completed') return reason;
  const kind = outcome === 'needs_user' ? 'needs-user' : outcome === 'stopped' ? 'stopped' : 'step';
  throw new StepFailed({ kind, message: reason, code: outcome === 'blocked' ? 'blocked' : undefined });
}
