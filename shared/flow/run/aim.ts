// From a flow's step to the agent's: its selectors become ids of one capture, and its places become pixels.
import type { PhoneStep, Target } from '../../agent/steps/steps';
import { surfaceOf } from '../../device/finger';
import type { Observation } from '../../device/phones';
import { TapscopeError } from '../../errors';
import { mentionsSecret } from '../../redaction/secrets';
import type { SemanticNode } from '../../semantic/screen';
import { describeSelector, type WrittenSelector } from '../../target/selector';
import type { FlowStep, FlowStepOf } from '../flow';
import { pathOf, pointOf } from '../place';
import { percentIn } from '../values';
import { type FlowRun, StepFailed } from './flow-run';
import type { Patience } from './seek';
import { findTarget, matchesFor, type Use } from './target';

type Local = 'check' | 'include' | 'goal' | 'wait' | 'query' | 'ask' | 'scroll_to' | 'hide';
/** A step that is one step through the gate. */
export type GatedStep = Exclude<FlowStep, { type: Local }>;

export interface Aimed {
  step: PhoneStep;
  chosenOn: Observation;
  node?: SemanticNode;
}

export async function aim(run: FlowRun, step: GatedStep, patience: Patience): Promise<Aimed> {
  const at = async (
    selector: WrittenSelector | undefined,
    use: Use,
    make: (target: Target) => PhoneStep,
  ): Promise<Aimed> => {
    const { node, capture } = await findTarget(run, selector, use, patience);
    return { step: make({ id: node.id }), chosenOn: capture, node };
  };
  const anywhere = async (made: PhoneStep, screenshot = false): Promise<Aimed> => ({
    step: made,
    chosenOn: await run.look({ screenshot }),
  });
  const on = (selector: WrittenSelector | undefined, use: Use, made: PhoneStep): Promise<Aimed> =>
    selector ? at(selector, use, (target) => ({ ...made, target }) as PhoneStep) : anywhere(made);

  switch (step.type) {
    case 'tap':
    case 'long_press':
    case 'double_tap':
      return at(step.target, 'touch', (target) => ({ type: step.type, target }));
    case 'copy':
      return at(step.target, 'any', (target) => ({ type: 'copy', target }));
    case 'type': {
      const { node, capture } = await findTarget(run, step.into, 'field', patience);
      const isPassword = node.state.password && step.text !== '' && !mentionsSecret(step.text);
      const text = isPassword ? await run.ports.gate.addSecret(step.text) : step.text;
      return { step: { type: 'type', target: { id: node.id }, text, append: step.append }, chosenOn: capture, node };
    }
    case 'paste':
      return at(step.into, 'field', (target) => ({ type: 'paste', target, replace: step.replace }));
    case 'set': {
      if (step.value === undefined) return at(step.control, 'toggle', (target) => ({ type: 'tap', target }));
      const value = percentIn(step.value);
      if (value === undefined)
        throw new TapscopeError('bad-input', `"value" needs a number from 0 to 100, and has "${step.value}".`);
      return at(step.control, 'slider', (target) => ({ type: 'set_progress', target, value }));
    }
    case 'scroll':
      return on(step.list, 'list', { type: 'scroll', direction: step.direction });
    case 'swipe':
      return on(step.on, 'any', { type: 'swipe', direction: step.direction });
    case 'pinch':
      return on(step.on, 'any', { type: 'pinch', zoom: step.zoom });
    case 'read':
      return on(step.from, 'any', { type: 'read' });
    case 'drag':
      return aimDrag(run, step, patience);
    case 'tap_at':
    case 'long_press_at': {
      const chosenOn = await run.look();
      const [x, y] = pointOf(step.at, surfaceOf(chosenOn.size, chosenOn.facts));
      return { step: { type: 'tap_at', x, y, action: step.type === 'tap_at' ? 'tap' : 'long_press' }, chosenOn };
    }
    case 'swipe_at': {
      const chosenOn = await run.look();
      return { step: { type: 'swipe_at', ...pathOf(step, surfaceOf(chosenOn.size, chosenOn.facts)) }, chosenOn };
    }
    case 'visual_tap':
      return anywhere({ type: 'visual_tap', target: step.description }, true);
    case 'visual_long_press':
      return anywhere({ type: 'visual_tap', target: step.description, action: 'long_press' }, true);
    case 'visual_drag':
      return anywhere({ type: 'visual_drag', from: step.from, to: step.to }, true);
    case 'key':
      return anywhere({ type: 'key', key: step.key });
    case 'launch': {
      const { app, reset = 'process', grant } = step;
      return anywhere({ type: 'launch_app', app, reset: reset === 'none' ? undefined : reset, grant });
    }
    case 'stop':
      return anywhere({ type: 'stop_app', app: step.app });
    case 'grant':
      return anywhere({ type: 'grant', app: step.app, permissions: step.permissions });
    case 'open_link':
      return anywhere({ type: 'open_link', url: step.url });
    case 'rotate':
      return anywhere({ type: 'rotate', to: step.to });
    case 'shell':
      return anywhere({ type: 'shell', command: step.command });
    case 'install':
      return anywhere({ type: 'install', path: step.path });
  }
}

/** Both ends must be in view at once. */
async function aimDrag(run: FlowRun, { from, to, direction }: FlowStepOf<'drag'>, patience: Patience): Promise<Aimed> {
  const start = await findTarget(run, from, 'touch', patience);
  if (!to) return { step: { type: 'drag', target: { id: start.node.id }, direction }, chosenOn: start.capture };
  const { node: end, capture } = await findTarget(run, to, 'any', patience);
  const [node, other] = matchesFor(from, 'touch', capture);
  if (node && !other) return { step: { type: 'drag', target: { id: node.id }, to: { id: end.id } }, chosenOn: capture };
  const message = `The screen does not show both ${describeSelector(from)} and ${describeSelector(to)} at once.`;
  throw new StepFailed({ kind: 'step', code: 'off-screen', message, capture });
}
