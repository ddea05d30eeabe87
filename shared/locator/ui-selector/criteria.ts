import type { RawNode } from '../../capture/capture';
import { javaPattern, notAPattern } from '../java-pattern';
import { malformed } from '../malformed';
import type { Call } from './parse';

/** `place` is the node's index among its parent's children. */
export type Criterion = (node: RawNode, place: number) => boolean;

const STRINGS = {
  text: 'text',
  description: 'description',
  className: 'className',
  packageName: 'packageName',
  resourceId: 'resourceId',
} as const;

const FLAGS = [
  'checkable',
  'checked',
  'clickable',
  'enabled',
  'focusable',
  'focused',
  'longClickable',
  'scrollable',
  'selected',
] as const;

const STRING_METHOD =
  /^(?:(text|description)(Contains|StartsWith)|(text|description|className|packageName|resourceId)(Matches)?)$/;

function comparison(kind: string | undefined, wanted: string): (value: string) => boolean {
  const lower = wanted.toLowerCase();
  if (kind === 'Contains') return (value) => value.toLowerCase().includes(lower);
  if (kind === 'StartsWith') return (value) => value.toLowerCase().startsWith(lower);
  if (kind !== 'Matches') return (value) => value === wanted;
  return javaPattern(wanted) ?? notAPattern(wanted);
}

export function needs(method: string, what: string): Error {
  return malformed(`UiSelector's ${method}() takes ${what}.`);
}

export function wholeNumberOf({ method, args: [value, extra] }: Call): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= 0 && extra === undefined) return value;
  throw needs(method, 'one whole number, from 0');
}

export function criterionOf(call: Call): Criterion {
  const { method, args } = call;
  const value = args.length === 1 ? args[0] : undefined;
  if (method === 'index') {
    const index = wholeNumberOf(call);
    return (_, place) => place === index;
  }
  const flag = FLAGS.find((name) => name === method);
  if (flag) {
    if (typeof value !== 'boolean') throw needs(method, 'true or false');
    return (node) => node[flag] === value;
  }
  const match = STRING_METHOD.exec(method);
  if (!match) {
    throw malformed(
      `UiSelector has no method ${method}(). Try text, textContains, description, resourceId or className.`,
    );
  }
  if (typeof value !== 'string') throw needs(method, 'one string in double quotes');
  const field = STRINGS[(match[1] ?? match[3]) as keyof typeof STRINGS];
  const fits = comparison(match[2] ?? match[4], value);
  // On a phone, what a file writes as empty is mostly absent, and matches nothing.
  return (node) => node[field] !== '' && fits(node[field]);
}
