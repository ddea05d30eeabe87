// What the loop needs from outside. The window, the commands and the tests each plug in their own.
import type { ActionResult } from '../device/actions';
import type { Abilities, MediaSession } from '../device/facts';
import type { Observation, PhoneCapture } from '../device/phones';
import type { Point } from '../geometry';
import type { Picture, Prompt, Usage } from '../model/messages';
import type { Author, Exchange } from '../recording/format';
import type { Reply } from './prompt/reply';
import type { RunEvent, Turn } from './run-state';
import type { QuestionOf, Review } from './session';
import type { Proposal, Rechecked, StepRequest } from './steps/proposal';
import type { Query } from './steps/steps';

export interface ObserveOptions {
  screenshot: boolean;
  /** Reads again even where the picture shows that the last read still holds. */
  fresh?: boolean;
}

/** The phone, as reached through the gate. A step that is invalid, or no longer fits, throws `invalid-step` or `changed`. */
export interface GatePort {
  observe(options: ObserveOptions, signal: AbortSignal): Promise<Observation>;
  /** Replaces any earlier proposal. */
  propose(request: StepRequest, signal: AbortSignal): Promise<Proposal>;
  approve(ticket: string): Promise<void>;
  /** Finds the target again on a fresh capture. */
  recheck(ticket: string, options: { screenshot: boolean }, signal: AbortSignal): Promise<Rechecked>;
  /** Spends the ticket. */
  send(ticket: string, signal: AbortSignal): Promise<ActionResult>;
  query(query: Query, signal: AbortSignal): Promise<string>;
  media(signal: AbortSignal): Promise<MediaSession[]>;
  /** What this phone and link can do, and the time there. Cheap enough to ask at every step. */
  abilities(signal?: AbortSignal): Promise<Abilities>;
  /** Returns the placeholder that stands for it. */
  addSecret(value: string): Promise<string>;
  /** What the user has added since the last call: instructions, criteria, and steps done by hand. */
  news(): Promise<RunEvent[]>;
  /** Returns at once, unless the user has paused the run or is stepping through it. */
  waitToGoOn(when: 'before' | 'after', signal: AbortSignal): Promise<void>;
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
  /** For the recording: what a model was really sent and really said, where the decider changed either. */
  verbatim?: { prompt: Prompt; reply: string | Reply };
}

/** Whoever chooses the steps. `kind` and `name` are for the recording, and the loop goes by what else it declares. */
export interface Decider extends Author {
  /** Whether to put screenshots in the prompt. */
  seesImages: boolean;
  /** Whether a described place can be found in a screenshot. The default is `seesImages`. */
  canPoint?: boolean;
  /** It may wait for a person, so its time does not count against the run's budget. */
  waitsForUser?: boolean;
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

/** The user. An answer of `undefined` means that nobody is there to give one. */
export interface Supervisor {
  /** Says what the run is waiting for, when that is not this supervisor. */
  tell?(news: string): void;
  /** Called for every proposal, and returns `pass` at once where nothing holds it. */
  review(proposal: Proposal, description: string, signal: AbortSignal): Promise<Review>;
  ask(question: QuestionOf<'ask'>, signal: AbortSignal): Promise<string | undefined>;
  confirm(completion: QuestionOf<'confirm'>, signal: AbortSignal): Promise<boolean | undefined>;
  unblock(obstacle: QuestionOf<'unblock'>, signal: AbortSignal): Promise<boolean | undefined>;
}

export interface Clock {
  nowMs(): number;
  sleep(durationMs: number, signal: AbortSignal): Promise<void>;
}

/** What it takes to take one step. */
export interface StepPorts {
  gate: GatePort;
  vision: VisionPort;
  supervisor: Pick<Supervisor, 'review'>;
  report: (event: RunEvent) => void;
  clock: Clock;
}

export interface RunPorts extends StepPorts {
  decider: Decider;
  supervisor: Supervisor;
  /** The memory file's text as it is now. */
  memory: () => Promise<string>;
  /** What holds before the first step: the user's criteria, and the findings of a run that this one follows up. */
  given?: RunEvent[];
  /** Told who made each decision, from what, and in which words. */
  decided?: (by: Author, exchange?: Exchange) => void;
}
