// A repair is made from screen text, and must not put one run's value where the file had a variable.
import { fill, literal } from '../variables';

/** One thing as its file has it, and with its variables put in. */
export interface BothForms<Value> {
  written: Value;
  filled: Value;
}

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** The name of each variable in a text, by the value that it took. */
export function variablesIn({ written, filled }: BothForms<string>): Map<string, string> | undefined {
  const names: string[] = [];
  const pattern = fill(written, (name) => (names.push(name), '\0'))
    .split('\0')
    .map(escaped)
    .join('(.+)');
  const values = new RegExp(`^${pattern}$`, 's').exec(filled)?.slice(1);
  return values && new Map(values.map((value, at) => [literal(value), names[at]!]));
}

/** A flow's text with a reference wherever it has one of these values as whole words. */
export function withVariables(text: string, variables: Map<string, string>): string {
  if (variables.size === 0) return text;
  const values = [...variables.keys()].sort((a, b) => b.length - a.length).map(escaped);
  const found = new RegExp(`(?<![\\p{L}\\p{N}_])(?:${values.join('|')})(?![\\p{L}\\p{N}_])`, 'gu');
  return text.replace(found, (value) => `\${${variables.get(value)}}`);
}
