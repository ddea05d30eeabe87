import { z } from 'zod';
import { type Check, checkSchema } from '../agent/verify/checks';
import { parseYamlFile } from './yaml-file';

export const words = z.string().trim().min(1, 'is empty');
const flag = z.stringbool({ error: 'must be true or false' });

/** A list, or one item without its dash. */
export function oneOrMore<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.preprocess(
    (value) => (Array.isArray(value) ? (value as unknown[]) : value === '' ? [] : value && [value]),
    z.array(item),
  );
}

/** A test of what a command prints. Each part that is given must hold. */
export interface ShellCheck {
  shell: string;
  equals?: string;
  contains?: string;
  matches?: string;
}

export type TaskCheck = Check | ShellCheck;

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}

const shellCheck = z
  .strictObject({ shell: words, equals: z.string(), contains: words, matches: words })
  .partial({ equals: true, contains: true, matches: true })
  .refine((check) => Object.keys(check).length > 1);

const taskCheck = z
  .strictObject({
    appears: words,
    gone: words,
    app: words,
    media: words.toLowerCase().pipe(z.enum(['playing', 'paused'], 'must be playing or paused')),
    control: words,
    checked: flag,
    selected: flag,
    enabled: flag,
    value: z.string(),
    shell: words,
    equals: z.string(),
    contains: words,
    matches: words.refine(isPattern, 'is not a regular expression'),
  })
  .partial()
  .transform((fields, context): TaskCheck => {
    const check = z.union([checkSchema, shellCheck]).safeParse(fields).data;
    if (check) return check;
    const message =
      'each check has a dash of its own, and is one of: appears, gone, app, media, ' +
      'control (with checked, selected, enabled or value), shell (with equals, contains or matches)';
    context.addIssue({ code: 'custom', message });
    return z.NEVER;
  });

const taskSchema = z
  .strictObject({
    name: words,
    goal: words,
    tags: oneOrMore(words).default([]),
    /** Commands for the phone's shell. */
    setup: oneOrMore(words).default([]),
    /** What the agent is told if it asks. */
    answer: words.optional(),
    checks: oneOrMore(taskCheck).optional(),
    /** Makes the goal a question. It is the answer itself, or a command that prints it. */
    'right-answer': z
      .union([words, z.strictObject({ shell: words })], 'must be the answer, or "shell:" with a command that prints it')
      .optional(),
  })
  .superRefine(({ checks, 'right-answer': right }, context) => {
    if (right !== undefined || checks?.length) return;
    const message = `${checks ? 'needs at least one check' : 'is missing'}. A question may have a right-answer instead`;
    context.addIssue({ code: 'custom', path: ['checks'], message });
  });

export type WrittenTask = z.infer<typeof taskSchema>;

export const fileVersion = z.literal('1', 'only version 1 can be read. Update Tapscope.').optional();

const fileSchema = z.strictObject(
  {
    version: fileVersion,
    tasks: z
      .array(taskSchema)
      .min(1, 'lists no task')
      .superRefine((tasks, context) =>
        tasks.forEach(({ name }, index) => {
          if (tasks.findIndex((other) => other.name === name) === index) return;
          context.addIssue({ code: 'custom', path: [index, 'name'], message: `an earlier task is "${name}" too` });
        }),
      ),
  },
  { error: ({ code }) => (code === 'invalid_type' ? 'The file must hold "tasks:", with a list under it.' : undefined) },
);

export function parseTaskFile(name: string, text: string): WrittenTask[] {
  return parseYamlFile(name, text, fileSchema).tasks;
}

export function outputFits({ equals, contains = '', matches = '' }: ShellCheck, output: string): boolean {
  const text = output.replaceAll('\r\n', '\n').trim();
  return (
    (equals === undefined || text === equals.trim()) && text.includes(contains) && new RegExp(matches, 'm').test(text)
  );
}
