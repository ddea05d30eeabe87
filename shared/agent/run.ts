import { findAgain } from '../target/find-unchanged';
import { failureOf, TapscopeError } from '../errors';
import { semanticOf } from '../semantic/semantic';
import { type Budgets, spentBudget } from './policy/budgets';
import { takeCriteria } from './policy/criteria';
import { criteriaOn, metByUsersCriteria, withRemaining } from './steps/finish';
import { checkFindings } from './verify/findings';
import type { CheckResult } from './verify/verdict';
import { fillForm } from './steps/fill-form';
import { takeLocalStep } from './steps/local-step';
import { pictureOf } from './verify/evaluate';
import { noteFrom } from './prompt/memory';
import { routeNote } from './prompt/route';
import { takeStep } from './steps/take-step';
import type { Decision, RunPorts } from './ports';
import type { Observation } from '../device/phones';
import type { Picture, Prompt } from '../model/messages';
import { buildPrompt, needsPicture, whereaboutsOf } from './prompt/prompt';
import { type Reply, replyOf } from './prompt/reply';
import { BudgetSpent, RunContext } from './run-context';
import type { StoredPrompt } from '../recording/format';
import type { RunResult, RunState } from './run-state';
import { describeStep, isPhoneStep } from './steps/steps';
import { shorten } from '../semantic/words';

export type FinishedRun = RunState & { result: RunResult };

const CHECKLIST_ITEMS = 12;

type Loop = RunContext<RunPorts>;

/** The loop: observe, process, decide, execute, verify. It never throws; aborting the signal ends it as `stopped`. */
export async function runAgent(
  goal: string,
  budgets: Budgets,
  ports: RunPorts,
  signal: AbortSignal,
): Promise<FinishedRun> {
  const run = new RunContext(goal, budgets, ports, signal);
  ports.given?.forEach((event) => run.emit(event));
  let result: RunResult | undefined;
  while (!result) result = await takeTurn(run).catch((error: unknown) => recover(run, error));
  if (result.outcome === 'blocked') result = await withRemaining(run, result);
  if (result.outcome === 'completed') await offerRoute(run);
  run.end(result);
  return { ...run.state, result };
}

async function takeTurn(run: Loop): Promise<RunResult | undefined> {
  const { gate } = run.ports;
  run.enter('observe');
  const spent = spentBudget(run.state.used, run.state.limits);
  if (spent) throw new BudgetSpent(spent, run.state.limits);
  const capture = await observe(run);
  await run.takeNews();
  const criteria = await criteriaOn(run, capture);
  const met = run.turn
    ? undefined
    : metByUsersCriteria(run, criteria, 'Your criteria held already, so nothing was sent.');
  if (met) return met;
  const decision = await decide(run, capture, criteria);

  const reply = replyOf(decision);
  const { step, expect } = reply;
  const reason = reply.reason && shorten(reply.reason, 1000);
  run.updateTurn({ step, description: describeStep(step), reason, expect });
  keepNotes(run, reply, capture);
  if (await run.takeNews())
    return void run.updateTurn({ status: 'dropped', note: 'The user has added something since. Decide again.' });
  await takeCriteria(run, reply.criteria, capture);

  const isLast = step.type === 'done' || step.type === 'blocked';
  if (!isLast && run.state.used.steps >= run.state.limits.steps) throw new BudgetSpent('steps', run.state.limits);
  const chosenOn = decision.chosenOn ?? capture;
  if (!isPhoneStep(step)) return takeLocalStep(run, step, chosenOn);
  const hold = reply.hold ? 'The model asked for your approval.' : undefined;
  if (step.type === 'type' && reply.moreFields?.length) {
    await fillForm(run, { step, chosenOn, expect: expect ?? [], hold }, reply.moreFields);
    return undefined;
  }
  const isVisual = step.type === 'visual_tap' || step.type === 'visual_drag';
  const { after, error } = await takeStep(run, {
    step,
    chosenOn: isVisual ? await gate.observe({ screenshot: true }, run.signal) : chosenOn,
    expect: expect ?? [],
    hold,
  });
  if (error) return recover(run, error);
  if (after) await run.waitForUser(() => gate.waitToGoOn('after', run.signal));
  return undefined;
}

