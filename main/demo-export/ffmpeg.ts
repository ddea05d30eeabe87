import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Writable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import which from 'which';
import { TapscopeError } from '../../shared/errors';

/** The H.264 encoders that builds of ffmpeg come with, best first, with what makes each give a clean picture. */
const ENCODERS = {
  libx264: ['-preset', 'medium', '-crf', '20'],
  h264_videotoolbox: ['-b:v', '6M', '-allow_sw', '1'],
  libopenh264: ['-b:v', '6M'],
  h264_mf: ['-b:v', '6M'],
};

export function findFfmpeg(): string | undefined {
  return which.sync('ffmpeg', { nothrow: true }) ?? undefined;
}

/** An ffmpeg, with the flags that choose its H.264 encoder. */
export interface Encoder {
  ffmpeg: string;
  flags: string[];
}

export async function encoderOf(ffmpeg: string | undefined): Promise<Encoder | undefined> {
  if (!ffmpeg) return undefined;
  const { stdout } = await promisify(execFile)(ffmpeg, ['-hide_banner', '-encoders']).catch(() => ({ stdout: '' }));
  const found = Object.entries(ENCODERS).find(([name]) => stdout.includes(` ${name} `));
  return found && { ffmpeg, flags: ['-c:v', found[0], ...found[1]] };
}

type Input = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Asks for a chunk only once the one before is written, so that its owner may free that one. */
async function feed(stdin: Writable, input: Input): Promise<void> {
  // The write that fails is told of the error too.
  stdin.on('error', () => undefined);
  const write = promisify<Uint8Array, void>(stdin.write.bind(stdin));
  for await (const chunk of input) await write(chunk);
  stdin.end();
}

/** Feeds `input` to ffmpeg, and gives what it prints. Leaving early ends it. `task` finishes "ffmpeg could not". */
export async function* runFfmpeg(ffmpeg: string, flags: string[], input: Input, task: string): AsyncGenerator<Buffer> {
  const child = spawn(ffmpeg, ['-v', 'error', ...flags], { windowsHide: true });
  const [complaints, closed] = [text(child.stderr).catch(() => ''), once(child, 'close').catch(() => [1])];
  const fed = feed(child.stdin, input).then(
    () => undefined,
    (error: NodeJS.ErrnoException) => (child.kill('SIGKILL'), error),
  );
  try {
    yield* child.stdout as AsyncIterable<Buffer>;
    const [[status], failure] = [(await closed) as [number | null], await fed];
    // A broken pipe only says that ffmpeg stopped, and ffmpeg itself says why.
    if (failure && !/^(EPIPE|EOF|ECONNRESET|ERR_STREAM)/.test(String(failure.code))) throw failure;
    if (status === 0) return;
    const why = (await complaints).trim().split('\n').at(-1) || 'it gave no reason';
    throw new TapscopeError(
      'no-encoder',
      `ffmpeg could not ${task} (${why}). Try Share in the window, which needs no ffmpeg.`,
    );
  } finally {
    child.kill('SIGKILL');
    await closed;
  }
}

/** Gathers a stream into blocks of one size. Each block is valid until the next, and the last may be short. */
export async function* inBlocks(chunks: AsyncIterable<Buffer>, size: number): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const block = new Uint8Array(size);
  let filled = 0;
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length;) {
      const copied = chunk.copy(block, filled, at);
      at += copied;
      filled = (filled + copied) % size;
      if (filled === 0) yield block;
    }
  }
  if (filled > 0) yield block.subarray(0, filled);
}
