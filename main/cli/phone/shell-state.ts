// What `tapscope phone` keeps from one command to the next, in the data folder's `shell`.
import { waitForLockSync } from 'fs-native-extensions';
import { createHash } from 'node:crypto';
import { closeSync, mkdirSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import type { PhoneId } from '../../../shared/device/phones';
import { messageOf, TapscopeError } from '../../../shared/errors';
import { withoutPasswords } from '../../../shared/redaction/without-passwords';
import { fromStored, toStored } from '../../../shared/saved/stored-capture';
import { jsonOrNothing, printableJson } from '../../../shared/text/json';
import { countingIn, type IdCounter, Screens, type Shown, shownWith } from '../../mcp/screens';
import { homeFrom } from '../../storage/home';
import { readTextFile, writeTextFile } from '../../storage/text-file';

/** `inspect` and the window number a screen from 1. One of their ids must never pass for one of the shell's. */
const IDS_BEGIN_AFTER = 1000;

/** Steps from before so long a pause belong to another piece of work. */
const UNSAVED_FOR_MS = 3_600_000;

const stateSchema = z.object({
  version: z.literal(1),
  counts: z.record(z.string(), z.int().min(IDS_BEGIN_AFTER)),
  /** The phone that `devices --use` picked. */
  serial: z.string().optional(),
  /** The recordings that `save-flow` would save, and when the last was added. */
  unsaved: z.object({ dirs: z.array(z.string()), atMs: z.number() }).optional(),
});
type State = z.infer<typeof stateSchema>;

const shownSchema = z.object({ capture: z.unknown(), readAtMs: z.number(), names: z.record(z.string(), z.string()) });
const screensSchema = z.object({ version: z.literal(1), last: shownSchema.optional(), mapped: shownSchema.optional() });

const folder = (): string => join(homeFrom(process.env), 'shell');
const statePath = (): string => join(folder(), 'state.json');
const screensPath = (phone: PhoneId): string =>
  join(folder(), `screens-${createHash('sha256').update(phone).digest('hex').slice(0, 16)}.json`);

function readState(): State {
  const text = readTextFile(statePath());
  const state =
    text === undefined ? { version: 1 as const, counts: {} } : stateSchema.safeParse(jsonOrNothing(text)).data;
  if (state) return state;
  // Counting anew would give out ids that the caller may still hold.
  throw new TapscopeError('damaged', `${statePath()} is damaged. Delete its folder, and take new ids from map.`);
}

function openLock(): number {
  try {
    mkdirSync(folder(), { recursive: true });
    return openSync(join(folder(), 'lock'), 'a');
  } catch (error) {
    const next = 'Check its permissions, or set TAPSCOPE_HOME to another folder.';
    throw new TapscopeError('storage', `Could not write in ${folder()} (${messageOf(error)}). ${next}`);
  }
}

/** Under a lock, since commands may run side by side. */
function changeState<Result>(change: (state: State) => Result): Result {
  const lock = openLock();
  try {
    waitForLockSync(lock);
    const state = readState();
    const result = change(state);
    writeTextFile(statePath(), printableJson(state));
    return result;
  } finally {
    closeSync(lock);
  }
}

const storedCounter: IdCounter = {
  take: (roles) =>
    roles.length === 0 ? [] : changeState(({ counts }) => countingIn(counts, IDS_BEGIN_AFTER).take(roles)),
  wasGiven: (id) => countingIn(readState().counts, IDS_BEGIN_AFTER).wasGiven(id),
};

export const pickedSerial = (): string | undefined => readState().serial;

export function pickSerial(serial: string): void {
  changeState((state) => (state.serial = serial));
}

export function unsavedRecordings(): string[] {
  const { unsaved } = readState();
  return unsaved && Date.now() - unsaved.atMs < UNSAVED_FOR_MS ? unsaved.dirs : [];
}

export function keepUnsaved(dirs: string[]): void {
  changeState((state) => (state.unsaved = { dirs, atMs: Date.now() }));
}

function stored({ capture, names }: Shown): z.infer<typeof shownSchema> {
  return { capture: toStored(withoutPasswords(capture)), readAtMs: capture.readAtMs, names: Object.fromEntries(names) };
}

function restored({ capture, readAtMs, names }: z.infer<typeof shownSchema>): Shown {
  const observation = {
    ...fromStored(capture),
    id: '',
    reader: 'dump',
    settled: true,
    readAtMs,
    monotonicMs: 0,
  } as const;
  return shownWith(observation, new Map(Object.entries(names)));
}

/** The screens that earlier commands showed, and with them the controls that their ids stand for. */
export class ShellScreens extends Screens {
  constructor() {
    super(storedCounter);
  }

  /** If they cannot be read, every earlier id is stale, which is safe. */
  restore(phone: PhoneId): void {
    try {
      const { last, mapped } = screensSchema.parse(jsonOrNothing(readTextFile(screensPath(phone)) ?? ''));
      [this.last, this.mapped] = [last && restored(last), mapped && restored(mapped)];
    } catch {
      this.forget();
    }
  }

  keep(phone: PhoneId): void {
    const { last, mapped } = this;
    writeTextFile(
      screensPath(phone),
      printableJson({ version: 1, last: last && stored(last), mapped: mapped && stored(mapped) }),
    );
  }
}
