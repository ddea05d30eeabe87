import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf, TapscopeError } from '../../shared/errors';
import { keysIn } from '../../shared/model/key-variables';
import { SecretMatcher } from '../../shared/redaction/matcher';
import { readTextFile } from './text-file';

const MAX_FILE_BYTES = 512 * 1024;
const MAX_ENTRY_CHARS = 4000;
const HIDDEN = '[hidden]';

/** Text that looks like a credential: in a URL, after a scheme or a name, or in a provider's own form. */
const CREDENTIALS = [
  /(?<=:\/\/)[^\s/@]+(?=@)/g,
  /(?<=\bBearer )[\w.~+/=-]+/g,
  /(?<=(?:key|token|secret|password)=)[^\s&"')]+/gi,
  /\b(?:sk-|AIza)[\w-]{16,}/g,
];

/** Writes failures to `tapscope.log`. A full file becomes `tapscope.old.log`, so the two stay within 1 MB. */
export class LogFile {
  readonly path: string;
  private readonly secrets = new SecretMatcher();
  private lastEntry?: string;

  constructor(home: string, env: NodeJS.ProcessEnv) {
    this.path = join(home, 'tapscope.log');
    for (const key of keysIn(env)) this.conceal(key);
  }

  /** Keeps a key or a secret out of every later entry. */
  conceal(secret: string): void {
    this.secrets.add(secret, HIDDEN);
  }

  /** Never throws: a full disk must not turn one failure into two. A failure that repeats is written once. */
  write(where: string, failure: unknown): void {
    const isBug = failure instanceof Error && !(failure instanceof TapscopeError);
    const said = this.scrub((isBug && failure.stack) || messageOf(failure)).slice(0, MAX_ENTRY_CHARS);
    // Indented, so that no text from a phone can pass for an entry of its own.
    const entry = `${where}: ${said}`.replace(/\s*[\r\n]\s*/g, '\n    ');
    if (entry === this.lastEntry) return;
    this.lastEntry = entry;
    try {
      this.append(`${new Date().toISOString()} ${entry}\n`);
    } catch {
      // There is nowhere left to say so.
    }
  }

  /** For a window to show. Empty when nothing has failed. */
  read(): string {
    return readTextFile(this.path) ?? '';
  }

  /** The path, with a file at it for another program to open. */
  touch(): string {
    this.append('');
    return this.path;
  }

  private append(text: string): void {
    mkdirSync(dirname(this.path), { recursive: true });
    const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
    if (size + Buffer.byteLength(text) > MAX_FILE_BYTES) renameSync(this.path, this.path.replace(/log$/, 'old.log'));
    appendFileSync(this.path, text, { mode: 0o600 });
  }

  private scrub(text: string): string {
    return CREDENTIALS.reduce((rest, credential) => rest.replace(credential, HIDDEN), this.secrets.scrub(text));
  }
}
