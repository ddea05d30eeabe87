import { findAgain } from '../target/find-unchanged';
import { failureOf, TapscopeError } from '../errors';
import { semanticOf } from '../semantic/semantic';
import { type Budgets, spentBudget } from './policy/budgets';
import { takeLocalStep } from './steps/local-step';
import { pictureOf } from './verify/evaluate';
import { noteFrom } from './prompt/memory';
import { takePhoneStep } from './steps/take-step';
import type { RunPorts } from './ports';
import type { Observation } from '../device/phones';
import type { Picture } from '../model/messages';
import { buildPrompt, needsPicture, whereaboutsOf } from './prompt/prompt';
import { type Reply, replyOf } from './prompt/reply';
import { BudgetSpent, RunContext } from './run-context';
import { isSettledTurn, type RunResult, type RunState } from './run-state';
import { describeStep, isPhoneStep } from './steps/steps';
import { shorten } from '../semantic/words';

export type FinishedRun = RunState & { result: RunResult };

const CHECKLIST_ITEMS = 12;

/** The loop: observe, process, decide, execute, verify. It never throws; aborting the signal ends it as `stopped`. */
export async function runAgent(
  goal: string,
  budgets: Budgets,
  ports: RunPorts,
  signal: AbortSignal,
): Promise<FinishedRun> {
  const run = new RunContext(goal, budgets, ports, signal);
  let result: RunResult | undefined;
  while (!result) result = await takeTurn(run).catch((error: unknown) => recover(run, error));
  if (run.turn?.status === 'proposed')
    run.updateTurn({ status: 'dropped', note: run.turn.note ?? 'The run ended first.' });
  run.use({});
  run.emit({ type: 'end', result });
  return { ...run.state, result };
}

async function takeTurn(run: RunContext): Promise<RunResult | undefined> {
  run.enter('observe');
  const spent = spentBudget(run.state.used, run.state.limits);
  if (spent) throw new BudgetSpent(spent, run.state.limits);
  const capture = await observe(run);

  run.enter('process');
  const prompt = buildPrompt(run.state, capture, await run.ports.memory(), picturesFor(run, capture));
  run.look = undefined;

  run.enter('decide');
  const { decider, clock } = run.ports;
  const askedAtMs = clock.nowMs();
  const decision = await (decider.kind !== 'model'
    ? run.waitForUser(() => decider.decide(prompt, run.signal, capture, run.turn))
    : run.inTime((signal) => decider.decide(prompt, signal, capture, run.turn)));
  run.signal.throwIfAborted();
  run.countTokens(decision.usage);
  const { decideMs = clock.nowMs() - askedAtMs } = decision;
  const turn = { number: run.state.turns.length + 1, decideMs, usage: decision.usage };
  run.emit({ type: 'turn', turn: { ...turn, status: 'proposed', description: 'A reply that could not be read' } });

  const reply = replyOf(decision);
  const { step } = reply;
  const reason = reply.reason && shorten(reply.reason, 1000);
  run.updateTurn({ step, description: describeStep(step), reason, expect: reply.expect, isDetour: decision.isDetour });
  keepNotes(run, reply, capture);

  if (decision.result) {
    run.updateTurn({ status: 'taken' });
    return decision.result;
  }
  const isLast = step.type === 'done' || step.type === 'blocked';
  if (!isLast && run.state.used.steps >= run.state.limits.steps) throw new BudgetSpent('steps', run.state.limits);
  const chosenOn = decision.chosenOn ?? capture;
  if (!isPhoneStep(step)) return takeLocalStep(run, step, chosenOn);
  const isVisual = step.type === 'visual_tap' || step.type === 'visual_drag';
  return takePhoneStep(run, {
    step,
    chosenOn: isVisual ? await run.ports.device.observe({ screenshot: true }, run.signal) : chosenOn,
    expect: reply.expect ?? [],
    hold: reply.hold ? `The ${decider.kind === 'replay' ? 'replay' : 'model'} asked for your approval.` : undefined,
  });
}

async function observe(run: RunContext): Promise<Observation> {
  const { device, decider } = run.ports;
  // The first picture is kept as the "before" of any visual evidence.
  const screenshot = !run.start || run.look !== undefined;
  let capture = run.latest ?? (await device.observe({ screenshot }, run.signal));
  if (decider.seesImages && !capture.screenshot && !screenshot && needsPicture(capture)) {
    capture = await device.observe({ screenshot: true }, run.signal);
  }
  run.start ??= await run.moment(capture, true);
  return (run.latest = capture);
}

function picturesFor({ look, ports }: RunContext, capture: Observation): Picture[] {
  if (capture.facts.isSecure) return [];
  if (!ports.decider.seesImages || !capture.screenshot || !(look || needsPicture(capture))) return [];
  const whole = pictureOf(capture);
  const node = look?.target && findAgain(semanticOf(look.on), look.target.id, semanticOf(capture));
  return node ? [whole, { ...whole, crop: node.bounds }] : [whole];
}

function keepNotes(run: RunContext, { checklist, remember }: Reply, capture: Observation): void {
  if (checklist) run.emit({ type: 'checklist', checklist: checklist.slice(0, CHECKLIST_ITEMS) });
  const note = remember && noteFrom(remember, whereaboutsOf(capture));
  if (note && !run.state.notes.some((other) => other.note === note.note)) run.emit({ type: 'note', note });
}

/** A fault of the decider's is told to it, and counted. Anything else blocks the run until the user says go on. */
async function recover(run: RunContext, error: unknown): Promise<RunResult | undefined> {
  const { code, message } = failureOf(error);
  if (run.turn?.status === 'taken' && !isSettledTurn(run.turn))
    run.updateTurn({
      verdict: { kind: 'uncertain', why: 'It was sent, and its effect was not checked.', results: [] },
    });
  const stopped = (): RunResult => {
    const { reason } = run.signal as { reason: unknown };
    return { outcome: 'stopped', reason: reason instanceof TapscopeError ? reason.message : 'Stopped by the user.' };
  };
  if (run.signal.aborted) return stopped();
  if (code === 'taken-over' || code === 'closed') return { outcome: 'stopped', reason: message };

  run.latest = undefined;
  const isInvalid = code === 'invalid-reply' || code === 'invalid-step';
  if (run.turn?.status === 'proposed') run.updateTurn({ status: isInvalid ? 'invalid' : 'dropped', note: message });
  if (isInvalid || code === 'changed') {
    run.count(isInvalid ? 'invalidReplies' : 'retries');
    return undefined;
  }

  const budget = error instanceof BudgetSpent ? error.budget : undefined;
  const last =
    budget === 'retries' || budget === 'invalidReplies' ? (run.turn?.verdict?.why ?? run.turn?.note) : undefined;
  const reason = last ? `${message} Last: ${last}` : message;
  try {
    run.enter('wait');
    const goesOn = await run.waitForUser(() => run.ports.supervisor.unblock({ reason, budget }, run.signal));
    if (!goesOn) return { outcome: 'blocked', reason };
  } catch {
    return stopped();
  }
  if (budget) run.extend(budget);
  return undefined;
}
