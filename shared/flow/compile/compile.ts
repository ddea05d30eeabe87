// A recording as a flow. Replay, the exports to other tools and "save as flow" all begin here.
import { group } from 'd3-array';
import type { Capture } from '../../capture/capture';
import { TapscopeError } from '../../errors';
import { isHome } from '../../recording/effects';
import { type Job, paced } from '../../recording/export/job';
import type { StepEntry } from '../../recording/format';
import { readStep, type Source, type WholeStep } from '../../recording/source';
import { appOf } from '../../semantic/semantic';
import { type Flow, FLOW_VERSION, type FlowCheck, type FlowStep } from '../flow';
import { literal, mapTexts } from '../variables';
import { variableFor, WITHHELD } from '../withheld';
import { writeFlow } from '../write';
import { actionOf } from './action';
import { checksAfter, checksBefore } from './checks';
import { type Draft, type Reason, reasonBefore, reasonOfItsOwn, REASONS } from './leave-out';
import { isSame } from './recorded-step';

export interface CompiledFlow {
  flow: Flow;
  /** For each of the flow's steps, the recorded one that it was made from or for. */
  origins: WholeStep[];
  /** Every other recorded step. */
  leftOut: { number: number; reason: Reason; step?: FlowStep }[];
}

export interface CompileOptions extends Omit<Job, 'write'> {
  /** The first and last recorded step to take, by number. A stretch goes on from where the phone is, and restarts no app. */
  stretch?: { from: number; to?: number };
  /** The steps after which the caller adds a check. What such a step typed counts, even if the next one types over it. */
  checkedAfter?: number[];
  /** For a caller that compiles a growing recording again and again, and keeps what it has read. */
  readStep?: typeof readStep;
}

/** How many steps to each side are searched for other views of a step's page. */
const NEARBY_STEPS = 8;
const LONGEST_NAME = 200;

/** Whether the steps lead all the way to the goal. Driving by hand and an MCP client state none to fall short of. */
export function reachesGoal({ recording: { result, manifest } }: Source): boolean {
  return result?.outcome === 'completed' || manifest.goal === '' || manifest.by.kind === 'client';
}

/** The flow of a recording, which may still be going on. It has no steps if none reached the phone. */
export async function compile(source: Source, options: CompileOptions = {}): Promise<CompiledFlow> {
  const { from = 1, to = Infinity } = options.stretch ?? {};
  // A step is numbered once its verdict is in, and the user may have touched the phone while that was awaited.
  const when = ({ sentMs, endMs }: StepEntry): number => sentMs ?? endMs;
  const entries = source.recording.steps.filter(({ number }) => number >= from && number <= to);
  const wholes: WholeStep[] = [];
  for (const entry of paced(
    entries.toSorted((a, b) => when(a) - when(b)),
    options,
  ))
    wholes.push(await (options.readStep ?? readStep)(source, entry));

  const { kept, leftOut } = sift(
    wholes.map((whole, at) => ({ whole, step: actionOf(whole, screensNear(wholes, at)) })),
    options.checkedAfter ?? [],
  );
  const made = kept.some(({ step }) => step && step.type !== 'wait') ? withChecks(kept) : [];
  const placed = options.stretch ? made.map(resumed) : withStart(made);
  const secrets = new Set<string>();
  const steps = placed.map(({ whole, step }) => withVariables(step, whole.entry.number, secrets));
  const title = source.recording.manifest.title.replace(WITHHELD, '…').slice(0, LONGEST_NAME).trim();
  // It would pass, under the name of a goal that it never reaches.
  const name = options.stretch || reachesGoal(source) ? title : `UNFINISHED, stops before its goal: ${title}`;
  const flow: Flow = { version: FLOW_VERSION, name: name || undefined, secrets: [...secrets], steps };
  return { flow, origins: placed.map(({ whole }) => whole), leftOut };
}

/** As `compile`, for a test that is to be written. */
export async function compileTest(source: Source, options?: CompileOptions): Promise<CompiledFlow> {
  const compiled = await compile(source, options);
  if (compiled.flow.steps.length > 0) return compiled;
  throw new TapscopeError('no-steps', 'No step of this recording reached the phone, so there is no test to write.');
}

