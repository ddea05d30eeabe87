import type { ZodError } from 'zod';

/** A failure with a stable code for programs, and a message that names the cause and the next move for people. */
export class TapscopeError extends Error {
  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.name = 'TapscopeError';
  }
}

/** An error as it crosses a process boundary or sits in a store. */
export interface Failure {
  code: string;
  message: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function failureOf(error: unknown): Failure {
  return { code: error instanceof TapscopeError ? error.code : 'unexpected', message: messageOf(error) };
}

export function hasCode(error: unknown, ...codes: string[]): error is TapscopeError {
  return error instanceof TapscopeError && codes.includes(error.code);
}

/** A validation failure as one line, such as `model.baseUrl: must be an http:// or https:// URL`. */
export function describeIssues(error: ZodError): string {
  return error.issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}
