// What main tells the windows about a run, and what they answer. `main/gate/run-session.ts` keeps it.
import { z } from 'zod';
import type { PhoneCapture } from '../device/phones';
import type { ApprovalMode } from './policy/approval';
import { budgetsSchema } from './policy/budgets';
import type { Rule } from './policy/rules/rule';
import { checkResultSchema } from './run-schema';
import type { DECIDER_KINDS, RunState } from './run-state';
import type { Proposal } from './steps/proposal';
import { type PhoneStep, phoneStepSchema, type Step, stepSchema } from './steps/steps';
import { type Check, checkSchema } from './verify/checks';

/** `run` goes on by itself, `step` pauses after the next step, and `paused` keeps every step back. */
export const PACES = ['run', 'step', 'paused'] as const;
export type Pace = (typeof PACES)[number];

const text = z.string().max(100_000);

/** What a run's loop may ask the user. */
export const questionSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('ask'),
    question: text,
    choices: z.array(text).optional(),
    secret: z.boolean().optional(),
  }),
  /** Whether the goal is met. `doubt` is why code cannot tell. */
  z.object({ kind: z.literal('confirm'), summary: text, doubt: text, results: z.array(checkResultSchema) }),
  /** Whether to go on after an obstacle, with more of the budget if one is spent. */
  z.object({ kind: z.literal('unblock'), reason: text, budget: budgetsSchema.keyof().optional() }),
  /** Whether a model may have the rest of a replay. */
  z.object({ kind: z.literal('handOver'), why: text }),
  /** The next step, where the user is the decider. */
  z.object({ kind: z.literal('pick') }),
]);
export type Question = z.infer<typeof questionSchema>;
export type QuestionOf<Kind extends Question['kind']> = Omit<Extract<Question, { kind: Kind }>, 'kind'>;

/** The one thing that a run is waiting for. `isOutdated` says that the screen has changed under a held step. */
export type Request = Question | { kind: 'review'; proposal: Proposal; isOutdated?: boolean } | { kind: 'resume' };

export const windowReviewSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('approve') }),
  z.object({ kind: z.literal('reject'), hint: text.optional() }),
]);

export const windowAnswerSchema = z.discriminatedUnion('kind', [
  ...windowReviewSchema.options,
  z.object({ kind: z.literal('replace'), step: phoneStepSchema, captureId: text }),
  z.object({ kind: z.literal('pick'), step: stepSchema, expect: z.array(checkSchema), captureId: text }),
  z.object({ kind: z.literal('text'), text }),
  z.object({ kind: z.literal('choice'), isYes: z.boolean() }),
]);
export type WindowAnswer = z.infer<typeof windowAnswerSchema>;

export type Review =
  | z.infer<typeof windowReviewSchema>
  /** Lets go a step for which no approval is due. */
  | { kind: 'pass' }
  /** With `isSame` it is the decider's own step on a later capture, and keeps its checks. */
  | { kind: 'replace'; step: PhoneStep; chosenOn: PhoneCapture; isSame?: boolean }
  /** Nobody is there to answer. */
  | { kind: 'unattended' };

/** An answer as the loop gets it, with a capture in place of its id. */
export type Answer =
  | Review
  | Extract<WindowAnswer, { kind: 'text' | 'choice' }>
  | { kind: 'pick'; step: Step; expect: Check[]; chosenOn: PhoneCapture };

/** A step that the user did on the mirror in the middle of a run. */
export interface ManualStepNow {
  /** In the recording, which counts these and the run's own steps together. */
  number: number;
  description: string;
}

/** A run as every window sees it. */
export interface WatchedRun {
  id: string;
  driver: string;
  /** Who decided at its start. */
  decider?: (typeof DECIDER_KINDS)[number];
  /** With its latest turns only. */
  run: RunState;
  manualSteps: ManualStepNow[];
  /** The mode in force, which need not be the one in Settings. */
  approval: ApprovalMode;
  /** The rules for this run alone. */
  rules: Rule[];
  pace: Pace;
  request?: Request & { id: string };
  /** The proposal of a `review` request, and whether the pace is `paused`, for clients that know only these. */
  held?: Proposal;
  isHolding: boolean;
}
