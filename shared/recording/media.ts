import { encode } from '@msgpack/msgpack';
import { z } from 'zod';
import { decodeWithinLimits } from '../rpc/message-pack';
import { damaged, type VideoEntry } from './format';
import { joinBytes, type Source, unpack } from './source';

const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

/** One H.264 picture in Annex B, as the phone sent it. A key frame, and no other, has the SPS and PPS as `config`. */
const frameSchema = z.object({ atMs: z.number().min(0), data: bytes, config: bytes.optional() });
export type Frame = z.infer<typeof frameSchema>;

export function packFrames(frames: Frame[]): Uint8Array {
  return encode(frames, { ignoreUndefined: true });
}

export async function readFrames(source: Source, { file }: VideoEntry): Promise<Frame[]> {
  const content = unpack(file, await source.read(file));
  try {
    return z.array(frameSchema).parse(decodeWithinLimits(content));
  } catch {
    throw damaged(`${file} holds no video`);
  }
}

/** In Annex B the parameter sets travel with the key frame, and that is how the size may change at a rotation. */
export function packetOf({ config, data }: Frame): Uint8Array {
  return config ? joinBytes([config, data]) : data;
}

/** One stretch of narration, from switching the microphone on to switching it off. */
export interface Take {
  startMs: number;
  endMs: number;
  webm: Uint8Array<ArrayBuffer>;
}

export async function readTakes(source: Source): Promise<Take[]> {
  const { voice } = source.recording;
  const takes: Take[] = [];
  for (const startMs of new Set(voice.map((piece) => piece.startMs))) {
    const pieces = voice.filter((piece) => piece.startMs === startMs);
    const stored: Uint8Array[] = [];
    for (const { file } of pieces) stored.push(await source.read(file));
    takes.push({ startMs, endMs: pieces.at(-1)?.endMs ?? startMs, webm: joinBytes(stored) });
  }
  return takes;
}
