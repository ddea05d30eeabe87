// A compiled flow, with what its recording adds for other tools: the raw node behind each selector, and the display.
import type { Capture } from '../../capture/capture';
import type { PhoneAction } from '../../device/actions';
import { type Surface, surfaceOf } from '../../device/finger';
import { type CompiledFlow, compileTest, describeLeftOut } from '../../flow/compile/compile';
import { selectorIn } from '../../flow/compile/leave-out';
import { targetIn } from '../../flow/compile/recorded-step';
import type { FlowStep } from '../../flow/flow';
import { fill } from '../../flow/variables';
import { markFor } from '../../flow/withheld';
import { type Bounds, boundsOf, containsPoint, heightOf, type Point, widthOf } from '../../geometry';
import type { SemanticNode } from '../../semantic/screen';
import { appOf, semanticOf } from '../../semantic/semantic';
import { findAsWritten } from '../../target/find-as-written';
import type { WrittenSelector } from '../../target/selector';
import type { Source, WholeStep } from '../source';
import { type Assertion, assertionFor, type Element, ownAssertions, stateOf } from './assertions';
import type { TestJob } from './job';

/** A control that its recorded screen does not show whole, or whose screen was left out, has only its name. */
export type Target = Element | Pick<WrittenSelector, 'label' | 'id'>;

export interface TestStep {
  /** Of the recorded step that it was made from or for. */
  number: number;
  /** Its texts are plain, with a mark for each variable as the recorded screens have. */
  step: FlowStep;
  /** What the phone was sent then. */
  sent?: PhoneAction;
  /** Absent too where nothing that a tool knows would single it out. */
  target?: Target;
  destination?: Target;
  /** The box of what the step acted on, or else of the display. */
  bounds: Bounds;
  /** Which way to scroll for the target, or for what a `check` looks for, where it may be out of sight. */
  seek?: { direction: 'up' | 'down'; recordedScrolls: number };
  /** The state that a switch is tapped in. One that is set already is left alone. */
  onlyIf?: Assertion;
  surface: Surface;
  assertions: Assertion[];
}

export interface TestPlan {
  title: string;
  app: string;
  steps: TestStep[];
  /** Sentences on the recorded steps that the flow does without. */
  leftOut: string[];
}

export async function planTest(source: Source, job: TestJob): Promise<TestPlan> {
  const compiled = await compileTest(source, job);
  const steps = compiled.flow.steps.map((step, at) => testStepOf(fill(step, markFor), at, compiled));
  const [app = ''] = steps.flatMap(({ assertions }) => assertions.flatMap((it) => (it.kind === 'app' ? it.app : [])));
  const first = compiled.origins[0]?.before;
  const title = compiled.flow.name ?? 'A recording';
  return { title, app: app || (first ? appOf(first) : ''), steps, leftOut: describeLeftOut(compiled) };
}

function testStepOf(step: FlowStep, at: number, compiled: CompiledFlow): TestStep {
  const origin = compiled.origins[at]!;
  const { entry, turn, seen, before = seen, after } = origin;
  const selector = selectorIn(step) ?? ('list' in step ? step.list : undefined);
  const node = nodeFor(selector, before);
  const surface = surfaceOf(turn.proposal?.display ?? before?.size ?? { width: 1, height: 1 }, before?.facts);
  const checks = step.type === 'check' ? step.checks : (step.expect ?? []);
  const shown = step.type === 'check' ? before : after;
  const isToggle = step.type === 'set' && step.checked !== undefined;
  return {
    number: entry.number,
    step,
    sent: turn.proposal?.action,
    target: targetFor(selector, before, targetIn(origin)),
    destination: step.type === 'drag' ? targetFor(step.to, before) : undefined,
    bounds: targetIn(origin)?.bounds ?? boundsOf(surface.size),
    seek: 'list' in step ? undefined : seekingFor(node, at, compiled),
    onlyIf: isToggle && node && before ? stateOf({ checked: !step.checked }, node, before) : undefined,
    surface,
    assertions: [...ownAssertions(step, node, origin), ...checks.map((check) => assertionFor(check, before, shown))],
  };
}

