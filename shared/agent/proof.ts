// What a run goes by to show that it is done: its criteria, its findings and its answer.
import { z } from 'zod';
import { boundsSchema } from '../geometry-schema';
import { checkSchema } from './verify/checks';

export const MAX_CRITERIA = 8;

/** What will show that the goal is met. A question needs an answer as well as any checks. */
export const criteriaSchema = z.object({
  checks: z.array(checkSchema).max(MAX_CRITERIA),
  isQuestion: z.boolean(),
  /** Whose checks they are. */
  by: z.enum(['user', 'model']),
});
export type Criteria = z.infer<typeof criteriaSchema>;

/** Words that code has seen on the phone. */
export const sourceSchema = z.object({
  quote: z.string(),
  /** The turn on whose screen they stood, or which read them. Absent where that was in an earlier run. */
  turn: z.int().positive().optional(),
  /** Where on that turn's screen. Absent for words that a `read` step returned. */
  bounds: boundsSchema.optional(),
  app: z.string().optional(),
  /** The host in a browser's address bar. */
  site: z.string().optional(),
});
export type Source = z.infer<typeof sourceSchema>;

/** A note that the model keeps for the rest of the run. `isSeen` says whether code found its quote. */
export const findingSchema = sourceSchema.extend({ note: z.string(), isSeen: z.boolean() });
export type Finding = z.infer<typeof findingSchema>;

/** `isWorkedOut` says that the answer is not in its sources as it stands: the model added, counted or concluded. */
export const goalAnswerSchema = z.object({
  text: z.string(),
  isWorkedOut: z.boolean(),
  sources: z.array(sourceSchema),
});
export type GoalAnswer = z.infer<typeof goalAnswerSchema>;

/** What the user said or did between the run's steps. `earlier` tells of the run that this one follows up. */
export const userNoteSchema = z.object({
  kind: z.enum(['instruction', 'manual', 'earlier']),
  text: z.string().max(100_000),
  afterTurn: z.int().min(0),
});
export type UserNote = z.infer<typeof userNoteSchema>;
