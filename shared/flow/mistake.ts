import { type ErrorCode, TapscopeError } from '../errors';

export interface Mistake {
  file: string;
  /** From 1. */
  line: number;
  message: string;
}

const MISTAKES_SHOWN = 10;

/** A flow that is refused. Its message has a line for each mistake, as `file:line: message`. */
export class FlowError extends TapscopeError {
  constructor(
    readonly mistakes: Mistake[],
    code: ErrorCode = 'bad-input',
  ) {
    const lines = mistakes.slice(0, MISTAKES_SHOWN).map(({ file, line, message }) => `${file}:${line}: ${message}`);
    const more = mistakes.length - lines.length;
    super(code, [...lines, ...(more > 0 ? [`There are ${more} more.`] : [])].join('\n'));
  }
}
