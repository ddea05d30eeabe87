// The window's larger edits of a flow, each from text to text or from step to step.
import type { WrittenSelector } from '../../target/selector';
import { insertSteps, rewriteStep } from '../edit';
import type { FlowStep } from '../flow';
import { readFlow } from '../read';
import { withVariables } from '../repair/keep-variables';
import { STEPS } from '../schema';
import { expand, literal, mapTexts, namesIn } from '../variables';

const TARGET_FIELDS = ['target', 'into', 'control', 'list', 'on'];

/** The field that names the control which a step acts on, where its kind has one. */
export function targetFieldOf({ type }: FlowStep): string | undefined {
  return type === 'drag' || type === 'read' ? 'from' : TARGET_FIELDS.find((name) => name in STEPS[type].fields);
}

/** A touch by place or by picture can be given a control too. */
const AS_TOUCH: Partial<Record<FlowStep['type'], 'tap' | 'long_press'>> = {
  tap_at: 'tap',
  visual_tap: 'tap',
  long_press_at: 'long_press',
  visual_long_press: 'long_press',
};

export const canRetarget = (step: FlowStep): boolean => step.type in AS_TOUCH || targetFieldOf(step) !== undefined;

/** The step on another control, whose texts are as on the screen. It keeps its variables where they still fit. */
export function retarget(step: FlowStep, to: WrittenSelector, values: Record<string, string | undefined>): FlowStep {
  const variables = new Map(namesIn(step).flatMap((name) => (values[name] ? [[literal(values[name]), name]] : [])));
  const target = { ...mapTexts(to, (text) => withVariables(literal(text), variables)), role: to.role };
  const type = AS_TOUCH[step.type];
  if (!type) return { ...step, [targetFieldOf(step)!]: target };
  const { name, when, optional, timeout, expect } = step;
  return { type, target, name, when, optional, timeout, expect };
}

/** Adds recorded steps. Their secrets get other names where the flow has those already, since the values may differ. */
export function insertRecorded(text: string, index: number, steps: FlowStep[]): string {
  const used = namesIn(readFlow(text).flow);
  const free = (name: string): string => (used.includes(name) ? free(`${name}_2`) : name);
  return insertSteps(text, index, ...expand(steps, (name) => `\${${free(name)}}`));
}

/** Adds what a person typed for one step or more, with or without its dash. */
export function insertTyped(text: string, index: number, typed: string): string {
  return rewriteStep(insertSteps(text, index, { type: 'key', key: 'back' }), index, asListItem(typed));
}

export function asListItem(typed: string): string {
  return /^(\s*#.*\n)*\s*-\s/.test(typed) ? typed : `- ${typed.trim()}`;
}
