import type { Socket } from 'node:net';

type Accept = (socket: Socket) => void;

/** The phone's listening sockets, by adb's name for each: `tcp:6790` or `localabstract:scrcpy`. */
export class Ports {
  private readonly listening = new Map<string, Accept>();

  /** False when the address is in use. */
  listen(address: string, accept: Accept, until: AbortSignal): boolean {
    if (this.listening.has(address) || until.aborted) return false;
    this.listening.set(address, accept);
    until.addEventListener('abort', () => this.listening.delete(address), { once: true });
    return true;
  }

  find(address: string): Accept | undefined {
    return this.listening.get(address);
  }
}
