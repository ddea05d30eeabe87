import { z } from 'zod';
import type { ErrorCode } from '../errors';
import { actionSchema } from '../device/action-schema';
import { crashSchema } from '../device/crash';
import { boundsSchema, pointSchema, sizeSchema } from '../geometry-schema';
import type { SemanticNode } from '../semantic/screen';
import { CAPTIONS, type CardLine } from './card/card';
import { checkSchema } from './verify/checks';
import type { Proposal } from './steps/proposal';
import { criteriaSchema, findingSchema, goalAnswerSchema, userNoteSchema } from './proof';
import { OUTCOMES, PHASES, type RunEvent, type Turn } from './run-state';
import { stepSchema } from './steps/steps';

/** Only what is drawn or read of a node is checked. Its other fields pass as they are. */
const node = z.looseObject({
  id: z.string(),
  role: z.string(),
  label: z.string(),
  context: z.string().optional(),
  surroundings: z.array(z.string()).optional(),
  state: z.looseObject({}),
  actions: z.array(z.string()),
  bounds: boundsSchema,
  tap: pointSchema,
  raw: z.array(z.int()),
}) as z.ZodType<SemanticNode>;

const cardLine = z.object({
  kind: z.enum(Object.keys(CAPTIONS) as CardLine['kind'][]),
  text: z.string(),
  name: z.string().optional(),
  live: z.array(z.enum(['amount', 'time', 'number', 'words'])).optional(),
});

const proposal: z.ZodType<Proposal> = z.object({
  ticket: z.string(),
  action: actionSchema,
  node: node.optional(),
  destination: node.optional(),
  display: sizeSchema,
  risk: z
    .object({ kind: z.enum(['risky', 'unknown']), why: z.string(), isAlwaysHeld: z.boolean().optional() })
    .optional(),
  card: z.array(cardLine).optional(),
  form: z.array(z.object({ field: z.string(), text: z.string() })).optional(),
  approvalDue: z.string().optional(),
});

export const checkResultSchema = z.object({
  check: checkSchema.optional().catch(undefined),
  claim: z.string(),
  holds: z.boolean().optional(),
  heldBefore: z.boolean().optional(),
  isLive: z.boolean().optional(),
  observed: z.string().optional(),
  visual: z.boolean().optional(),
});

export const turnSchema: z.ZodType<Turn> = z.object({
  number: z.int().positive(),
  status: z.enum(['proposed', 'taken', 'invalid', 'rejected', 'dropped']),
  step: stepSchema.optional(),
  description: z.string(),
  reason: z.string().optional(),
  expect: z.array(checkSchema).optional(),
  proposal: proposal.optional(),
  approved: z.boolean().optional(),
  isDetour: z.boolean().optional(),
  verdict: z
    .object({
      kind: z.enum(['verified', 'failed', 'uncertain']),
      why: z.string(),
      results: z.array(checkResultSchema),
      crash: crashSchema.optional(),
    })
    .optional(),
  changes: z.array(z.string()).optional(),
  note: z.string().optional(),
  code: z.custom<ErrorCode>((code) => typeof code === 'string').optional(),
  stoppedApp: z.string().optional(),
  isInDoubt: z.boolean().optional(),
  hint: z.string().optional(),
  placeholder: z.string().optional(),
  userAnswer: z.string().optional(),
  read: z.object({ text: z.string(), isWhole: z.boolean() }).optional(),
  findings: z.array(findingSchema).optional(),
  logcat: z.string().optional(),
  decideMs: z.number(),
  usage: z.object({ inputTokens: z.number(), outputTokens: z.number() }).optional(),
});

const amounts = z.object({
  steps: z.number(),
  retries: z.number(),
  invalidReplies: z.number(),
  tokens: z.number(),
  seconds: z.number(),
});

export const runResultSchema = z.object({
  outcome: z.enum(OUTCOMES),
  reason: z.string(),
  answer: goalAnswerSchema.optional(),
  proof: z.enum(['user', 'model']).optional(),
  remaining: z.array(checkSchema).optional(),
});

export const runEventSchema: z.ZodType<RunEvent> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('phase'), phase: z.enum(PHASES) }),
  z.object({ type: z.literal('turn'), turn: turnSchema }),
  z.object({ type: z.literal('budgets'), used: amounts, limits: amounts }),
  z.object({ type: z.literal('checklist'), checklist: z.array(z.string()) }),
  z.object({ type: z.literal('criteria'), criteria: criteriaSchema }),
  z.object({ type: z.literal('findings'), findings: z.array(findingSchema) }),
  z.object({ type: z.literal('userNote'), note: userNoteSchema }),
  z.object({ type: z.literal('note'), note: z.object({ section: z.string(), note: z.string() }) }),
  z.object({ type: z.literal('end'), result: runResultSchema }),
]);
