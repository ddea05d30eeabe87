// The kinds of value in a flow file. Its scalars are all read as text, so that `29.90`, `007` and `no` stay as typed.
import { z } from 'zod';
import { ROLES } from '../semantic/screen';
import { excerpt } from '../semantic/words';
import type { Dp, Place } from './flow';
import { didYouMean } from './nearest-word';

const NUMBER = /^\d+(\.\d+)?$/;
const PERCENT = /^(100(\.0+)?|\d\d?(\.\d+)?) ?%$/;
export const VARIABLE_NAME = /^[\p{L}_][\p{L}\p{N}_-]*$/u;

export const isMapping = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function shown(input: unknown): string {
  if (typeof input === 'string') return input === '' ? 'nothing' : excerpt(input, 60);
  return Array.isArray(input) ? 'a list' : isMapping(input) ? 'a mapping' : 'nothing';
}

export function expected(what: string): { error: (issue: { input?: unknown }) => string } {
  return { error: ({ input }) => `needs ${what}, and has ${shown(input)}.` };
}

/** An editor reads `29.90` as a number, and must not mark it as a mistake. */
const SCALAR = { type: ['string', 'number', 'boolean'] };

export const anyText = z.string(expected('a text')).max(4000, 'is longer than 4000 characters.').meta(SCALAR);
export const text = z
  .string(expected('a text'))
  .max(1000, 'is longer than 1000 characters.')
  .refine((value) => value.trim() !== '', 'is empty. A text that begins with # needs quotes.')
  .meta({ id: 'text', ...SCALAR });

export const variableName = z
  .string(expected("a variable's name"))
  .refine((name) => VARIABLE_NAME.test(name), expected("a variable's name, of letters, digits and _"));

export const variables = z.record(variableName, anyText, {
  error: (issue) =>
    issue.code === 'invalid_key'
      ? "is no variable's name. Use letters, digits and _."
      : `needs names with their values, as in { product: Milk }, and has ${shown(issue.input)}.`,
});

export const flag = z
  .stringbool({ truthy: ['true', 'yes', 'on'], falsy: ['false', 'no', 'off'], ...expected('true or false') })
  .meta({ id: 'flag', type: ['boolean', 'string'], enum: [true, false, 'yes', 'no', 'on', 'off'] });

function numeral(what: string, fits: (value: number) => boolean, unit = /$/): z.ZodType<number, string> {
  const bare = (value: string): string => value.replace(unit, '');
  return z
    .string(expected(what))
    .refine((value) => NUMBER.test(bare(value)) && fits(Number(bare(value))), expected(what))
    .transform((value) => Number(bare(value)))
    .meta({ type: ['number', 'string'] });
}

export const seconds = numeral('a number of seconds, up to 600', (value) => value <= 600, / ?s$/);
const ordinal = numeral('a whole number from 1', (value) => Number.isInteger(value) && value >= 1);

/** A slider's value as a number, if it is one from 0 to 100. */
export function percentIn(value: string): number | undefined {
  return PERCENT.test(value.replace(/%?$/, '%')) ? parseFloat(value) : undefined;
}

const DP = /^-?\d{1,4} ?dp$/;
const dpOf = (value: string): Dp => `${parseInt(value)}dp`;

const A_PLACE = expected('a place in percent of the display or in dp, as in [50%, -48dp]');
const offset = z
  .string(A_PLACE)
  .refine((value) => PERCENT.test(value) || DP.test(value), A_PLACE)
  .transform((value) => (DP.test(value) ? dpOf(value) : parseFloat(value)));
export const place: z.ZodType<Place> = z.tuple([offset, offset], A_PLACE);

const A_TRAVEL = expected('how far to go right and down, as in [120dp, -40dp]');
const dp = z
  .string(A_TRAVEL)
  .refine((value) => DP.test(value), A_TRAVEL)
  .transform(dpOf);
export const travel: z.ZodType<[Dp, Dp]> = z.tuple([dp, dp], A_TRAVEL);

export function word<const Word extends string>(words: readonly Word[]): z.ZodType<Word> {
  return z.enum(words, {
    error: ({ input }) =>
      typeof input === 'string' && input !== ''
        ? `cannot be ${shown(input)}. ${didYouMean(input, words)}`
        : `needs one of ${words.join(', ')}.`,
  });
}

export function mapping<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const keys = Object.keys(shape);
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? `is not known here. ${didYouMean(issue.keys[0]!, keys)}`
        : `needs a mapping with ${keys.join(', ')}, and has ${shown(issue.input)}.`,
  });
}

/** A list, or one item by itself. */
export function oneOrMore<Item>(item: z.ZodType<Item>): z.ZodType<Item[]> {
  return z.union([item.transform((one) => [one]), z.array(item, expected('a list'))]);
}

const labelAlone = text.transform((label) => ({ label }));
export const selector = z
  .union([
    labelAlone,
    mapping({ label: anyText, role: word(ROLES), id: anyText, in: oneOrMore(text), nth: ordinal })
      .partial()
      .refine(({ label, role, id, in: item }) => label || role || id || item?.length, 'needs a label, id, role or in.'),
  ])
  .meta({ id: 'selector', description: "A control's label, or its label, role, id and the words of its item." });
