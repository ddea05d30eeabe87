import { z } from 'zod';
import { DIRECTIONS, KEY_NAMES, MAX_SWIPES, ORIENTATIONS, type PhoneAction, ZOOMS } from '../../device/actions';
import type { Point } from '../../geometry';
import { pointSchema } from '../../geometry-schema';
import type { SemanticNode } from '../../semantic/screen';
import { excerpt } from '../../semantic/words';
import { checkSchema } from '../verify/checks';
import { describeNode, quoteTyped, verbatim } from './wording';

const words = z.string().trim().min(1).max(1000);
const direction = z.enum(DIRECTIONS);

/** The label guards against a wrong id: the two must name the same node. */
const target = z.object({ id: words, label: z.string().max(4000).optional() });
export { target as targetSchema };
export type Target = z.infer<typeof target>;

const step = <Type extends string, Shape extends z.ZodRawShape>(
  type: Type,
  shape: Shape,
): z.ZodObject<{ type: z.ZodLiteral<Type> } & Shape> => z.object({ type: z.literal(type), ...shape });

const permissions = z.array(words).max(100);

const launch = step('launch_app', { app: words });
/** A flow's launch may first stop the app or clear its data, and grant it permissions. A model's cannot. */
const launchAfterSetUp = launch.extend({
  reset: z.enum(['data', 'process']).optional(),
  grant: permissions.optional(),
});

const modelPhoneSteps = [
  step('tap', { target }),
  step('long_press', { target }),
  step('double_tap', { target }),
  step('drag', { target, to: target.optional(), direction: direction.optional() }),
  step('pinch', { zoom: z.enum(ZOOMS), target: target.optional() }),
  step('read', { target: target.optional(), page: z.int().min(1).max(1000).optional() }),
  step('copy', { target }),
  step('paste', { target, replace: z.boolean().optional() }),
  step('type', { target, text: z.string().max(4000), append: z.boolean().optional() }),
  step('scroll', { direction, target: target.optional() }),
  step('scroll_to', {
    text: words,
    direction: direction.optional(),
    target: target.optional(),
    maxSwipes: z.int().min(1).max(MAX_SWIPES).optional(),
  }),
  step('swipe', { direction, target: target.optional() }),
  step('set_progress', { target, value: z.number().min(0).max(100) }),
  step('key', { key: z.enum(KEY_NAMES) }),
  step('stop_app', { app: words }),
  step('open_link', { url: words }),
  step('visual_tap', { target: words, action: z.enum(['tap', 'long_press']).optional() }),
  step('visual_drag', { from: words, to: words }),
] as const;

/** For people and programs. A model is not told of these, since an id is checked and a place is not. */
const directPhoneSteps = [
  step('tap_text', { text: words, exact: z.boolean().optional() }),
  step('tap_at', { x: z.number().min(0), y: z.number().min(0), action: z.enum(['tap', 'long_press']).optional() }),
  step('swipe_at', { from: pointSchema, to: pointSchema }),
] as const;

/** These reach past the screen. They are always held, and are never read from a model's reply. */
const privilegedSteps = [
  step('shell', { command: z.string().trim().min(1).max(4000) }),
  step('install', { path: words }),
  step('grant', { app: words, permissions }),
  step('rotate', { to: z.enum(ORIENTATIONS) }),
] as const;

export const querySchema = step('query', {
  fact: z.enum(['system', 'apps', 'media', 'contacts', 'logcat']),
  text: z.string().max(200).optional(),
});
export type Query = z.infer<typeof querySchema>;

const localSteps = [
  step('wait', { seconds: z.number().min(0).max(600).optional() }),
  step('look', { target: target.optional() }),
  querySchema,
  step('ask', { question: words, choices: z.array(words).max(10).optional(), secret: z.boolean().optional() }),
  step('done', {
    summary: z.string().max(2000).optional(),
    answer: z.string().max(4000).optional(),
    evidence: z.array(checkSchema).max(8).optional(),
  }),
  step('blocked', { reason: z.string().max(2000).optional() }),
] as const;

/** A step that sends something to the phone, and so must pass the gate. */
export const phoneStepSchema = z.discriminatedUnion('type', [
  ...modelPhoneSteps,
  launchAfterSetUp,
  ...directPhoneSteps,
  ...privilegedSteps,
]);
export const modelStepSchema = z.discriminatedUnion('type', [...modelPhoneSteps, launch, ...localSteps]);
/** What is understood in a model's reply, which is a little more than it is told of. */
export const replyStepSchema = z.discriminatedUnion('type', [...modelStepSchema.options, ...directPhoneSteps]);
export const stepSchema = z.discriminatedUnion('type', [...phoneStepSchema.options, ...localSteps]);

export type PhoneStep = z.infer<typeof phoneStepSchema>;
export type Step = z.infer<typeof stepSchema>;
export type StepOf<Type extends Step['type']> = Extract<Step, { type: Type }>;

export function isPhoneStep(candidate: Step): candidate is PhoneStep {
  return !localSteps.some((schema) => schema.shape.type.value === candidate.type);
}

