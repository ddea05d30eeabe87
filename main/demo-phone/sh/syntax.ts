/** A piece of a word. What was quoted is not split into fields. */
export type Part =
  | { kind: 'text'; text: string; quoted: boolean }
  | { kind: 'variable'; name: string; fallback?: string; quoted: boolean }
  | { kind: 'output'; script: Script; quoted: boolean };

export type Word = Part[];

export interface Redirect {
  fd: number;
  operator: '<' | '>' | '>&';
  target: Word;
}

export type Statement = { redirects: Redirect[] } & (
  | { kind: 'simple'; assignments: [name: string, value: Word][]; words: Word[] }
  | { kind: 'group'; body: Script; subshell: boolean }
  | { kind: 'if'; condition: Script; then: Script; otherwise: Script }
  | { kind: 'while'; condition: Script; body: Script }
  | { kind: 'for'; name: string; words: Word[]; body: Script }
);

export interface Pipeline {
  /** The operator that joins it to the pipeline before it. */
  after?: '&&' | '||';
  negated: boolean;
  statements: Statement[];
}

export type Script = { pipelines: Pipeline[]; background: boolean }[];

export class ShellSyntaxError extends Error {}
