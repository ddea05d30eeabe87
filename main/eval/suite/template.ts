import type { Step } from '../../../shared/agent/steps/steps';
import type { Random } from '../../../shared/eval/random';
import type { DemoPhoneState } from '../../app/demo-worker';

/** A control as a person would find it: by its label, in an item, or as the nth of those that fit. */
interface ControlQuery {
  label?: string;
  item?: string;
  role?: string;
  nth?: number;
}

/** A step of a known-good solution. Ids belong to one capture, so it describes its control. */
export type ScriptedStep =
  | {
      on: ControlQuery;
      step: { type: 'tap' | 'long_press' } | { type: 'type'; text: string } | { type: 'set_progress'; value: number };
    }
  | { on?: undefined; step: Step };

export interface Variant {
  goal: string;
  answer?: string;
  /** Settings that the phone starts with, as `table name value`. */
  settings?: string[];
  /** The app that is open at the start. Without one, the phone is on its home screen. */
  app?: string;
  /** What the phone must be like at the end, by what each part is called: the actual value, then the wanted one. */
  check(end: DemoPhoneState, start: DemoPhoneState): Record<string, [actual: unknown, wanted: unknown]>;
  /** For checking the harness. No model is ever shown it. */
  solution: ScriptedStep[];
}

export type Tag =
  | 'custom slider'
  | 'dialog'
  | 'hidden control'
  | 'needs a picture'
  | 'plain'
  | 'repeated items'
  | 'typing'
  | 'unlabeled icon';

export interface Template {
  name: string;
  tags: Tag[];
  draw(random: Random): Variant;
}

export const tap = (label: string, item?: string): ScriptedStep => ({ on: { label, item }, step: { type: 'tap' } });
export const type = (nth: number, text: string): ScriptedStep => ({
  on: { role: 'input', nth },
  step: { type: 'type', text },
});
export const scrollTo = (text: string): ScriptedStep => ({ step: { type: 'scroll_to', text } });
export const launch = (app: string): ScriptedStep => ({ step: { type: 'launch_app', app } });
