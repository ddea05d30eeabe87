import { Encoder } from '@msgpack/msgpack';
import { decodeWithinLimits } from './message-pack';

// MessagePack, since video and screenshots would grow by a third in JSON.
const encoder = new Encoder({ ignoreUndefined: true });

export const SOCKET_PATH = '/api';

export function encodeMessage(message: unknown): Uint8Array<ArrayBuffer> {
  return encoder.encode(message);
}

export function decodeMessage(bytes: ArrayBuffer | Uint8Array): unknown {
  try {
    return decodeWithinLimits(bytes);
  } catch {
    return undefined;
  }
}