function nodeFor(selector: WrittenSelector | undefined, capture: Capture | undefined): SemanticNode | undefined {
  return selector && capture && findAsWritten(selector, semanticOf(capture).nodes)[0];
}

/** The selector may have words that the edge of a list had cut off the `touched` node. */
function targetFor(selector?: WrittenSelector, capture?: Capture, touched?: SemanticNode): Target | undefined {
  if (!selector) return undefined;
  const { label, id, in: item, nth } = selector;
  const isPlain = (label || id) && !item && !nth;
  const raw = (nodeFor(selector, capture) ?? (isPlain ? undefined : touched))?.raw[0];
  if (capture && raw !== undefined) return { capture, raw };
  return isPlain ? { label, id } : undefined;
}

/** A flow's step scrolls to its own target, and other tools must be told to. */
function seekingFor(node: SemanticNode | undefined, at: number, compiled: CompiledFlow): TestStep['seek'] {
  const origin = compiled.origins[at]!;
  const previous = compiled.origins[compiled.origins.indexOf(origin) - 1];
  const isBetween = (number: number): boolean => number > (previous?.entry.number ?? 0) && number < origin.entry.number;
  const scrolls = compiled.leftOut.filter(({ number, reason }) => reason === 'scroll' && isBetween(number));
  const ups = scrolls.filter(({ step }) => step?.type === 'scroll' && step.direction === 'up');
  const net = scrolls.length - 2 * ups.length;
  if (scrolls.length > 0) return { direction: net < 0 ? 'up' : 'down', recordedScrolls: Math.abs(net) };
  if (!node || !origin.before || !isInList(node, origin.before)) return undefined;
  // A smaller display shows less of a list, and may have been scrolled for an earlier step on this page.
  const isLow = ({ tap }: SemanticNode): boolean => tap[1] > origin.before!.size.height / 2;
  const earlier = compiled.origins.slice(0, at).filter((other) => isOnSamePage(other, origin));
  const last = earlier.flatMap((other) => targetIn(other) ?? []).findLast((it) => isInList(it, origin.before!));
  if (last && isLow(last) && node.tap[1] < last.tap[1]) return { direction: 'up', recordedScrolls: 0 };
  return isLow(node) ? { direction: 'down', recordedScrolls: 0 } : undefined;
}

const isOnSamePage = (a: WholeStep, b: WholeStep): boolean => a.before?.facts.activity === b.before?.facts.activity;

function isInList({ tap }: SemanticNode, capture: Capture): boolean {
  const isTall = (box: Bounds): boolean => heightOf(box) > widthOf(box) / 2;
  return semanticOf(capture).nodes.some(
    ({ actions, bounds }) => actions.includes('scroll') && isTall(bounds) && containsPoint(bounds, tap),
  );
}

/** Where a slider is touched, as shares of its own width and height. */
export function sharesWithin([x, y]: Point, box: Bounds): [x: number, y: number] {
  return [(x - box[0]) / widthOf(box), (y - box[1]) / heightOf(box)];
}

/** The sentences that end a test and are told to the user: what it leaves out, and what its tool cannot do. */
export function notesOf(plan: TestPlan, tool: string, undone: TestStep[], unchecked: TestStep[]): string[] {
  const named = (steps: TestStep[]): string => {
    const numbers = [...new Set(steps.map(({ number }) => number))];
    return `recorded step${numbers.length > 1 ? 's' : ''} ${numbers.join(', ')}`;
  };
  return [
    ...plan.leftOut,
    ...(undone.length > 0
      ? [`Left out ${named(undone)}, which ${tool} cannot do. Later steps may fail for that.`]
      : []),
    ...(unchecked.length > 0 ? [`${tool} cannot make every check of ${named(unchecked)}.`] : []),
  ];
}
