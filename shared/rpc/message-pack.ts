import { Decoder } from '@msgpack/msgpack';

/** Room for a capture of the most nodes. A list, a map or a run of bytes counts as `CONTAINER_COST` values beside its own. */
const MAX_VALUES = 16e6;
const CONTAINER_COST = 16;

type Opener = (this: Decoder, size: number, headOffset?: number) => unknown;

/**
 * Decodes MessagePack from outside. The library makes room for a list as soon as it reads its length, so a few bytes
 * could ask for gigabytes, and it has no option for the lengths in total. They are counted where it opens each.
 */
export function decodeWithinLimits(bytes: ArrayBuffer | Uint8Array): unknown {
  let [values, containers] = [0, 0];
  const decoder = new Decoder();
  const names = ['pushArrayState', 'pushMapState', 'decodeBinary'] as const;
  const openers = decoder as unknown as Record<(typeof names)[number], Opener>;
  for (const name of names) {
    const open = openers[name];
    openers[name] = (size, headOffset) => {
      // A run of bytes is a view of the message, so it costs one object whatever its length.
      if (name !== 'decodeBinary') values += size;
      if (values > bytes.byteLength || values + ++containers * CONTAINER_COST > MAX_VALUES)
        throw new RangeError('The message claims more values than it may hold.');
      return open.call(decoder, size, headOffset);
    };
  }
  return decoder.decode(bytes);
}
