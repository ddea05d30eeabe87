// What a replay plays: the compiled flow, less what needs a model, with the recorded screens that each step met.
import type { RunResult } from '../../agent/run-state';
import { isVisual } from '../../agent/verify/checks';
import type { Capture } from '../../capture/capture';
import { type CompiledFlow, compile, describeLeftOut, reachesGoal } from '../../flow/compile/compile';
import type { Reason } from '../../flow/compile/leave-out';
import type { FlowCheck, FlowStep } from '../../flow/flow';
import { type FlowPlan, planFlow } from '../../flow/plan';
import { appOf } from '../../semantic/semantic';
import { readTurn, type Source, type WholeStep } from '../source';

/** What the recording tells of one step of the plan. */
export interface Cue {
  origin: WholeStep;
  /** The screen that the step began on. Absent where the recording left it out. */
  screen?: Capture;
  /** The step is the first in an app. That opens where it was left, which may not be the recorded page. */
  isEntering: boolean;
}

export interface Script {
  plan: FlowPlan;
  /** One for each of the plan's steps. */
  cues: Cue[];
  /** The result once every step has passed. */
  ending: RunResult;
}

/** Steps that are left out for these reasons did nothing to the phone, or were no part of the run. */
const NO_LOSS: Reason[] = ['unsent', 'local', 'unproven', 'detour'];

const NOTHING = 'The recording has no step that reached the phone, so there is nothing to replay.';

/** With `restartsApps`, an app is restarted where the recording first opened it, and loses what was not saved there. */
export async function scriptOf(source: Source, restartsApps = false): Promise<Script> {
  const compiled = await compile(source, restartsApps ? {} : { stretch: { from: 1 } });
  const { flow, origins } = compiled;
  // A flow opens the app that its recording began in. A replay finds its own way there.
  const from = restartsApps && flow.steps[0]?.type === 'launch' && origins[0] === origins[1] ? 1 : 0;
  const made = flow.steps.flatMap((step, at) => (at < from ? [] : stepsFor(step, origins[at]!)));
  if (made.length === 0) {
    const plan = { file: 'flow', name: '', tags: [], steps: [], secrets: () => new Map<string, string>() };
    return { plan, cues: [], ending: { outcome: 'blocked', reason: NOTHING } };
  }
  const plan = await planFlow({ ...compiled.flow, steps: made.map(({ step }) => step) }, { asksForSecrets: true });
  const cues = made.map(({ origin, screen }, at) => ({
    origin,
    screen,
    isEntering: at === 0 || enters(made[at - 1]!),
  }));
  return { plan, cues, ending: { outcome: 'completed', reason: await summaryOf(source, compiled) } };
}

type Made = Omit<Cue, 'isEntering'> & { step: FlowStep };

function stepsFor(step: FlowStep, origin: WholeStep): Made[] {
  const runnable = (checks: FlowCheck[] = []): FlowCheck[] => checks.filter((check) => !('visual' in check));
  const checking = (checks: FlowCheck[], screen?: Capture): Made[] =>
    checks.length > 0 ? [{ step: { type: 'check', checks }, origin, screen }] : [];
  const screen = origin.before ?? origin.seen;
  if (step.type === 'check') return checking(runnable(step.checks), screen);
  const [name, expect] = [`Step ${origin.entry.number} of the recording.`, runnable(step.expect)];
  if (step.type !== 'launch') return [{ step: { ...step, name, expect }, origin, screen }];
  // A launch's checks must wait for the way back to the recorded page.
  const onPage = expect.filter((check) => !('pixels' in check));
  return [{ step: { ...step, name, expect: undefined }, origin, screen }, ...checking(onPage, origin.after)];
}

function enters({ step, origin: { before, after } }: Made): boolean {
  if (step.type === 'launch' || step.type === 'open_link') return true;
  return step.type !== 'check' && before !== undefined && after !== undefined && appOf(before) !== appOf(after);
}

/** The recorded run's own summary, where the replay has checked its evidence again. */
async function provenSummary(source: Source): Promise<string | undefined> {
  const { result, steps } = source.recording;
  const last = result?.outcome === 'completed' ? steps.at(-1) : undefined;
  const step = last && (await readTurn(source, last)).step;
  return step?.type === 'done' && step.evidence?.some((check) => !isVisual(check)) ? step.summary : undefined;
}

async function summaryOf(source: Source, compiled: CompiledFlow): Promise<string> {
  const leftOut = describeLeftOut({ leftOut: compiled.leftOut.filter(({ reason }) => !NO_LOSS.includes(reason)) });
  return [
    (await provenSummary(source)) ??
      (leftOut.length > 0 ? 'Replayed every step that was needed.' : 'Replayed every step.'),
    ...leftOut,
    ...(reachesGoal(source) ? [] : ['The recorded run ended there, before its goal was shown to be met.']),
  ].join(' ');
}
