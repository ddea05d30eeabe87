import { z } from 'zod';
import { TapscopeError } from '../../errors';
import { excerpt } from '../../semantic/words';
import { MAX_CRITERIA } from '../proof';
import { checkSchema } from '../verify/checks';
import { type Field, fillSchema, typingOf } from '../steps/form';
import { modelStepSchema, replyStepSchema, type Step } from '../steps/steps';

const fields = {
  criteria: z.union([z.array(checkSchema).max(MAX_CRITERIA), z.literal('answer')]).optional(),
  findings: z
    .array(z.object({ note: z.string(), quote: z.string().optional() }))
    .max(40)
    .optional(),
  expect: z.array(checkSchema).max(8).optional(),
  /** Asks for the user's approval where none would be due. Nothing in a reply can lift a hold. */
  hold: z.boolean().optional(),
  checklist: z.array(z.string()).optional(),
  remember: z.object({ scope: z.enum(['global', 'packages', 'app', 'site']), note: z.string() }).optional(),
};

const readStepSchema = z.discriminatedUnion('type', [...replyStepSchema.options, fillSchema]);
const offeredStepSchema = z.discriminatedUnion('type', [...modelStepSchema.options, fillSchema]);
const replySchema = z.object({ reason: z.string().optional(), step: readStepSchema, ...fields });
/** A `fill` is read as the `type` step of its first field, with the others in `moreFields`. */
export type Reply = Omit<z.infer<typeof replySchema>, 'step'> & { step: Step; moreFields?: Field[] };

/**
 * For providers that constrain their output. The reason is required here, and first, because a model that must write
 * its step before its reason chooses worse. Length limits are left to the parser: local servers unroll them into
 * grammars too large to load.
 */
export function replyJsonSchema(withheld: string[] = []): Record<string, unknown> {
  const step = z.union(offeredStepSchema.options.filter(({ shape }) => !withheld.includes(shape.type.value)));
  const schema = z.toJSONSchema(z.object({ reason: z.string(), step, ...fields }), {
    override: ({ jsonSchema }) => {
      delete jsonSchema.maxLength;
      delete jsonSchema.minLength;
      if (!jsonSchema.oneOf) return;
      jsonSchema.anyOf = jsonSchema.oneOf;
      delete jsonSchema.oneOf;
    },
  });
  delete schema.$schema;
  return schema;
}

/** Reads a model's reply, also from a code fence or after reasoning text. Throws `invalid-reply`, worded for the model. */
export function parseReply(text: string): Reply {
  const objects = jsonObjectsIn(text);
  const found = objects.findLast((object) => 'step' in object) ?? objects.at(-1);
  if (!found) throw invalid(`The reply holds no whole JSON object: ${excerpt(text.trim(), 80)}.`);
  const parsed = replySchema.safeParse(tidy(found));
  if (parsed.success) {
    const { step, ...rest } = parsed.data;
    if (step.type !== 'fill') return { ...rest, step };
    return { ...rest, step: typingOf(step.fields[0]!), moreFields: step.fields.slice(1) };
  }
  const faults = parsed.error.issues.slice(0, 3).map((issue) => {
    const isCheck = issue.path.some((key) => key === 'expect' || key === 'evidence' || key === 'criteria');
    return `${issue.path.join('.')}: ${isCheck ? 'not one of the listed checks' : issue.message}`;
  });
  throw invalid(`The reply does not fit the format (${faults.join('; ')}).`);
}

function invalid(message: string): TapscopeError {
  return new TapscopeError('invalid-reply', `${message} Reply with one JSON object that has a "step".`);
}

/** Forgives the slips that leave the meaning plain. */
function tidy(given: Record<string, unknown>): Record<string, unknown> {
  const list = (value: unknown): unknown => {
    const decoded = decode(value);
    return isRecord(decoded) ? [decoded] : decoded;
  };
  const reply = { ...given };
  for (const name of ['step', 'checklist', 'remember']) reply[name] = decode(reply[name]);
  if (!isRecord(reply.step)) return reply;
  const { type, evidence, expect, criteria, findings } = reply.step;
  const answer = reply.step.answer ?? reply.answer;
  const target = type === 'visual_tap' ? reply.step.target : decode(reply.step.target);
  return {
    ...reply,
    expect: list(reply.expect ?? expect),
    criteria: list(reply.criteria ?? criteria),
    findings: list(reply.findings ?? findings),
    step: {
      ...reply.step,
      target: typeof target === 'string' && type !== 'visual_tap' ? { id: target } : target,
      fields: tidyFields(list(reply.step.fields)),
      answer: typeof answer === 'number' ? String(answer) : answer,
      evidence: list(evidence ?? reply.evidence),
    },
  };
}

function tidyFields(fields: unknown): unknown {
  if (!Array.isArray(fields)) return fields;
  return fields.map((field: unknown) => {
    if (!isRecord(field)) return field;
    const target = decode(field.target);
    return { ...field, target: typeof target === 'string' ? { id: target } : target };
  });
}

/** Claude sometimes sends an object or a list as a string of JSON. For fields that never hold free text. */
function decode(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*[{[]/.test(value)) return value;
  try {
    return parseWithoutNulls(value);
  } catch {
    return value;
  }
}

function parseWithoutNulls(source: string): unknown {
  return JSON.parse(source, (_, value: unknown) => value ?? undefined);
}

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

const MAX_STARTS = 200;

/** The outermost JSON objects in a model's text, after any `<think>` block. Nulls read as absent. */
export function jsonObjectsIn(reply: string): Record<string, unknown>[] {
  // A draft inside the reasoning is not the answer, and neither is reasoning that never closes.
  const text = reply.replace(/^(?!\s*[{`])[^]*?<\/think>/, '').replace(/^\s*<think>[^]*/, '');
  const objects: Record<string, unknown>[] = [];
  const opening = /\{\s*"/g;
  for (let starts = 0, match; starts < MAX_STARTS && (match = opening.exec(text)); starts++) {
    const end = closingBrace(text, match.index);
    if (end < 0) continue;
    try {
      const source = text.slice(match.index, end + 1);
      objects.push(parseWithoutNulls(source) as Record<string, unknown>);
      opening.lastIndex = end + 1;
    } catch {
      // Braces in prose. A later one may open the real reply.
    }
  }
  return objects;
}

function closingBrace(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const char = text[at];
    if (inString && char === '\\') at++;
    else if (char === '"') inString = !inString;
    else if (!inString && char === '{') depth++;
    else if (!inString && char === '}' && --depth === 0) return at;
  }
  return -1;
}

export function replyOf({ reply, cutOff }: { reply: string | Reply; cutOff?: boolean }): Reply {
  if (typeof reply !== 'string') return reply;
  if (cutOff) throw new TapscopeError('invalid-reply', 'The reply was cut off at its length limit. Be brief.');
  return parseReply(reply);
}
