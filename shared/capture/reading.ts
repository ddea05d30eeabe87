import { MAX_LOCATOR_CHARACTERS } from '../locator/limits';
import type { Capture } from './capture';

/** What a file says of the test that failed on its screen. */
export interface TestFailure {
  /** The name of the test or flow. */
  test?: string;
  /** The error, in one line. */
  message: string;
  /** What the test looked for, in its own tool's words, which `explain` reads. */
  locator?: string;
}

/** All that is read from one file. */
export interface Reading {
  capture: Capture;
  failure?: TestFailure;
  /** What the user must know to trust the screen, such as that the tree is cut off, or is one of several. */
  note?: string;
}

/** The file that holds a screen, and what other files say about it. */
export interface ScreenFile extends Omit<Reading, 'capture'> {
  name: string;
  bytes: Uint8Array;
  screenshot?: Uint8Array;
}

const MAX_MESSAGE_CHARS = 300;

function oneLine(text: string): string {
  const [line = ''] = text.trim().split('\n', 1);
  return line.length > MAX_MESSAGE_CHARS ? `${line.slice(0, MAX_MESSAGE_CHARS)}…` : line.trim();
}

export function testFailure(message: string, locator?: string, test?: string): TestFailure {
  return {
    ...(test ? { test: oneLine(test) } : {}),
    message: oneLine(message),
    ...(locator && locator.length <= MAX_LOCATOR_CHARACTERS ? { locator } : {}),
  };
}

/** Joins the sentences that apply. */
export function noteOf(...sentences: (string | false | undefined)[]): string | undefined {
  return sentences.filter(Boolean).join(' ') || undefined;
}

/** One line for a terminal or a notice. */
export function describeFailure({ test, message }: TestFailure): string {
  return `${test ?? 'The test'} failed: ${message}`;
}
