import { DEFAULT_BUDGETS } from '../agent/policy/budgets';
import type { VisionPort } from '../agent/ports';
import type { Observation } from '../device/phones';
import { pictureOf } from '../agent/verify/evaluate';
import { buildPrompt } from '../agent/prompt/prompt';
import { replyOf } from '../agent/prompt/reply';
import type { Representation } from '../agent/prompt/representation';
import { resolveStep } from '../agent/steps/resolve';
import { initialRunState } from '../agent/run-state';
import { describeStep, type Step } from '../agent/steps/steps';
import { describeNode, hasPhrase } from '../agent/steps/wording';
import { failureOf, TapscopeError, hasCode } from '../errors';
import { centreOf, containsPoint, type Point } from '../geometry';
import { semanticOf } from '../semantic/semantic';
import { excerpt } from '../semantic/words';
import { type AgentUnderTest, MeteredAgent } from './meter';
import type { TrialResult } from './results';
import type { PickTarget } from './targets';

export function goalOf({ name }: PickTarget): string {
  return `Tap ${name}`;
}

/** Asks for one step with the agent's own prompt, and sees where its tap would land. */
export async function pickTarget(
  target: PickTarget,
  capture: Observation,
  representation: Representation,
  agent: AgentUnderTest,
  signal: AbortSignal,
): Promise<TrialResult> {
  const meter = new MeteredAgent(agent);
  const found = (outcome: TrialResult['outcome'], detail: string): TrialResult => ({
    success: outcome === 'hit',
    outcome,
    detail,
    ...meter.reading(),
  });
  // The model is not asked, since a lucky guess would hide the gap.
  const gap = gapIn(representation, capture, target);
  if (gap) return found('missing', gap);
  try {
    const prompt = buildPrompt(initialRunState(goalOf(target), DEFAULT_BUDGETS), capture, '', []);
    const { step } = replyOf(await meter.decider.decide(prompt, signal, capture));
    const { point, what } = await landingOf(step, capture, meter.vision, signal);
    return found(containsPoint(target.bounds, point) ? 'hit' : 'wrong', `Picked ${what} at ${point.join(', ')}.`);
  } catch (error) {
    const { code, message } = failureOf(error);
    if (code === 'model-context') return found('too-long', message);
    if (hasCode(error, 'invalid-reply', 'invalid-step', 'model-timeout', 'model-refused'))
      return found('invalid', message);
    throw error;
  }
}

function gapIn(
  representation: Representation,
  capture: Observation,
  { bounds, needs }: PickTarget,
): string | undefined {
  // A picture may show what no text does, and any place on it can be named.
  if (representation === 'vision') return undefined;
  const screen = semanticOf(capture);
  const shown =
    representation === 'raw' ? capture.nodes.flatMap(({ attributes }) => Object.values(attributes)) : [screen.text];
  const lacking = needs.find((need) => !shown.some((text) => hasPhrase(text, need)));
  if (lacking) return `${excerpt(lacking)} is not in it.`;
  const places = screen.nodes.filter(({ actions }) => actions.includes('tap')).map(({ tap }) => tap);
  if (representation === 'raw') places.push(...capture.nodes.map((node) => centreOf(node.bounds)));
  return places.some((place) => containsPoint(bounds, place)) ? undefined : 'Nothing in it leads a tap to the target.';
}

async function landingOf(
  step: Step,
  capture: Observation,
  vision: VisionPort,
  signal: AbortSignal,
): Promise<{ point: Point; what: string }> {
  const refuse = (why: string): TapscopeError => new TapscopeError('invalid-step', why);
  let points: Point[] = [];
  if (step.type === 'visual_tap' && capture.screenshot) {
    ({ points } = await vision.locate(pictureOf(capture), step.target, signal));
    if (points.length !== 1) throw refuse(`${points.length} places match ${excerpt(step.target)}.`);
  } else if (step.type !== 'tap' && step.type !== 'tap_at') throw refuse(`Not a tap: ${describeStep(step)}.`);
  // The id alone decides, as it does under raw.
  const bare = step.type === 'tap' ? { ...step, target: { id: step.target.id } } : step;
  const { action, node } = resolveStep(bare, capture, points);
  if (!('point' in action)) throw refuse(`Not a tap: ${describeStep(step)}.`);
  return { point: action.point, what: node ? describeNode(node) : 'no control' };
}
