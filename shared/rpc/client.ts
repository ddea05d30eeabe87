import type { Api } from '../api';
import { TapscopeError } from '../errors';
import { type Channel, fromMainSchema, type ToMain } from './channel';

interface Waiting {
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

export function connectApi(channel: Channel, onClose?: () => void): Api {
  const waiting = new Map<number, Waiting>();
  const listeners = new Map<string, Set<(payload: never) => void>>();
  const send = (message: ToMain): void => channel.send(message);
  let lastId = 0;
  let closed: TapscopeError | undefined;

  channel.listen(
    (arrived) => {
      const message = fromMainSchema.safeParse(arrived).data;
      if (message?.kind === 'result') waiting.get(message.id)?.resolve(message.value);
      if (message?.kind === 'failure')
        waiting.get(message.id)?.reject(new TapscopeError(message.code, message.message));
      if (message?.kind === 'event')
        listeners.get(message.name)?.forEach((listener) => listener(message.payload as never));
    },
    () => {
      closed = new TapscopeError('closed', 'The Tapscope app has quit, or does not answer. Start it again.');
      waiting.forEach((call) => call.reject(closed));
      onClose?.();
    },
  );

  return {
    async call(name, params, signal) {
      signal?.throwIfAborted();
      if (closed) throw closed;
      const id = ++lastId;
      const cancel = (): void => {
        send({ kind: 'cancel', id });
        waiting.get(id)?.reject(signal?.reason);
      };
      signal?.addEventListener('abort', cancel);
      try {
        return await new Promise((resolve, reject) => {
          waiting.set(id, { resolve, reject });
          send({ kind: 'call', id, name, params });
        });
      } finally {
        waiting.delete(id);
        signal?.removeEventListener('abort', cancel);
      }
    },
    on(name, listener) {
      const set = listeners.get(name) ?? new Set();
      listeners.set(name, set.add(listener));
      return () => void set.delete(listener);
    },
  };
}
