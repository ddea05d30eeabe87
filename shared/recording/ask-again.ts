import { DEFAULT_BUDGETS } from '../agent/policy/budgets';
import type { Decision } from '../agent/ports';
import type { Observation } from '../device/phones';
import type { Prompt, Usage } from '../model/messages';
import { buildPrompt } from '../agent/prompt/prompt';
import { replyOf } from '../agent/prompt/reply';
import { fromRepresentation, type Representation, withRepresentation } from '../agent/prompt/representation';
import { resolveStep } from '../agent/steps/resolve';
import { initialRunState, type Turn } from '../agent/run-state';
import { describeStep, isPhoneStep, type Step } from '../agent/steps/steps';
import type { Capture } from '../capture/capture';
import { messageOf, TapscopeError } from '../errors';
import { readExchange, readTurn, type Source, type WholeStep } from './source';

/** What a model would do at a recorded step. Nothing is sent to any phone. */
export interface SecondOpinion {
  description: string;
  reason?: string;
  /** Why the gate would refuse it. */
  fault?: string;
  /** Whether it is the recorded step, on the same target. */
  isSame: boolean;
  prompt: string;
  reply: string;
  usage?: Usage;
  decideMs: number;
}

/** The recorded prompt; or, for a step that has none, the one that a model would have been given. */
async function promptFor(source: Source, { entry }: WholeStep, capture: Observation, goal: string): Promise<Prompt> {
  const { steps } = source.recording;
  const stored = (await readExchange(source, entry))?.prompt;
  if (stored) {
    const { screenshot: png, size: display } = capture;
    return { ...stored, pictures: png ? stored.pictures.map(({ crop }) => ({ png, display, crop })) : [] };
  }
  const turns: Turn[] = [];
  for (const earlier of steps.slice(0, steps.indexOf(entry))) turns.push(await readTurn(source, earlier));
  return buildPrompt({ ...initialRunState(goal, DEFAULT_BUDGETS), turns }, capture, '', []);
}

/** A step in words, and what it amounts to however it was put. Throws where the gate would refuse it. */
function meaningOf(step: Step, capture: Capture): { description: string; gist: string } {
  if (!isPhoneStep(step) || step.type.startsWith('visual')) {
    const description = describeStep(step);
    return { description, gist: isPhoneStep(step) ? description : step.type };
  }
  const { action, node } = resolveStep(step, capture);
  const gist = node && 'point' in action ? { ...action, point: node.id } : action;
  return { description: describeStep(step, node), gist: JSON.stringify(gist).toLowerCase() };
}

export async function askAgain(
  source: Source,
  whole: WholeStep,
  representation: Representation,
  ask: (prompt: Prompt) => Promise<Decision>,
  /** For a step that has no recorded prompt. */
  goal = source.recording.manifest.goal || source.recording.manifest.title,
): Promise<SecondOpinion> {
  const { entry, turn, seen } = whole;
  if (!seen) throw new TapscopeError('left-out', "This step's screen was left out. Choose another step.");
  const screenshot = entry.seen?.picture ? await source.read(entry.seen.picture) : undefined;
  if (representation === 'vision' && !screenshot)
    throw new TapscopeError('left-out', 'No screenshot was kept for this step. Choose a representation without one.');
  const capture: Observation = {
    ...seen,
    id: '',
    reader: 'dump',
    settled: true,
    readAtMs: 0,
    monotonicMs: 0,
    screenshot,
  };
  const prompt = withRepresentation(await promptFor(source, whole, capture, goal), capture, representation);

  const askedAtMs = performance.now();
  const decision = await ask(prompt);
  const said = typeof decision.reply === 'string' ? decision.reply : JSON.stringify(decision.reply);
  const opinion: SecondOpinion = {
    description: 'A reply that could not be read',
    isSame: false,
    prompt: prompt.text,
    reply: said,
    usage: decision.usage,
    decideMs: performance.now() - askedAtMs,
  };
  let gist: string;
  try {
    const { step, reason } = replyOf(fromRepresentation(decision, capture, representation));
    Object.assign(opinion, { description: describeStep(step), reason });
    ({ description: opinion.description, gist } = meaningOf(step, capture));
  } catch (error) {
    return { ...opinion, fault: messageOf(error) };
  }
  try {
    return { ...opinion, isSame: turn.step !== undefined && meaningOf(turn.step, capture).gist === gist };
  } catch {
    // The recorded step was itself invalid, and this one is not.
    return opinion;
  }
}
