import { z } from 'zod';
import { describeIssues, TapscopeError } from '../errors';
import { fileSchema } from '../recording/format';
import { hiddenItemSchema } from '../redaction/hidden';
import { MAX_HIDDEN } from '../redaction/hidden-limits';
import { jsonOrNothing } from '../text/json';
import { SHAPES } from './shapes';

export const EDITS_FILE = 'edits.json';
export const EDITS_VERSION = 1;

export const LONGEST_WORDS = 300;
export const LONGEST_VOICE_MS = 600_000;

const words = z.string().trim().max(LONGEST_WORDS);
const timeMs = z.number().min(0);

/** A stretch of a WebM file among the recording's own. It is played before the step's touch, unless `isAfter`. */
const voiceSchema = z.strictObject({
  file: fileSchema,
  offsetMs: timeMs,
  durationMs: timeMs.max(LONGEST_VOICE_MS),
  isAfter: z.boolean().optional(),
});
export type Voice = z.infer<typeof voiceSchema>;

const stepEditSchema = z.strictObject({
  caption: words.optional(),
  /** True drops the step, and false keeps one that would be cut as a detour. */
  isDropped: z.boolean().optional(),
  /** Played one after another, in place of what was said during the step. */
  voice: z.array(voiceSchema).min(1).optional(),
});
export type StepEdit = z.infer<typeof stepEditSchema>;

/** Strict, so that a misspelt `hidden` is refused and does not leave its text on show. */
export const editsSchema = z
  .strictObject({
    version: z.literal(EDITS_VERSION),
    title: words.optional(),
    shape: z.enum(SHAPES).default('square'),
    /** Speech always keeps its own speed. */
    speed: z.number().min(0.25).max(4).default(1),
    /** It has no voice, and is cut as if nobody had spoken. */
    isSilent: z.boolean().default(false),
    /** In the recording's time. */
    inMs: timeMs.optional(),
    outMs: timeMs.optional(),
    /** What shows beside the phone for a step that an agent decided. */
    show: z
      .strictObject({
        reason: z.boolean().default(true),
        approval: z.boolean().default(true),
        verdict: z.boolean().default(true),
      })
      .prefault({}),
    /** By the step's number in the recording. */
    steps: z.record(z.string().regex(/^[1-9]\d*$/), stepEditSchema).default({}),
    /** What is covered wherever it appears. */
    hidden: z.array(hiddenItemSchema).max(MAX_HIDDEN).default([]),
  })
  .refine(({ inMs = 0, outMs = Infinity }) => inMs < outMs, { path: ['outMs'], message: 'must be later than inMs' });

/** How a recording is shown as a demo. The recording itself is never changed. */
export type Edits = z.infer<typeof editsSchema>;

export const NO_EDITS: Edits = editsSchema.parse({ version: EDITS_VERSION });

export function parseEdits(text: string): Edits {
  const json = jsonOrNothing(text);
  const { version = 0 } = z.object({ version: z.number() }).safeParse(json).data ?? {};
  if (version > EDITS_VERSION) {
    throw new TapscopeError(
      'newer-version',
      `${EDITS_FILE} is in version ${version}, and this Tapscope reads up to ${EDITS_VERSION}. Update Tapscope to share this recording.`,
    );
  }
  const edits = editsSchema.safeParse(json);
  if (edits.success) return edits.data;
  const cause = json === undefined ? 'it is not JSON' : describeIssues(edits.error);
  throw new TapscopeError(
    'damaged',
    `The recording's ${EDITS_FILE} cannot be read: ${cause}. Mend it, or delete it to begin again with no edits.`,
  );
}

export function formatEdits(edits: Edits): string {
  return `${JSON.stringify(edits, undefined, 2)}\n`;
}

export function withStepEdit(edits: Edits, number: number, change: StepEdit): Edits {
  return { ...edits, steps: { ...edits.steps, [number]: { ...edits.steps[number], ...change } } };
}

export function voiceFilesOf({ steps }: Edits): string[] {
  return Object.values(steps).flatMap(({ voice = [] }) => voice.map(({ file }) => file));
}
