import { z } from 'zod';
import type { ErrorCode } from '../errors';

/** A two-way pipe for messages: Electron's IPC, a WebSocket, or two ends within one process. */
export interface Channel {
  send(message: unknown): void;
  listen(onMessage: (message: unknown) => void, onClose: () => void): void;
}

export const toMainSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('call'), id: z.int(), name: z.string(), params: z.unknown() }),
  z.object({ kind: z.literal('cancel'), id: z.int() }),
]);

export const fromMainSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('result'), id: z.int(), value: z.unknown().optional() }),
  z.object({
    kind: z.literal('failure'),
    id: z.int(),
    code: z.custom<ErrorCode>((code) => typeof code === 'string'),
    message: z.string(),
    /** Where it was thrown, for a failure that nobody foresaw. */
    stack: z.array(z.string()).optional(),
  }),
  z.object({ kind: z.literal('event'), name: z.string(), payload: z.unknown() }),
]);

export type ToMain = z.infer<typeof toMainSchema>;
export type FromMain = z.infer<typeof fromMainSchema>;

/** Two channels joined to each other, for a client in main's own process. */
export function channelPair(): { ends: [Channel, Channel]; close(): void } {
  const listeners: { onMessage(message: unknown): void; onClose(): void }[] = [];
  const end = (side: 0 | 1): Channel => ({
    send: (message) => queueMicrotask(() => listeners[1 - side]?.onMessage(message)),
    listen: (onMessage, onClose) => void (listeners[side] = { onMessage, onClose }),
  });
  return { ends: [end(0), end(1)], close: () => listeners.splice(0).forEach((listener) => listener.onClose()) };
}
