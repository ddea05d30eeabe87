import { writeFileSync } from 'atomically';
import { stringify } from 'csv-stringify/sync';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { failureOf, messageOf, TapscopeError } from '../../shared/errors';
import { resultsHtml } from '../../shared/eval/html';
import {
  caseOf,
  differencesOf,
  OTHER_INSTRUCTIONS,
  parseResults,
  type Results,
  RESULTS_VERSION,
  type Setup,
  type Trial,
  type TrialName,
} from '../../shared/eval/results';
import { summarise } from '../../shared/eval/summary';
import { readTextFile } from '../storage/text-file';

// prettier-ignore
const COLUMNS: (keyof Trial)[] = [
  'task', 'seed', 'representation', 'goal', 'tags', 'success', 'outcome', 'claimedDone', 'actions', 'recoveries',
  'invalidReplies', 'replies', 'modelMs', 'totalMs', 'inputTokens', 'outputTokens', 'detail', 'recording',
];

/** The folder of an evaluation's results. It is saved after every trial, so that the evaluation can resume. */
export class ResultsFolder {
  readonly results: Results;
  /** Why no trial may be added. Results made under other instructions can still be reported as they are. */
  private readonly whyClosed: string | undefined;

  constructor(
    readonly dir: string,
    setup: Setup,
  ) {
    const earlier = this.read();
    const differences = earlier?.trials.length ? differencesOf(earlier, setup) : [];
    if (differences.some((each) => each !== OTHER_INSTRUCTIONS)) throw this.mismatch(differences.join('; '));
    this.whyClosed = differences[0];
    const kept = earlier && this.whyClosed ? earlier : setup;
    this.results = { version: RESULTS_VERSION, ...kept, trials: earlier?.trials ?? [] };
  }

  has(name: TrialName): boolean {
    const same = this.results.trials.filter((trial) => caseOf(trial) === caseOf(name));
    if (same.some(({ digest }) => digest !== name.digest)) throw this.mismatch(`"${name.task}" has changed since`);
    const isDone = same.some(({ representation }) => representation === name.representation);
    if (!isDone && this.whyClosed) throw this.mismatch(this.whyClosed);
    return isDone;
  }

  add(trial: Trial): void {
    this.results.trials.push(trial);
    this.save();
  }

  save(): void {
    const write = (name: string, text: string): void => {
      const path = join(this.dir, name);
      try {
        writeFileSync(path, text);
      } catch (error) {
        const next = 'Close it in other programs, check the disk, or give another --out.';
        throw new TapscopeError('storage', `Could not write ${path} (${messageOf(error)}). ${next}`);
      }
    };
    write('results.json', `${JSON.stringify(this.report(), undefined, 2)}\n`);
    write('report.html', resultsHtml(this.results));
    write('results.csv', resultsCsv(this.results));
  }

  report(): object {
    const { trials, ...setup } = this.results;
    return { ...setup, summary: summarise(this.results), trials };
  }

  private read(): Results | undefined {
    if (!existsSync(this.dir)) return undefined;
    const path = join(this.dir, 'results.json');
    // Recordings in the folder get replaced, so it must be empty or a results folder.
    if (
      !statSync(this.dir).isDirectory() ||
      (!existsSync(path) && readdirSync(this.dir).some((name) => name[0] !== '.'))
    ) {
      throw new TapscopeError(
        'usage',
        `${this.dir} holds something other than results. Give --out a new or empty folder.`,
      );
    }
    const text = readTextFile(path);
    try {
      return text === undefined ? undefined : parseResults(text);
    } catch (error) {
      throw new TapscopeError(failureOf(error).code, `${path}: ${messageOf(error)}`);
    }
  }

  private mismatch(how: string): TapscopeError {
    return new TapscopeError(
      'usage',
      `${this.dir} holds results that cannot be continued: ${how}. Give another --out.`,
    );
  }
}

/** The byte order mark makes spreadsheets read UTF-8, and a cell that would start a formula gains a quote. */
function resultsCsv({ subject, trials }: Results): string {
  const rows = trials.map((trial) => ({ ...trial, subject, tags: trial.tags.join(', ') }));
  const columns = ['subject', ...COLUMNS];
  return stringify(rows, { columns, header: true, bom: true, escape_formulas: true, cast: { boolean: String } });
}
