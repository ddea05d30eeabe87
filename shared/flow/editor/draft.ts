// A recording on its way into a flow: its compiled steps, the checks to keep or drop, and the user's own assertions.
import type { Capture } from '../../capture/capture';
import type { WholeStep } from '../../recording/source';
import { showsText } from '../../semantic/find-text';
import { semanticOf } from '../../semantic/semantic';
import type { CompiledFlow } from '../compile/compile';
import { isSame, targetIn } from '../compile/recorded-step';
import type { FlowCheck, FlowStep } from '../flow';
import { PROPOSAL_KINDS, proposeChecks, type ProposedCheck, proposeTerms } from '../propose-checks';
import { literal, mapTexts } from '../variables';

/** A check that the user made on the screen after a recorded step, or after step 0 for the first. Its texts are as shown. */
export interface Assertion {
  after: number;
  check: FlowCheck;
}

export interface Choices {
  /** Whether to keep a row or a check, by its key, where the user has said. */
  kept: Record<string, boolean>;
  assertions: Assertion[];
}

export interface DraftCheck {
  key: string;
  check: FlowCheck;
  /** Such as "The total". */
  why?: string;
  isKept: boolean;
}

export interface DraftRow {
  key: string;
  /** With no checks. A row that only checks has none. */
  action?: FlowStep;
  checks: DraftCheck[];
  isKept: boolean;
}

export const NO_CHOICES: Choices = { kept: {}, assertions: [] };

/** Proposals of these kinds are shown even where the compiler took another. */
const WORTH_SHOWING: ProposedCheck['kind'][] = ['total', 'confirmation', 'amount', 'title'];
const MOST_UNTICKED = 2;

const proposals = new WeakMap<WholeStep, { before: ProposedCheck[]; after: ProposedCheck[] }>();

/** Worked out once for a step, since a draft is made anew at each step that is recorded. */
function proposalsAt(whole: WholeStep): { before: ProposedCheck[]; after: ProposedCheck[] } {
  const { before, after, turn } = whole;
  const action = turn.proposal?.action;
  const found =
    proposals.get(whole) ??
    mapTexts(
      {
        before: before && action ? proposeTerms({ action, node: targetIn(whole) }, before) : [],
        after: before && after ? proposeChecks(before, after) : [],
      },
      literal,
    );
  proposals.set(whole, found);
  return found;
}

export function draftOf({ flow, origins }: CompiledFlow, { kept, assertions }: Choices): DraftRow[] {
  const checkRow = (row: string, check: FlowCheck, why: string | undefined, isKept: boolean): DraftCheck => {
    const key = `${row} ${JSON.stringify(check)}`;
    return { key, check, why, isKept: kept[key] ?? isKept };
  };
  const taken = flow.steps.flatMap((step) => (step.type === 'check' ? step.checks : (step.expect ?? [])));
  const isStart = (at: number): boolean => at === 0 && flow.steps[0]?.type === 'launch' && origins[1] === origins[0];

  const rows = flow.steps.map((step, at) => {
    const whole = origins[at]!;
    const key = `${whole.entry.number} ${step.type}`;
    const own = step.type === 'check' ? step.checks : (step.expect ?? []);
    const proposed = isStart(at) ? [] : proposalsAt(whole)[step.type === 'check' ? 'before' : 'after'];
    const whyOf = (check: FlowCheck): string | undefined => {
      const kind = proposed.find((one) => isSame(one.check, check))?.kind;
      return kind && PROPOSAL_KINDS[kind];
    };
    const others = proposed
      .filter(({ kind, check }) => WORTH_SHOWING.includes(kind) && !taken.some((other) => isSame(other, check)))
      .slice(0, step.type === 'check' ? 0 : MOST_UNTICKED);
    const checks = [
      ...own.map((check) => checkRow(key, check, whyOf(check), true)),
      ...others.map(({ kind, check }) => checkRow(key, check, PROPOSAL_KINDS[kind], false)),
    ];
    const action = step.type === 'check' ? undefined : { ...step, expect: undefined };
    return { order: isStart(at) ? -1 : whole.entry.number, row: { key, action, checks, isKept: kept[key] ?? true } };
  });

  for (const assertion of assertions) {
    const after = placeOf(assertion, origins);
    const key = `${after} asserted`;
    const check = checkRow(key, mapTexts(assertion.check, literal), 'Yours', true);
    const same = rows.find(({ row }) => row.key === key)?.row;
    const next = rows.findIndex(({ order }) => order > after);
    const row = { key, action: undefined, checks: [check], isKept: true };
    if (!same) rows.splice(next < 0 ? rows.length : next, 0, { order: after, row });
    else if (!same.checks.some((other) => other.key === check.key)) same.checks.push(check);
  }
  return withoutRepeats(rows.map(({ row }) => row));
}

/** A text that is asserted to be gone is still on the screen, so its check waits for the step that takes it away. */
function placeOf({ after, check }: Assertion, origins: WholeStep[]): number {
  if (!('gone' in check)) return after;
  const lacks = (capture?: Capture): boolean => capture !== undefined && !showsText(semanticOf(capture), check.gone);
  const later = origins.filter(({ entry }) => entry.number > after);
  const step = later.find((whole) => lacks(whole.before) || lacks(whole.after));
  if (!step) return later.at(-1)?.entry.number ?? after;
  return lacks(step.before) ? step.entry.number - 1 : step.entry.number;
}

/** A proposal right beside the user's own check of the same thing gives way to it. */
function withoutRepeats(rows: DraftRow[]): DraftRow[] {
  const isOwn = (row?: DraftRow): boolean => row?.key.endsWith(' asserted') === true;
  return rows
    .map((row, at) => {
      const beside = [row.action ? undefined : rows[at - 1], rows[at + 1]].flatMap((other) =>
        isOwn(other) ? other!.checks : [],
      );
      const isRepeat = ({ check }: DraftCheck): boolean => beside.some((own) => isSame(own.check, check));
      return isOwn(row) ? row : { ...row, checks: row.checks.filter((check) => !isRepeat(check)) };
    })
    .filter(({ action, checks }) => action ?? checks.length > 0);
}

/** The steps that the user has kept. */
export function keptSteps(rows: DraftRow[]): FlowStep[] {
  return rows.flatMap(({ action, checks: all, isKept }): FlowStep[] => {
    const checks = all.filter((one) => one.isKept).map(({ check }) => check);
    if (!isKept) return [];
    if (action) return [{ ...action, expect: checks.length > 0 ? checks : undefined }];
    return checks.length > 0 ? [{ type: 'check', checks }] : [];
  });
}
