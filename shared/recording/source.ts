import { gunzipSync } from 'fflate';
import type { z } from 'zod';
import { turnSchema } from '../agent/run-schema';
import type { Turn } from '../agent/run-state';
import type { Capture } from '../capture/capture';
import { jsonOrNothing } from '../text/json';
import { fromStored } from '../saved/stored-capture';
import { damaged, type Exchange, exchangeSchema, type ScreenRef, type StepEntry } from './format';
import type { Recording } from './recording';

/** A recording and the way to its files, be they on disk, behind the API or inside a page. */
export interface Source {
  recording: Recording;
  /** A file as it is stored. */
  read: (file: string) => Promise<Uint8Array>;
}

const MAX_CONTENT_BYTES = 128 * 2 ** 20;

/** A stored file's content. A gzip ends with its content's length, and no more than that is unpacked. */
export function unpack(file: string, stored: Uint8Array): Uint8Array {
  if (!file.endsWith('.gz')) return stored;
  try {
    const length = new DataView(stored.buffer, stored.byteOffset).getUint32(stored.length - 4, true);
    if (length <= MAX_CONTENT_BYTES) return gunzipSync(stored, { out: new Uint8Array(length) });
  } catch {
    // Said below, in the user's terms.
  }
  throw damaged(`${file} cannot be unpacked`);
}

export function jsonOf(file: string, stored: Uint8Array): unknown {
  return jsonOrNothing(new TextDecoder().decode(unpack(file, stored)));
}

async function readAs<Value>(source: Source, file: string, schema: z.ZodType<Value>): Promise<Value> {
  const parsed = schema.safeParse(jsonOf(file, await source.read(file)));
  if (!parsed.success) throw damaged(`${file} does not hold what its step says`);
  return parsed.data;
}

export function readTurn(source: Source, step: StepEntry): Promise<Turn> {
  return readAs(source, step.turn, turnSchema).then((turn) => ({ ...turn, number: step.number }));
}

export async function readExchange(source: Source, { exchange }: StepEntry): Promise<Exchange | undefined> {
  return exchange === undefined ? undefined : readAs(source, exchange, exchangeSchema);
}

export async function readCapture(source: Source, screen: ScreenRef | undefined): Promise<Capture | undefined> {
  if (!screen) return undefined;
  const stored = jsonOf(screen.tree, await source.read(screen.tree)) as Partial<Capture> | undefined;
  // A screen whose tree could not be read has no nodes, which no capture file may have.
  if (stored?.nodes?.length === 0 && stored.size)
    return { format: 'uiautomator', nodes: [], windows: [], toasts: [], rotation: 0, facts: {}, size: stored.size };
  return fromStored(stored);
}

/** A step with its captures, which a replay and a test are made from. */
export interface WholeStep {
  entry: StepEntry;
  turn: Turn;
  seen?: Capture;
  before?: Capture;
  after?: Capture;
}

export async function readStep(source: Source, entry: StepEntry): Promise<WholeStep> {
  const reading = readCapture(source, entry.before);
  const other = (screen: ScreenRef | undefined): Promise<Capture | undefined> =>
    screen?.tree === entry.before?.tree ? reading : readCapture(source, screen);
  const [turn, seen, before, after] = await Promise.all([
    readTurn(source, entry),
    other(entry.seen),
    reading,
    other(entry.after),
  ]);
  return { entry, turn, seen, before, after };
}

export function joinBytes(pieces: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const joined = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  pieces.reduce((at, piece) => (joined.set(piece, at), at + piece.length), 0);
  return joined;
}
