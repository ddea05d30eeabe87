import type { Socket } from 'node:net';
import { StringDecoder } from 'node:string_decoder';
import type { Link } from './link';

const KEPT_CHARACTERS = 256 * 1024;

/** A long-running command on the phone, and its output. It is ended by closing its socket. */
export class PhoneProcess {
  running = true;
  output = '';
  readonly ended: Promise<void>;

  private constructor(socket: Socket, onLine?: (line: string) => void) {
    const decoder = new StringDecoder();
    let unfinished = '';
    socket.on('data', (chunk: Buffer) => {
      const text = decoder.write(chunk).replaceAll('\r', '');
      this.output = (this.output + text).slice(-KEPT_CHARACTERS);
      const lines = (unfinished + text).split('\n');
      unfinished = lines.pop()?.slice(-KEPT_CHARACTERS) ?? '';
      for (const line of lines) onLine?.(line);
    });
    this.ended = closed(socket).then(() => {
      this.running = false;
    });
  }

  /** `line` is shell syntax: build it with `commandLine`. */
  static async start(
    link: Link,
    line: string,
    lifetime: AbortSignal,
    onLine?: (line: string) => void,
  ): Promise<PhoneProcess> {
    return new PhoneProcess(await link.open(`exec:${line}`, lifetime), onLine);
  }
}

export function closed(socket: Socket): Promise<void> {
  return new Promise((resolve) => (socket.destroyed ? resolve() : socket.once('close', () => resolve())));
}
