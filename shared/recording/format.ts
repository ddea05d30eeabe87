import { z } from 'zod';
import { DECIDER_KINDS, type StepResult, type Turn } from '../agent/run-state';
import { runResultSchema } from '../agent/run-schema';
import { describeIssues, TapscopeError } from '../errors';
import { boundsSchema } from '../geometry-schema';
import { jsonOrNothing } from '../text/json';

export const FORMAT_VERSION = 1;
export const KIND = 'tapscope-recording';
export const MANIFEST_FILE = 'recording.json';
export const LOG_FILE = 'events.jsonl';
export const FILES_DIR = 'files';

/** The first half of the SHA-256 of a file's content, taken before any gzip, and its kind. */
export const FILE_NAME = /^[0-9a-f]{32}\.(json\.gz|video\.gz|png|voice)$/;
export type FileKind = 'json.gz' | 'video.gz' | 'png' | 'voice';

export const fileSchema = z.string().regex(FILE_NAME, 'is not the name of a stored file');
/** Since the recording began. A week is far beyond any, and bounds the work that a damaged number could ask for. */
const timeMs = z
  .number()
  .min(0)
  .max(7 * 86_400_000);

export const authorSchema = z.object({ kind: z.enum(DECIDER_KINDS), name: z.string() });
export type Author = z.infer<typeof authorSchema>;

const manifestSchema = z.object({
  kind: z.literal(KIND),
  version: z.literal(FORMAT_VERSION),
  title: z.string(),
  /** Whether a person gave the title. Where it is absent, `isNamed` in recording.ts tells from the title. */
  isNamed: z.boolean().optional(),
  /** Empty for driving by hand. */
  goal: z.string(),
  startedAt: z.iso.datetime({ offset: true }),
  phone: z.string(),
  by: authorSchema,
  /** What its sharer chose to leave out, in words. */
  leftOut: z.array(z.string()).optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** A screenshot takes a phone long, and a step does not wait for it: a `picture` event names the file of each `shot`. */
const screenSchema = z.object({ tree: fileSchema, shot: z.int().optional(), picture: fileSchema.optional() });
export type ScreenRef = z.infer<typeof screenSchema>;

export const MOMENTS = ['seen', 'before', 'after'] as const;
export type MomentName = (typeof MOMENTS)[number];

/** Only what a list of steps shows. The rest is in files, so that a long recording opens as fast as a short one. */
const stepSchema = z.object({
  type: z.literal('step'),
  /** From 1. A later event with the same number replaces this one. */
  number: z.int().positive(),
  startMs: timeMs,
  sentMs: timeMs.optional(),
  endMs: timeMs,
  by: authorSchema,
  description: z.string(),
  state: z.enum(['verified', 'failed', 'uncertain', 'taken', 'invalid', 'rejected', 'dropped']),
  /** What the decider chose on, and so the capture that the ids of its step and checks belong to. */
  seen: screenSchema.optional(),
  /** The fresh look before sending, which the proposal's node belongs to. */
  before: screenSchema.optional(),
  after: screenSchema.optional(),
  turn: fileSchema,
  exchange: fileSchema.optional(),
});
export type StepEntry = z.infer<typeof stepSchema>;

/** About a second of frames. One that `isKey` begins with a key frame, and any other goes on from the one before. */
const videoSchema = z.object({
  type: z.literal('video'),
  startMs: timeMs,
  endMs: timeMs,
  isKey: z.boolean(),
  file: fileSchema,
});
export type VideoEntry = z.infer<typeof videoSchema>;

/** The pieces that share a `startMs` are, joined, one WebM file of Opus. */
const voiceSchema = z.object({ type: z.literal('voice'), startMs: timeMs, endMs: timeMs, file: fileSchema });
export type VoiceEntry = z.infer<typeof voiceSchema>;

/** A stretch with no video and no screenshots. It is written as it begins, and again with its `endMs`. */
const gapSchema = z.object({
  type: z.literal('gap'),
  startMs: timeMs,
  endMs: timeMs.optional(),
  why: z.enum(['secret', 'paused']),
});
export type Gap = Required<Omit<z.infer<typeof gapSchema>, 'type'>>;

export const eventSchema = z.discriminatedUnion('type', [
  stepSchema,
  videoSchema,
  voiceSchema,
  gapSchema,
  z.object({ type: z.literal('picture'), shot: z.int(), file: fileSchema }),
  z.object({ type: z.literal('end'), atMs: timeMs, result: runResultSchema }),
]);
export type LogEvent = z.infer<typeof eventSchema>;

/** A prompt's pictures are the screenshot that was `seen`, whole or cropped, and are not stored again. */
const promptSchema = z.object({
  system: z.string(),
  text: z.string(),
  pictures: z.array(z.object({ crop: boundsSchema.optional() })),
});
export type StoredPrompt = z.infer<typeof promptSchema>;

export const exchangeSchema = z.object({
  prompt: promptSchema,
  /** What was sent in its place, where the decider put the screen in another form. */
  sent: promptSchema.optional(),
  reply: z.string(),
});
export type Exchange = z.infer<typeof exchangeSchema>;

/** Version 1 stores every step as a turn. One done on the mirror was not decided, and had no ticket from the gate. */
export function storedTurn(result: StepResult, number: number): Turn {
  return { number, decideMs: 0, ...result, proposal: result.proposal && { ticket: '', ...result.proposal } };
}

export function damaged(cause: string): TapscopeError {
  return new TapscopeError('damaged', `The recording is damaged: ${cause}. Copy or export it again.`);
}

export function parseManifest(text: string): Manifest {
  const json = jsonOrNothing(text);
  const { version } = z.object({ kind: z.literal(KIND), version: z.number() }).safeParse(json).data ?? {};
  if (version === undefined) throw damaged(`${MANIFEST_FILE} is cut off, or is not Tapscope's`);
  if (version > FORMAT_VERSION) {
    throw new TapscopeError(
      'newer-version',
      `This recording is in format version ${version}, and this Tapscope reads up to ${FORMAT_VERSION}. Update Tapscope to open it.`,
    );
  }
  const manifest = manifestSchema.safeParse(json);
  if (!manifest.success) throw damaged(`in ${MANIFEST_FILE}, ${describeIssues(manifest.error)}`);
  return manifest.data;
}

export function formatManifest(manifest: Manifest): string {
  return `${JSON.stringify(manifest, undefined, 2)}\n`;
}

export function describeAuthor({ kind, name }: Author): string {
  const what = { model: 'model', person: '', client: 'outside agent', replay: 'no model', script: 'no model' }[kind];
  return what ? `${name} (${what})` : 'a person';
}
