import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { insertSteps, replaceStep, rewriteStep, stepLinesOf } from '../edit';
import type { FlowStep } from '../flow';
import type { StepPlace } from '../plan';

/** A proposed change to one step of a flow's file. Nothing applies one unasked. */
export interface Repair extends Pick<StepPlace, 'file' | 'line' | 'index'> {
  /** Why, and whether it was tried, in a sentence or two. */
  reason: string;
  /** What the file should have in the step's place, variables and all. Absent where the step stays as it is. */
  steps?: FlowStep[];
  /** A new step to go before it. */
  before?: FlowStep;
  /** A line to stand above the steps, for what they replace and do not say themselves. */
  comment?: string;
}

/** A snapshot's baseline as it would have to be. `before` is absent for a new one. */
export interface NewBaseline {
  file: string;
  before?: string;
  text: string;
}

/** What became of a control that a step no longer finds. */
export interface Change {
  /** `changed` is a new id or role, or a selector that now fits several controls. */
  cause: 'renamed' | 'moved' | 'changed';
  reason: string;
}

/** A file's text with its repairs. Of several for one step, as from several phones, the first counts. */
export function applyRepairs(text: string, repairs: Repair[]): string {
  // From the end, so that a new step shifts no index that is still to come.
  return distinctRepairs(repairs).reduceRight((edited, { index, steps, before, comment }) => {
    const replaced = steps ? replaceStep(edited, index, ...steps) : edited;
    const noted = comment
      ? rewriteStep(replaced, index, `# ${comment}\n${stepLinesOf(replaced)[index]!.body}`)
      : replaced;
    return before ? insertSteps(noted, index, before) : noted;
  }, text);
}

/** One for each step, in the order of the file. */
export function distinctRepairs(repairs: Repair[]): Repair[] {
  return repairs
    .filter((repair) => repairs.find(({ index }) => index === repair.index) === repair)
    .sort((a, b) => a.index - b.index);
}

/** A unified diff that `git apply` and `patch -p1` take. `before` is undefined for a new file. */
export function patchOf(file: string, before: string | undefined, after: string): string {
  const path = file.replaceAll('\\', '/');
  const from = before === undefined ? '/dev/null' : `a/${path}`;
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(from, `b/${path}`, before ?? '', after, undefined, undefined, options);
}
