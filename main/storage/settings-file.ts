import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { describeIssues, messageOf, TapscopeError } from '../../shared/errors';
import { DEFAULT_SETTINGS, type Settings, settingsChangeSchema } from '../../shared/settings';
import { readTextFile, writeTextFile } from './text-file';

const VERSION = 1;
const envelope = z.looseObject({ version: z.int().default(VERSION) });

/** The user's `settings.json`, and the current settings. Fields that this release does not know are kept. */
export class SettingsFile {
  readonly warnings: string[] = [];
  private readonly path: string;
  private stored: Record<string, unknown> = {};
  private newer?: TapscopeError;
  current = DEFAULT_SETTINGS;

  constructor(home: string) {
    this.path = join(home, 'settings.json');
    const damage = this.load();
    if (damage === undefined) return;
    const aside = `${this.path}.damaged-${Date.now()}`;
    renameSync(this.path, aside);
    this.warnings.push(
      `The settings could not be read (${damage}), so defaults are used. The file is kept as ${aside}.`,
    );
  }

  change(change: Partial<Settings>): Settings {
    // Another Tapscope process, or the user's editor, may have written since.
    const damage = this.load();
    if (damage !== undefined) {
      const next = 'Mend the file, or delete it, and make the change again.';
      throw new TapscopeError('storage', `${this.path} cannot be read (${damage}), so nothing was saved. ${next}`);
    }
    if (this.newer) throw this.newer;
    const given = Object.fromEntries(Object.entries(change).filter(([, value]) => value !== undefined));
    writeTextFile(this.path, `${JSON.stringify({ version: VERSION, ...this.stored, ...given }, null, 2)}\n`);
    return (this.current = { ...this.current, ...given });
  }

  /** Returns what is wrong with a damaged file. */
  private load(): string | undefined {
    const text = readTextFile(this.path);
    [this.stored, this.newer] = [{}, undefined];
    if (text === undefined) return undefined;
    try {
      const stored = envelope.parse(JSON.parse(text));
      if (stored.version > VERSION) {
        const message = `${this.path} is from a newer Tapscope, so it is left alone and defaults are used. Update Tapscope.`;
        this.newer = new TapscopeError('newer-format', message);
        this.warnings.push(message);
        return undefined;
      }
      this.current = { ...DEFAULT_SETTINGS, ...settingsChangeSchema.parse(stored) };
      this.stored = stored;
      return undefined;
    } catch (error) {
      return error instanceof z.ZodError ? describeIssues(error) : messageOf(error);
    }
  }
}
