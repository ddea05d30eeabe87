import type { ZodError } from 'zod';

/** Every code that a failure can have, by subject. Users' programs read them, so a released code keeps its spelling. */
// prettier-ignore
export type ErrorCode =
  // Any part.
  | 'bad-input' | 'busy' | 'cancelled' | 'closed' | 'not-found' | 'refused' | 'timeout' | 'too-large' | 'unexpected'
  | 'unsupported' | 'usage'
  // Reaching a phone through adb.
  | 'bad-adb-address' | 'command-failed' | 'connect-failed' | 'disconnected' | 'install-failed' | 'no-adb' | 'no-phone'
  | 'offline' | 'pair-failed' | 'several-phones' | 'unauthorized' | 'unknown-phone' | 'unknown-server'
  // Reading its screen and its facts.
  | 'idle-timeout' | 'killed' | 'no-scrcpy-server' | 'null-root' | 'read-failed' | 'reader-failed' | 'reader-held'
  | 'scrcpy-failed' | 'screenrecord-failed' | 'screenshot-failed' | 'secure-screen'
  // Acting on it.
  | 'ambiguous' | 'cannot-type' | 'fate-unknown' | 'input-blocked' | 'input-failed' | 'launch-failed' | 'locked'
  | 'no-field' | 'not-restored' | 'off-screen' | 'settings-denied' | 'trial-failed' | 'under-keyboard'
  // Captures and locators.
  | 'bad-picture' | 'cut-off' | 'empty' | 'foreign' | 'malformed-locator' | 'no-picture' | 'no-such-node'
  // Runs and the gate.
  | 'blocked' | 'budget' | 'changed' | 'invalid-step' | 'needs-approval' | 'not-approved' | 'rejected' | 'spent'
  | 'stopped' | 'taken-over'
  // Models.
  | 'bad-key' | 'invalid-reply' | 'model-busy' | 'model-context' | 'model-credit' | 'model-failed' | 'model-key'
  | 'model-not-found' | 'model-refused' | 'model-timeout' | 'model-unreachable' | 'no-model'
  // Stored files.
  | 'conflict' | 'damaged' | 'exists' | 'full' | 'newer-format' | 'newer-version' | 'storage' | 'unreadable'
  // Recordings.
  | 'bad-archive' | 'left-out' | 'no-encoder' | 'no-recording' | 'no-steps' | 'no-video' | 'not-built'
  | 'not-in-library'
  // MCP and the window's server.
  | 'bad-request' | 'port' | 'stale-id' | 'unknown-id' | 'unknown-tool'
  // Evaluations and the demo phone.
  | 'bad-screens' | 'bad-task' | 'demo-failed' | 'eval-failed' | 'harness' | 'not-agreed' | 'port-unavailable';

/** A failure with a stable code for programs, and a message that names the cause and the next move for people. */
export class TapscopeError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.name = 'TapscopeError';
  }
}

/** An error as it crosses a process boundary or sits in a store. */
export interface Failure {
  code: ErrorCode;
  message: string;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function failureOf(error: unknown): Failure {
  return { code: error instanceof TapscopeError ? error.code : 'unexpected', message: messageOf(error) };
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is TapscopeError {
  return error instanceof TapscopeError && codes.includes(error.code);
}

/** A validation failure as one line, such as `model.baseUrl: must be an http:// or https:// URL`. */
export function describeIssues(error: ZodError): string {
  return error.issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}