async function observe(run: Loop): Promise<Observation> {
  const { gate, decider } = run.ports;
  // The first picture, and the first sample of media, are kept as the "before" of any such evidence.
  const screenshot = !run.start || run.look !== undefined;
  let capture = run.latest ?? (await gate.observe({ screenshot }, run.signal));
  if (decider.seesImages && !capture.screenshot && !screenshot && needsPicture(capture)) {
    capture = await gate.observe({ screenshot: true }, run.signal);
  }
  run.start ??= await run.moment(capture, [{ media: 'playing' }]);
  return (run.latest = capture);
}

/** Asks the decider, and begins a turn for its decision. */
async function decide(run: Loop, capture: Observation, criteria: CheckResult[]): Promise<Decision> {
  const { gate, decider, clock, memory, decided } = run.ports;
  run.enter('process');
  const { seesImages, canPoint = seesImages } = decider;
  const { now, ...abilities } = await gate.abilities(run.signal);
  const offers = { seesImages, canPoint, ...abilities };
  const prompt = buildPrompt(run.state, capture, await memory(), picturesFor(run, capture), { offers, criteria, now });
  run.look = undefined;

  run.enter('decide');
  const askedAtMs = clock.nowMs();
  const ask = (signal: AbortSignal): Promise<Decision> => decider.decide(prompt, signal, capture, run.turn);
  const decision = await (decider.waitsForUser ? run.waitForUser(() => ask(run.signal)) : run.inTime(ask));
  run.signal.throwIfAborted();
  const { usage, verbatim } = decision;
  const { reply } = verbatim ?? decision;
  decided?.(
    { kind: decider.kind, name: decider.name },
    {
      prompt: storedPrompt(prompt),
      sent: verbatim && storedPrompt(verbatim.prompt),
      reply: typeof reply === 'string' ? reply : JSON.stringify(reply),
    },
  );
  run.countTokens(usage);
  run.beginTurn({ description: 'A reply that could not be read', decideMs: clock.nowMs() - askedAtMs, usage });
  return decision;
}

function storedPrompt({ system, text, pictures }: Prompt): StoredPrompt {
  return { system, text, pictures: pictures.map(({ crop }) => ({ crop })) };
}

function picturesFor({ look, ports }: Loop, capture: Observation): Picture[] {
  if (capture.facts.isSecure) return [];
  if (!ports.decider.seesImages || !capture.screenshot || !(look || needsPicture(capture))) return [];
  const whole = pictureOf(capture);
  const node = look?.target && findAgain(semanticOf(look.on), look.target.id, semanticOf(capture));
  return node ? [whole, { ...whole, crop: node.bounds }] : [whole];
}

function keepNotes(run: RunContext, { checklist, remember, findings: given }: Reply, capture: Observation): void {
  if (given?.length) {
    const findings = checkFindings(given, { capture, turns: run.state.turns, typedWords: run.typedWords });
    run.updateTurn({ findings });
    run.emit({ type: 'findings', findings });
  }
  if (checklist) run.emit({ type: 'checklist', checklist: checklist.slice(0, CHECKLIST_ITEMS) });
  const note = remember && noteFrom(remember, whereaboutsOf(capture));
  if (note && !run.state.notes.some((other) => other.note === note.note)) run.emit({ type: 'note', note });
}

async function offerRoute(run: Loop): Promise<void> {
  // A memory that cannot be read now must not undo a run that has completed.
  const note = routeNote(run.state, run.history.past, await run.ports.memory().catch(() => ''));
  if (note) run.emit({ type: 'note', note });
}

/** A fault of the decider's is told to it, and counted. Anything else blocks the run until the user says go on. */
async function recover(run: Loop, error: unknown): Promise<RunResult | undefined> {
  const { code, message } = failureOf(error);
  run.noteFailure(error);
  const stopped = (): RunResult => {
    const { reason } = run.signal as { reason: unknown };
    return { outcome: 'stopped', reason: reason instanceof TapscopeError ? reason.message : 'Stopped by the user.' };
  };
  if (run.signal.aborted) return stopped();
  if (code === 'taken-over' || code === 'closed') return { outcome: 'stopped', reason: message };
  if (code === 'needs-approval') return { outcome: 'needs_user', reason: message };

  const isInvalid = code === 'invalid-reply' || code === 'invalid-step';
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