/** For a step, or for the action made of it. */
export function isPrivileged(candidate: {
  type: string;
}): candidate is StepOf<'shell' | 'install' | 'grant' | 'rotate'> {
  return privilegedSteps.some((schema) => schema.shape.type.value === candidate.type);
}

export function targetOf(candidate: Step): Target | undefined {
  return 'target' in candidate && typeof candidate.target === 'object' ? candidate.target : undefined;
}

const touch = ({ action }: { action?: string }): string => (action === 'long_press' ? 'Long-press' : 'Tap');
const place = (point: Point): string => point.map(Math.round).join(', ');

/**
 * One line for the console, the terminal and the model's history. `node` is what its target turned out to be, and
 * `resolved` has what else the gate found: the text on the clipboard, or where a drag ends.
 */
export function describeStep(
  step: Step,
  node?: SemanticNode,
  resolved?: { action: PhoneAction; destination?: SemanticNode },
): string {
  const named = targetOf(step);
  const subject = node ? describeNode(node) : named && excerpt(named.label ?? named.id);
  switch (step.type) {
    case 'tap':
      return `Tap ${subject}`;
    case 'long_press':
      return `Long-press ${subject}`;
    case 'double_tap':
      return `Double-tap ${subject}`;
    case 'drag': {
      const to = resolved?.destination
        ? describeNode(resolved.destination)
        : step.to && excerpt(step.to.label ?? step.to.id);
      return `Hold and drag ${subject} ${to ? `to ${to}` : (step.direction ?? '')}`.trim();
    }
    case 'pinch':
      return `Pinch to zoom ${step.zoom}${subject ? ` on ${subject}` : ''}`;
    case 'read': {
      const isList = node?.role === 'list' && node.unlabeled;
      return `Read ${(step.page ?? 1) > 1 ? `page ${step.page} of ` : ''}${isList ? 'the list' : (subject ?? 'the screen')}`;
    }
    case 'copy':
      return `Copy the text of ${subject}`;
    case 'paste': {
      const text = resolved?.action.type === 'type' ? quoteTyped(resolved.action.text) : 'the clipboard';
      return `Paste ${text} ${step.replace ? 'into' : 'at the end of'} ${subject}`;
    }
    case 'stop_app':
      return `Stop ${excerpt(step.app)}`;
    case 'tap_text':
      return `Tap ${subject ?? excerpt(step.text)}`;
    case 'tap_at':
      return `${touch(step)} at ${place([step.x, step.y])}${subject ? ` on ${subject}` : ''}`;
    case 'swipe_at':
      return `Swipe from ${place(step.from)}${subject ? ` on ${subject}` : ''} to ${place(step.to)}`;
    case 'shell':
      return `Run ${verbatim(step.command)} in the phone's shell`;
    case 'install':
      return `Install ${verbatim(step.path)}`;
    case 'type':
      // In full: this is what the user approves.
      if (step.append) return `Type ${quoteTyped(step.text)} at the end of ${subject}`;
      return step.text === '' ? `Clear ${subject}` : `Type ${quoteTyped(step.text)} into ${subject}`;
    case 'scroll':
      return `Scroll ${step.direction}${node?.label && !node.unlabeled ? ` in ${subject}` : ''}`;
    case 'scroll_to':
      return `Scroll ${step.direction ?? 'down'} to ${excerpt(step.text)}`;
    case 'swipe':
      return `Swipe ${step.direction}${subject ? ` on ${subject}` : ''}`;
    case 'set_progress':
      return `Set ${subject} to ${step.value}%`;
    case 'key':
      return `Press ${step.key.replace('_', ' ')}`;
    case 'launch_app': {
      const given = [
        step.reset === 'data' && 'its data cleared',
        step.grant?.length && `${step.grant.join(', ')} granted`,
      ];
      const setUp = given.filter(Boolean).join(' and ');
      return `${step.reset === 'process' ? 'Restart' : 'Launch'} ${excerpt(step.app)}${setUp && ` with ${setUp}`}`;
    }
    case 'grant':
      return `Grant ${step.permissions.join(', ')} to ${excerpt(step.app)}`;
    case 'rotate':
      return `Rotate to ${step.to}`;
    case 'open_link':
      return `Open ${verbatim(step.url)}`;
    case 'visual_tap':
      return `${touch(step)} ${excerpt(step.target)} in the picture`;
    case 'visual_drag':
      return `Drag from ${excerpt(step.from)} to ${excerpt(step.to)}`;
    case 'wait':
      return `Wait ${step.seconds ?? 1} s`;
    case 'look':
      return `Look at ${subject ?? 'the screen'}`;
    case 'query':
      return `Query ${step.fact}${step.text ? ` for ${excerpt(step.text)}` : ''}`;
    case 'ask':
      return `Ask ${excerpt(step.question, 300)}`;
    case 'done':
      return step.summary ? `Done: ${excerpt(step.summary, 300)}` : 'Done';
    case 'blocked':
      return step.reason ? `Give up: ${excerpt(step.reason, 300)}` : 'Give up';
  }
}
