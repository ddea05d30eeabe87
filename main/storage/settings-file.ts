import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { changeRules, type Rule, type RuleChange, ruleSchema } from '../../shared/agent/policy/rules/rule';
import { describeIssues, messageOf, TapscopeError } from '../../shared/errors';
import { DEFAULT_SETTINGS, type Settings, settingsChangeSchema } from '../../shared/settings';
import { readTextFile, writeTextFile } from './text-file';

const VERSION = 1;
const envelope = z.looseObject({ version: z.int().default(VERSION) });

/** The user's `settings.json`, and the current settings. Fields and rules that cannot be read are kept in it. */
export class SettingsFile {
  readonly warnings: string[] = [];
  private readonly path: string;
  private stored: Record<string, unknown> = {};
  private unreadRules: { rule: unknown; fault: string }[] = [];
  private newer?: TapscopeError;
  current = DEFAULT_SETTINGS;

  constructor(home: string) {
    this.path = join(home, 'settings.json');
    const damage = this.load();
    for (const { rule, fault } of this.unreadRules)
      this.warnings.push(`The rule ${JSON.stringify(rule)} is not in force (${fault}). Mend it in ${this.path}.`);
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
    const rules = change.rules && { rules: [...change.rules, ...this.unreadRules.map(({ rule }) => rule)] };
    writeTextFile(this.path, `${JSON.stringify({ version: VERSION, ...this.stored, ...given, ...rules }, null, 2)}\n`);
    return (this.current = { ...this.current, ...given });
  }

  changeRules(change: RuleChange): Settings {
    this.load();
    return this.change({ rules: changeRules(this.current.rules, change) });
  }

  /** Returns what is wrong with a damaged file. */
  private load(): string | undefined {
    const text = readTextFile(this.path);
    [this.stored, this.unreadRules, this.newer] = [{}, [], undefined];
    if (text === undefined) return undefined;
    try {
      const stored = envelope.parse(JSON.parse(text));
      if (stored.version > VERSION) {
        const message = `${this.path} is from a newer Tapscope, so it is left alone and defaults are used. Update Tapscope.`;
        this.newer = new TapscopeError('newer-format', message);
        this.warnings.push(message);
        return undefined;
      }
      this.current = { ...DEFAULT_SETTINGS, ...settingsChangeSchema.parse({ ...stored, rules: [] }) };
      this.current.rules = [stored.rules ?? []].flat().flatMap((rule) => this.readRule(rule));
      this.stored = stored;
      return undefined;
    } catch (error) {
      return error instanceof z.ZodError ? describeIssues(error) : messageOf(error);
    }
  }

  private readRule(rule: unknown): Rule[] {
    const { data, error } = ruleSchema.safeParse(rule);
    if (error) this.unreadRules.push({ rule, fault: describeIssues(error) });
    return data ? [data] : [];
  }
}
