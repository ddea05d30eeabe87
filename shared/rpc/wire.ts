import { Decoder, Encoder } from '@msgpack/msgpack';

// MessagePack, since video and screenshots would grow by a third in JSON.
const encoder = new Encoder({ ignoreUndefined: true });
const decoder = new Decoder();

export const SOCKET_PATH = '/api';

export function encodeMessage(message: unknown): Uint8Array<ArrayBuffer> {
  return encoder.encode(message);
}

export function decodeMessage(bytes: ArrayBuffer | Uint8Array): unknown {
  try {
    return decoder.decode(bytes);
  } catch {
    return undefined;
  }
}
