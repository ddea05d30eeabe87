import { Readable } from 'node:stream';
import { readExactly } from '../adb/wire';
import type { Handset } from '../handset';
import type { Process } from '../system/processes';

export interface Sink {
  write(data: string | Uint8Array): void;
  /** Whether the reader is behind. */
  congested?(): boolean;
}

export interface Streams {
  stdin: Readable;
  stdout: Sink;
  stderr: Sink;
  /** What `/dev/tty` opens. Shell v2 without a PTY has none. */
  terminal?: Sink;
}

export interface Invocation extends Streams {
  handset: Handset;
  process: Process;
  /** Without the command's own name. */
  args: string[];
  env: Record<string, string>;
  /** Writes lines to stdout. */
  print: (...lines: string[]) => void;
  /** Writes a line to stderr, and gives back the status to exit with. */
  fail: (message: string, status?: number) => number;
}

/** Gives its exit status, or nothing for 0. */
export type Command = (invocation: Invocation) => number | void | Promise<number | void>;

export const DISCARD: Sink = { write: () => undefined };

export function inputOf(...chunks: Buffer[]): Readable {
  return Readable.from(chunks, { objectMode: false });
}

/** Takes one line and no more. Undefined at the end of the input. */
export async function readLine(input: Readable): Promise<string | undefined> {
  const bytes: number[] = [];
  for (;;) {
    const byte = (await readExactly(input, 1).catch(() => undefined))?.[0];
    if (byte === undefined) return undefined;
    if (byte === 0x0a) return Buffer.from(bytes).toString();
    bytes.push(byte);
  }
}

/** Reads to the end, or until there are `limit` bytes. */
export async function readAll(input: AsyncIterable<Buffer>, limit = Infinity): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let length = 0;
  for await (const chunk of input) {
    chunks.push(chunk);
    if ((length += chunk.length) >= limit) break;
  }
  return Buffer.concat(chunks, Math.min(length, limit));
}

/** The word after a flag, such as the `5` of `-n 5`. */
export function optionOf(args: string[], flag: string): string | undefined {
  const at = args.indexOf(flag);
  return at < 0 ? undefined : args[at + 1];
}

/** Whether a one-letter flag is given, alone or in a cluster such as `-rf`. */
export function hasFlag(args: string[], letter: string): boolean {
  return args.some((arg) => /^-[A-Za-z]+$/.test(arg) && arg.includes(letter));
}

/** The arguments that are neither flags nor the values of the `valued` flags. */
export function operandsOf(args: string[], valued: string[] = []): string[] {
  return args.filter((arg, at) => !/^-./.test(arg) && !valued.includes(args[at - 1] ?? ''));
}
