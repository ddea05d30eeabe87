import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { Readable } from 'node:stream';
import { TapscopeError } from '../../../shared/errors';
import { newLifetime, unlessAborted, within } from '../../waiting';
import type { Limits } from '../limits';
import { clientFor, request, type Endpoint } from './client';
import { adbFailure, linkDropped, refusalIn } from './failures';
import { commandLine } from './quote';

export type Words = readonly (string | number)[];

export interface RunOptions {
  signal?: AbortSignal;
  limitMs?: number;
  /** Called at the moment from which the command may have reached the phone. */
  onSend?: () => void;
}

interface CommandResult {
  /** stdout and stderr together. */
  output: Buffer;
  status: number;
}

const MAX_PULL_BYTES = 512 * 1024 * 1024;

/** One connection of one phone to an adb server, from plugging in to unplugging. It runs commands and copies files. */
export class Link {
  private readonly lifetime = newLifetime();
  /** Aborts when the link is gone. */
  readonly signal = this.lifetime.signal;

  constructor(
    private readonly endpoint: Endpoint,
    readonly serial: string,
    readonly limits: Limits,
  ) {}

  get wireless(): boolean {
    return isWireless(this.serial);
  }

  drop(): void {
    this.lifetime.abort(linkDropped());
  }

  /** Runs work that opens sockets, until it ends, the link drops or time is up. */
  within<T>(what: string, options: RunOptions, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    return within(what, options.limitMs ?? this.limits.commandMs, [options.signal, this.signal], (signal) =>
      work(signal).catch((error: unknown) => {
        throw adbFailure(error);
      }),
    );
  }

  /** A socket to one of the phone's services. It lives until `signal` aborts. */
  async open(service: string, signal: AbortSignal, onSend?: () => void): Promise<Socket> {
    signal.throwIfAborted();
    const connect = async (): Promise<Socket> => {
      const connection = await clientFor(this.endpoint, signal).getDevice(this.serial).transport();
      onSend?.();
      await request(connection, service);
      return connection.socket;
    };
    try {
      return await unlessAborted(connect(), signal);
    } catch (error) {
      signal.throwIfAborted();
      throw adbFailure(error);
    }
  }

  /**
   * Runs a command to its end. `exec:` is on every phone, leaves bytes as they are, and has the terminal that a dump
   * writes to. It tells no exit status, and a dropped link looks like an ending, so the shell is made to print both.
   */
  run(words: Words, options: RunOptions = {}): Promise<CommandResult> {
    return this.within(`The phone's "${words[0]}" command`, options, async (signal) => {
      const marker = `~tapscope-${randomBytes(4).toString('hex')}:`;
      const socket = await this.open(`exec:${commandLine(words)}; echo "${marker}$?"`, signal, options.onSend).catch(
        (error: TapscopeError) => {
          // Every phone has a shell, so a refusal means that the link closed under the request.
          throw error.code === 'refused' ? linkDropped(error) : error;
        },
      );
      const chunks: Buffer[] = [];
      let tail = '';
      for await (const chunk of socket as AsyncIterable<Buffer>) {
        chunks.push(chunk);
        tail = (tail + chunk.subarray(-64).toString('latin1')).slice(-64);
        const [ending, status] = new RegExp(`${marker}(\\d+)\\r?\\n$`).exec(tail) ?? [];
        if (ending) return { output: Buffer.concat(chunks).subarray(0, -ending.length), status: Number(status) };
      }
      throw linkDropped();
    });
  }

  /** A command's output, for the many commands whose exit status says nothing. */
  async text(words: Words, options?: RunOptions): Promise<string> {
    return (await this.run(words, options)).output.toString().replaceAll('\r\n', '\n');
  }

  push(bytes: Uint8Array, path: string, signal?: AbortSignal): Promise<void> {
    return this.within('Copying a file to the phone', { signal, limitMs: this.limits.transferMs }, async (scope) => {
      const sync = await clientFor(this.endpoint, scope).getDevice(this.serial).syncService();
      const transfer = sync.push(Readable.from([Buffer.from(bytes)], { objectMode: false }), path);
      await once(transfer, 'end').catch((error: unknown) => {
        throw transferFailure(error, 'The phone did not take a file', 'Check that it has free storage.');
      });
    });
  }

  pull(path: string, signal?: AbortSignal): Promise<Uint8Array> {
    return this.within('Copying a file from the phone', { signal, limitMs: this.limits.transferMs }, async (scope) => {
      if (!path.startsWith('/') || path.includes('\0')) {
        throw new TapscopeError('bad-input', `"${path}" is not a full path. Give one such as /sdcard/Download/a.pdf.`);
      }
      const sync = await clientFor(this.endpoint, scope).getDevice(this.serial).syncService();
      const transfer = sync.pull(path);
      const chunks: Buffer[] = [];
      let size = 0;
      transfer.on('data', (chunk: Buffer) => {
        chunks.push(chunk);
        size += chunk.length;
        if (size <= MAX_PULL_BYTES) return;
        transfer.destroy(new TapscopeError('too-large', `${path} is over 512 MB. Copy it with "adb pull" instead.`));
      });
      await once(transfer, 'end').catch((error: unknown) => {
        throw transferFailure(error, `${path} could not be read`, 'Name a file that adb may read, as in /sdcard.');
      });
      return Buffer.concat(chunks);
    });
  }
}

/** An address and port, or a name that adb found by mDNS. */
export function isWireless(serial: string): boolean {
  return /:\d+$|\._adb(-tls-connect)?\._tcp/.test(serial);
}

function transferFailure(error: unknown, what: string, nextMove: string): TapscopeError {
  const refusal = refusalIn(error);
  if (refusal === undefined) return adbFailure(error);
  return new TapscopeError(/no such file/i.test(refusal) ? 'not-found' : 'refused', `${what}: ${refusal}. ${nextMove}`);
}
