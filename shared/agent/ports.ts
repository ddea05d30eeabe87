import type { MediaSession } from '../device/facts';
import type { Observation, PhoneCapture } from '../device/phones';
import type { Point } from '../geometry';
import type { BudgetName } from './policy/budgets';
import type { Picture, Prompt, Usage } from '../model/messages';
import type { Proposal, Rechecked, StepRequest } from './steps/proposal';
import type { Reply } from './prompt/reply';
import type { RunEvent, RunResult, Turn } from './run-state';
import type { PhoneStep, Query } from './steps/steps';
import type { CheckResult } from './verify/verdict';

export interface ObserveOptions {
  screenshot: boolean;
  /** Reads again even where the picture shows that the last read still holds. */
  fresh?: boolean;
}

/** The phone, as reached through the gate. A step that is invalid, or no longer fits, throws `invalid-step` or `changed`. */
export interface DevicePort {
  observe(options: ObserveOptions, signal: AbortSignal): Promise<Observation>;
  /** Replaces any earlier proposal. */
  propose(request: StepRequest, signal: AbortSignal): Promise<Proposal>;
  approve(ticket: string): Promise<void>;
  /** Finds the target again on a fresh capture. */
  recheck(ticket: string, options: { screenshot: boolean }, signal: AbortSignal): Promise<Rechecked>;
  /** Spends the ticket. */
  send(ticket: string, signal: AbortSignal): Promise<{ note?: string }>;
  query(query: Query, signal: AbortSignal): Promise<string>;
  media(signal: AbortSignal): Promise<MediaSession[]>;
  /** Returns the placeholder that stands for it. */
  addSecret(value: string): Promise<string>;
}

export interface Decision {
  /** A model's text, still to be parsed, or a person's ready step. */
  reply: string | Reply;
  /** The capture that a person picked on, where it is not the one observed. */
  chosenOn?: PhoneCapture;
  /** Set when the model ran out of tokens before its end. */
  cutOff?: boolean;
  /** As the provider reported it. */
  usage?: Usage;
  /** The decider's own time, where the call may have waited for the user as well. */
  decideMs?: number;
  /** For the recording: what a model was really sent and really said, where the decider changed either. */
  verbatim?: { prompt: Prompt; reply: string | Reply };
  /** The step only leads back to where the app should have been. */
  isDetour?: boolean;
  /** Ends the run so, with no evidence asked for. A replay's proof is the verdicts of the steps before. */
  result?: RunResult;
}

/** A `client` is an outside agent, and a `script` is fixed code. */
export const DECIDER_KINDS = ['model', 'person', 'client', 'replay', 'script'] as const;

export interface Decider {
  /** Only a model's time counts against the run's budget. */
  kind: (typeof DECIDER_KINDS)[number];
  /** Who it is, for people: the model's name, say. */
  name: string;
  /** Whether to put screenshots in the prompt. */
  seesImages: boolean;
  /** `capture` is what the prompt was made from, and `last` is what came of the decision before. */
  decide(prompt: Prompt, signal: AbortSignal, capture: Observation, last?: Turn): Promise<Decision>;
}

export interface VisionPort {
  /** Every place that fits the description, in display pixels. */
  locate(picture: Picture, description: string, signal: AbortSignal): Promise<{ points: Point[]; usage?: Usage }>;
  /** `yes` is absent when the model could not tell. */
  answer(picture: Picture, question: string, signal: AbortSignal): Promise<{ yes?: boolean; usage?: Usage }>;
  /** The share of the pixels that differ, from 0 to 1. */
  difference(before: Picture, after: Picture, signal: AbortSignal): Promise<number>;
}

export type Review =
  | { kind: 'approve' }
  /** Lets go a step for which no approval is due. */
  | { kind: 'pass' }
  | { kind: 'reject'; hint?: string }
  /** With `isSame` it is the decider's own step on a later capture, and keeps its checks. */
  | { kind: 'replace'; step: PhoneStep; chosenOn: PhoneCapture; isSame?: boolean }
  | { kind: 'unattended' };

export interface Question {
  question: string;
  choices?: string[];
  secret?: boolean;
}

export interface Completion {
  summary: string;
  /** Why code cannot call it done. */
  doubt: string;
  results: CheckResult[];
}

export interface Obstacle {
  reason: string;
  budget?: BudgetName;
}

/** The user. An answer of `undefined` means that nobody is there to give one. */
export interface Supervisor {
  /** Set by one that puts a step which is on hold to the watching windows itself. For the others that is done first. */
  asksWindows?: boolean;
  /** Says what the run is waiting for, when that is not this supervisor. */
  tell?(news: string): void;
  /** Called after each step, and waits for Step or Run. */
  pace(signal: AbortSignal): Promise<void>;
  /** Called for every proposal, and returns `pass` at once where nothing holds it. */
  review(proposal: Proposal, description: string, signal: AbortSignal, chosenOn?: Observation): Promise<Review>;
  /** Asked last of all before sending, since Hold may be pressed during the fresh look. */
  isHolding(): boolean;
  ask(question: Question, signal: AbortSignal): Promise<string | undefined>;
  confirm(completion: Completion, signal: AbortSignal): Promise<boolean | undefined>;
  /** True to go on, with more of the budget if one is spent. */
  unblock(obstacle: Obstacle, signal: AbortSignal): Promise<boolean>;
}

export interface Clock {
  nowMs(): number;
  sleep(durationMs: number, signal: AbortSignal): Promise<void>;
}

export interface RunPorts {
  device: DevicePort;
  decider: Decider;
  vision: VisionPort;
  supervisor: Supervisor;
  /** The memory file's text as it is now. */
  memory: () => Promise<string>;
  recorder: (event: RunEvent) => void;
  clock: Clock;
}
