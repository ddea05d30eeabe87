import { z } from 'zod';
import { REPRESENTATIONS } from '../model/choices';
import { describeIssues, TapscopeError } from '../errors';

export const RESULTS_VERSION = 1;

const amount = z.number().min(0);

/** How a run ended, and then how a pick did. `too-long` is for either: the screen did not fit the model's context. */
const OUTCOMES = ['completed', 'blocked', 'needs_user', 'too-long', 'hit', 'wrong', 'invalid', 'missing'] as const;

/** One task, or one target, under one representation. */
const trialSchema = z.object({
  task: z.string(),
  seed: z.int(),
  representation: z.enum(REPRESENTATIONS),
  goal: z.string(),
  tags: z.array(z.string()),
  /** A hash of the task's definition, so that trials of an edited task are not mixed with earlier ones. */
  digest: z.string(),
  /** By the task's own check. A run's claim to have succeeded never passes it. */
  success: z.boolean(),
  outcome: z.enum(OUTCOMES),
  detail: z.string(),
  /** What a completed run answered. */
  answer: z.string().optional(),
  /** Whether the model said `done`, be it believed or not. This and the next three are for runs alone. */
  claimedDone: z.boolean().optional(),
  actions: amount.optional(),
  recoveries: amount.optional(),
  invalidReplies: amount.optional(),
  replies: amount,
  modelMs: amount,
  totalMs: amount,
  /** Absent where the provider reported none. */
  inputTokens: amount.optional(),
  outputTokens: amount.optional(),
  /** Relative to the results' folder. */
  recording: z.string().optional(),
});

const setupSchema = z.object({
  /** Under `harness`, scripts run in place of a model, and their scores test the checks. */
  mode: z.enum(['tasks', 'offline', 'harness']),
  subject: z.string(),
  /** Everything that must stay the same for trials to be compared. */
  settings: z.record(z.string(), z.string()),
});

const resultsSchema = z.object({
  version: z.literal(RESULTS_VERSION),
  ...setupSchema.shape,
  trials: z.array(trialSchema),
});

export type Trial = z.infer<typeof trialSchema>;
export type TrialName = Pick<Trial, 'task' | 'seed' | 'representation' | 'goal' | 'tags' | 'digest'>;
export type TrialResult = Omit<Trial, keyof TrialName>;
export type Setup = z.infer<typeof setupSchema>;
export type Results = z.infer<typeof resultsSchema>;

/** The same for one task and seed under every representation. */
export function caseOf({ task, seed }: TrialName): string {
  return `${task} ${seed}`;
}

export function parseResults(text: string): Results {
  let file: unknown;
  try {
    file = JSON.parse(text);
  } catch {
    throw damaged('its JSON is cut off or not valid');
  }
  const version = z.object({ version: z.number() }).safeParse(file).data?.version ?? 0;
  if (version > RESULTS_VERSION) {
    const versions = `format version ${version}, and this Tapscope reads up to ${RESULTS_VERSION}`;
    throw new TapscopeError(
      'newer-version',
      `These results are in ${versions}. Update Tapscope, or give another --out.`,
    );
  }
  const parsed = resultsSchema.safeParse(file);
  if (!parsed.success) throw damaged(describeIssues(parsed.error).split('; ')[0]!);
  return parsed.data;
}

function damaged(why: string): TapscopeError {
  return new TapscopeError('damaged', `These are not an evaluation's results (${why}). Give another --out.`);
}

export const OTHER_INSTRUCTIONS = 'another version of Tapscope made them, with other instructions to the model';

export function differencesOf(was: Setup, now: Setup): string[] {
  const flat = ({ mode, subject, settings }: Setup): Record<string, string> => ({ mode, model: subject, ...settings });
  const [before, after] = [flat(was), flat(now)];
  // Results need not say how steps were grounded, and then any way continues them.
  if (before.grounding === undefined) delete after.grounding;
  return Object.keys({ ...before, ...after })
    .filter((name) => before[name] !== after[name])
    .map((name) =>
      name === 'instructions' && before[name] && after[name]
        ? OTHER_INSTRUCTIONS
        : `${name} was ${before[name] ?? 'not set'} and is now ${after[name] ?? 'not set'}`,
    );
}
