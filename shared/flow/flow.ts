// A flow: a test as its file gives it. docs/flow-file.md is the reference. Any text in a step may hold `${variables}`.
import type { Query } from '../agent/steps/steps';
import type { Direction, KeyName, Orientation, Reset, Zoom } from '../device/actions';
import type { WrittenSelector } from '../target/selector';

export const FLOW_VERSION = 1;
export const DEFAULT_TIMEOUT_SECONDS = 10;

export type Dp = `${number}dp`;

/** A place with no control. A number is in percent of the display, and negative dp count from its right or bottom edge. */
export type Place = [x: number | Dp, y: number | Dp];

export type ControlState = { checked: boolean } | { selected: boolean } | { enabled: boolean } | { value: string };

/** The agent's checks, with selectors for ids. `in` keeps a check to the item that has those words. */
export type FlowCheck =
  | { appears: string; in?: string[] }
  | { gone: string; in?: string[] }
  | ({ control: WrittenSelector; in?: string[] } & ControlState)
  | { app: string }
  | { media: 'playing' | 'paused' }
  /** `screen`, or the label of the control whose picture the step should change. */
  | { pixels: string }
  | { visual: string }
  /** The name of a baseline. In a `mask`, `*` stands for any text. */
  | { snapshot: string; mask?: string[] };

/** What a step does. `type` is its key in the file, and the other fields have the names that they have there. */
export type FlowAction =
  | { type: 'tap' | 'long_press' | 'double_tap' | 'copy'; target: WrittenSelector }
  | { type: 'tap_at' | 'long_press_at'; at: Place }
  /** With no `into`, it is the field in focus, or the only one. */
  | { type: 'type'; text: string; into?: WrittenSelector; append?: boolean }
  | { type: 'paste'; into: WrittenSelector; replace?: boolean }
  /** A switch is tapped only if it is not so already. `value` is a slider's, in percent. */
  | { type: 'set'; control: WrittenSelector; checked?: boolean; value?: string }
  | { type: 'scroll'; direction: Direction; list?: WrittenSelector }
  | { type: 'scroll_to'; text: string; direction?: Direction; list?: WrittenSelector }
  | { type: 'swipe'; direction: Direction; on?: WrittenSelector }
  /** `by` moves a map or a drawing equally far on any display. */
  | { type: 'swipe_at'; from: Place; to?: Place; by?: [x: Dp, y: Dp] }
  | { type: 'drag'; from: WrittenSelector; to?: WrittenSelector; direction?: Direction }
  | { type: 'pinch'; zoom: Zoom; on?: WrittenSelector }
  | { type: 'key'; key: KeyName }
  | { type: 'hide'; what: 'keyboard' }
  | { type: 'visual_tap' | 'visual_long_press'; description: string }
  | { type: 'visual_drag'; from: string; to: string }
  /** `save` names a variable for later steps. */
  | { type: 'read'; from?: WrittenSelector; save?: string }
  | { type: 'query'; fact: Query['fact']; text?: string; save?: string }
  | { type: 'ask'; question: string; save: string; secret?: boolean }
  /** With no `reset`, the app's process is restarted. */
  | { type: 'launch'; app: string; reset?: Reset; grant?: string[] }
  | { type: 'stop'; app: string }
  | { type: 'grant'; app: string; permissions: string[] }
  | { type: 'open_link'; url: string }
  | { type: 'rotate'; to: Orientation }
  | { type: 'shell'; command: string }
  | { type: 'install'; path: string }
  | { type: 'wait'; seconds: number }
  | { type: 'check'; checks: FlowCheck[] }
  | { type: 'include'; file: string; vars?: Record<string, string> }
  | { type: 'goal'; goal: string };

/** What may stand beside any step. */
export interface StepOptions {
  name?: string;
  /** What must hold afterwards. */
  expect?: FlowCheck[];
  /** It is skipped if its target does not show. */
  optional?: boolean;
  /** It is skipped unless these hold. */
  when?: FlowCheck[];
  /** How long to wait for its target, and then for its checks, in seconds. */
  timeout?: number;
}

export type FlowStep = FlowAction & StepOptions;
export type FlowStepOf<Type extends FlowStep['type']> = FlowStep & { type: Type };

export interface Flow {
  version: typeof FLOW_VERSION;
  name?: string;
  tags?: string[];
  timeout?: number;
  vars?: Record<string, string>;
  /** The variables whose values are never written or printed. */
  secrets?: string[];
  steps: FlowStep[];
}
