import { writeFileSync as writeAtomically } from 'atomically';
import { createHash } from 'node:crypto';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzip, gzipSync } from 'node:zlib';
import { messageOf, TapscopeError } from '../../shared/errors';
import {
  type FileKind,
  FILES_DIR,
  formatManifest,
  LOG_FILE,
  type LogEvent,
  type Manifest,
  MANIFEST_FILE,
  MOMENTS,
  parseManifest,
} from '../../shared/recording/format';
import { formatLog, parseLog } from '../../shared/recording/recording';
import { jsonOf } from '../../shared/recording/source';
import { readTextFile } from '../storage/text-file';

const FASTEST = { level: 1 };

/** shared/recording/export/new-files.ts must give the same names. */
export function nameOf(content: Uint8Array, kind: string): string {
  return `${createHash('sha256').update(content).digest('hex').slice(0, 32)}.${kind}`;
}

export function writeManifest(dir: string, manifest: Manifest): void {
  writeAtomically(join(dir, MANIFEST_FILE), formatManifest(manifest), { fsync: false });
}

function cannotRecordInto(dir: string, why: unknown): TapscopeError {
  return new TapscopeError('storage', `Cannot record into ${dir}: ${messageOf(why)}. Choose a new or empty folder.`);
}

export function checkIsUnused(dir: string): void {
  try {
    if (existsSync(dir) && readdirSync(dir).length > 0) throw new Error('it is not empty');
  } catch (error) {
    throw cannotRecordInto(dir, error);
  }
}

/**
 * Writes one recording's folder. A file is whole before it has its name, and has its name before the log speaks of it,
 * so the folder can be read whenever the process dies. Steps are written before their call returns, for the same reason.
 */
export class Writer {
  constructor(
    readonly dir: string,
    manifest: Manifest,
  ) {
    checkIsUnused(dir);
    try {
      mkdirSync(dir, { recursive: true, mode: 0o700 });
      writeManifest(dir, manifest);
      mkdirSync(join(dir, FILES_DIR));
    } catch (error) {
      throw cannotRecordInto(dir, error);
    }
  }

  append(event: LogEvent): void {
    appendFileSync(join(this.dir, LOG_FILE), formatLog([event]));
  }

  store(content: Uint8Array, kind: FileKind): string {
    const name = nameOf(content, kind);
    if (!existsSync(this.pathOf(name))) this.put(name, kind.endsWith('.gz') ? gzipSync(content, FASTEST) : content);
    return name;
  }

  storeJson(value: unknown): string {
    return this.store(Buffer.from(JSON.stringify(value)), 'json.gz');
  }

  /** Packed on another thread, since it may be megabytes, and in one chunk, since each waits for the event loop. */
  async storeVideo(content: Uint8Array): Promise<string> {
    const name = nameOf(content, 'video.gz');
    this.put(name, await promisify(gzip)(content, { ...FASTEST, chunkSize: content.length + 4096 }));
    return name;
  }

  /**
   * The one exception to appending: takes out of all that is written a text that has turned out to be a secret. If a
   * screen showed it, that screenshot goes too, and the video since the step that brought it up. `dirtyShot` is one
   * that no step names yet. Returns the time from which video was removed, if a screen showed it.
   */
  redact(scrub: <Value>(value: Value) => Value, dirtyShot?: number): number | undefined {
    const log = join(this.dir, LOG_FILE);
    const renamed = new Map<string, string>();
    const clean = (file: string): string => {
      if (!renamed.has(file)) renamed.set(file, this.storeJson(scrub(jsonOf(file, readFileSync(this.pathOf(file))))));
      return renamed.get(file) ?? file;
    };
    this.changeManifest(scrub);
    const dirty = new Set(dirtyShot === undefined ? [] : [dirtyShot]);
    let [cleanUntilMs, wasShown] = [0, false];
    const events = parseLog(readTextFile(log) ?? '').events.map((event) => {
      if (event.type !== 'step') return event;
      const step = { ...event, description: scrub(event.description), turn: clean(event.turn) };
      for (const moment of MOMENTS) {
        const screen = event[moment];
        step[moment] = screen && { ...screen, tree: clean(screen.tree) };
        const isDirty = screen !== undefined && clean(screen.tree) !== screen.tree;
        if (isDirty && screen.shot !== undefined) dirty.add(screen.shot);
        wasShown ||= isDirty;
        if (screen && moment === 'before' && !wasShown) cleanUntilMs = event.sentMs ?? event.startMs;
      }
      return { ...step, exchange: event.exchange && clean(event.exchange) };
    });
    const fromMs = dirty.size > 0 ? cleanUntilMs : undefined;
    const pictures = events.flatMap((event) =>
      (event.type === 'picture' && dirty.has(event.shot)) ||
      (event.type === 'video' && event.endMs >= (fromMs ?? Infinity))
        ? event.file
        : [],
    );
    writeAtomically(log, formatLog(events.filter((event) => !('file' in event && pictures.includes(event.file)))));
    for (const file of [...pictures, ...[...renamed].flatMap(([old, now]) => (old === now ? [] : old))])
      this.remove(file);
    return fromMs;
  }

  /** As `redact`, with no need of free space: it deletes the pictures and each file that holds the secret, and writes over the rest. */
  discardHolders(scrub: <Value>(value: Value) => Value): void {
    for (const file of readdirSync(join(this.dir, FILES_DIR))) {
      const content = file.endsWith('.json.gz') && jsonOf(file, readFileSync(this.pathOf(file)));
      if (content ? scrub(content) !== content : !file.endsWith('.voice')) this.remove(file);
    }
    const [manifest, log] = [join(this.dir, MANIFEST_FILE), join(this.dir, LOG_FILE)];
    writeFileSync(manifest, formatManifest(scrub(parseManifest(readFileSync(manifest, 'utf8')))));
    writeFileSync(log, formatLog(scrub(parseLog(readTextFile(log) ?? '').events)));
  }

  /** Starts from the file, since the recording may have been renamed meanwhile. */
  changeManifest(change: (manifest: Manifest) => Manifest): void {
    writeManifest(this.dir, change(parseManifest(readFileSync(join(this.dir, MANIFEST_FILE), 'utf8'))));
  }

  remove(file: string): void {
    rmSync(this.pathOf(file), { force: true });
  }

  private pathOf(name: string): string {
    return join(this.dir, FILES_DIR, name);
  }

  private put(name: string, bytes: Uint8Array): void {
    const partial = `${this.pathOf(name)}.partial`;
    try {
      writeFileSync(partial, bytes);
      renameSync(partial, this.pathOf(name));
    } catch (error) {
      rmSync(partial, { force: true });
      throw error;
    }
  }
}