/** A sentence for each reason, such as "Left out steps 2, 3: a step scrolls to its own target." */
export function describeLeftOut({ leftOut }: Pick<CompiledFlow, 'leftOut'>): string[] {
  return [...group(leftOut, ({ reason }) => reason)].map(([reason, steps]) => {
    const numbers = steps.map(({ number }) => number).join(', ');
    return `Left out recorded step${steps.length > 1 ? 's' : ''} ${numbers}: ${REASONS[reason]}.`;
  });
}

/** The flow's file, which ends by saying what it leaves out. */
export function flowText(compiled: CompiledFlow): string {
  return [writeFlow(compiled.flow), ...describeLeftOut(compiled).map((line) => `# ${line}\n`)].join('');
}

type Made = Required<Draft>;

function screensNear(wholes: WholeStep[], at: number): Capture[] {
  const page = wholes[at]?.before?.facts.activity;
  const near = wholes.slice(Math.max(0, at - NEARBY_STEPS), at + NEARBY_STEPS);
  return near.flatMap(({ before }) => (page && before?.facts.activity === page ? [before] : []));
}

/** From the last step to the first, since whether one is needed depends on the next. */
function sift(drafts: Draft[], checkedAfter: number[]): Pick<CompiledFlow, 'leftOut'> & { kept: Draft[] } {
  const kept: Draft[] = [];
  const leftOut: CompiledFlow['leftOut'] = [];
  for (const draft of drafts.toReversed()) {
    const reason = reasonOfItsOwn(draft) ?? (kept[0] && reasonBefore(draft, kept[0]));
    const isChecked = (reason === 'corrected' || reason === 'focus') && checkedAfter.includes(draft.whole.entry.number);
    if (reason && !isChecked) leftOut.unshift({ number: draft.whole.entry.number, reason, step: draft.step });
    else kept.unshift(draft);
  }
  return { kept, leftOut };
}

function withChecks(drafts: Draft[]): Made[] {
  const made: Made[] = [];
  const add = (whole: WholeStep, checks: FlowCheck[]): void => {
    const last = made.at(-1)?.step;
    const promised = last?.type === 'set' ? [{ control: last.control, checked: last.checked, value: last.value }] : [];
    const known = last?.type === 'check' ? last.checks : [...promised, ...(last?.expect ?? [])];
    const fresh = checks.filter((check) => !known.some((other) => isSame(check, other)));
    if (fresh.length > 0) made.push({ whole, step: { type: 'check', checks: fresh } });
  };
  for (const { whole, step } of drafts) {
    const checks = checksAfter(whole, step);
    // A change of the picture lies between two moments, and a `check` step has one.
    add(whole, step ? checksBefore(whole) : checks.filter((check) => !('pixels' in check)));
    if (step) made.push({ whole, step: { ...step, expect: checks.length > 0 ? checks : undefined } });
  }
  return made;
}

/** A launch that itself restarted its app or cleared its data still does. */
function resumed({ whole, step }: Made): Made {
  return { whole, step: step.type === 'launch' ? { ...step, reset: step.reset ?? 'none' } : step };
}

/** An app is restarted when a flow first enters it. One that the recording began in is taken as it is. */
function withStart(made: Made[]): Made[] {
  const first = made[0];
  const opensAnything = ['launch', 'open_link', 'stop', 'shell', 'install'].includes(first?.step.type ?? '');
  const start = first?.whole.before;
  const isInApp = start && !opensAnything && !isHome(start) && appOf(start) !== '';
  const entered = new Set<string>();
  const rest = made.map((one) => {
    const { whole, step } = one;
    if (whole.before && (isInApp || one !== first)) entered.add(appOf(whole.before));
    return step.type === 'launch' && entered.has(step.app) ? resumed(one) : one;
  });
  return isInApp ? [resumed({ whole: first.whole, step: { type: 'launch', app: appOf(start) } }), ...rest] : rest;
}

/** Screen text becomes literal text, and each secret or hidden text a variable. */
function withVariables(step: FlowStep, number: number, secrets: Set<string>): FlowStep {
  return mapTexts(step, (text) =>
    literal(text).replace(WITHHELD, (mark) => {
      const name = variableFor(mark, number);
      secrets.add(name);
      return `\${${name}}`;
    }),
  );
}
