// A replay: the recording's compiled flow, played with each step under the run's approvals.
import { type OpenRun, openRun, type RunOrder } from '../../agent/over-api';
import type { Decider } from '../../agent/ports';
import type { RunResult } from '../../agent/run-state';
import type { Api } from '../../api';
import type { Capture } from '../../capture/capture';
import { targetIn } from '../../flow/compile/recorded-step';
import { type LocalFlowPorts, playToEnd, type RecordedFlow } from '../../flow/over-api';
import type { FlowStepResult } from '../../flow/result';
import type { FlowOptions } from '../../flow/run';
import { shorten } from '../../semantic/words';
import type { Source } from '../source';
import { approach, goHomeAs } from './approach';
import { scriptOf } from './script';
import { describeStop } from './stop';

const REPLAY = { kind: 'replay', name: 'a replay' } as const;
const LABEL_CHARACTERS = 80;

export interface ReplayPorts
  extends Pick<LocalFlowPorts, 'vision' | 'supervisor' | 'report' | 'repair'>, Pick<FlowOptions, 'limits'> {
  /** It begins on the home screen where the recording did, and restarts each app that the recording opened. */
  startsAfresh?: boolean;
  /** Asked when the app has changed. A decider that it gives has the rest of the run. */
  offerHandOver?: (why: string, signal: AbortSignal, run: OpenRun) => Promise<Decider | undefined>;
}

/** One replay, from taking the phone to giving it back. Throws only when it cannot begin. */
export async function replay(
  api: Api,
  order: Omit<RunOrder, 'by'>,
  source: Source,
  { offerHandOver, startsAfresh, ...local }: ReplayPorts,
  stop: AbortController,
): Promise<RecordedFlow> {
  const { plan, cues, ending } = await scriptOf(source, startsAfresh);
  const run = await openRun(api, { ...order, by: REPLAY }, stop);
  /** The page of the step under way, before any scrolling. */
  let page: Capture | undefined;
  /** The label of that step's target. */
  let field = '';
  const why = (failed: FlowStepResult): string => describeStop(cues[failed.at]!, failed.failure!, page);
  return playToEnd(api, run, plan, {
    ...local,
    needsApproval: true,
    secretQuestion: () =>
      `The recording does not keep secrets. Which one goes into the field${field && ` (${field})`}?`,
    async before({ step, index }, tools) {
      if (startsAfresh && index === 0) await goHomeAs(cues[0]!, tools);
      field = shorten(targetIn(cues[index]!.origin)?.label ?? '', LABEL_CHARACTERS);
      const manner = await approach(step, cues[index]!, tools);
      page = await tools.look();
      return manner;
    },
    handOver: offerHandOver && ((failed, signal) => offerHandOver(why(failed), signal, run)),
    // The turns of a replay end with `done`, as those of the run that it repeats.
    closingStep: ending.outcome === 'completed' ? { type: 'done', summary: ending.reason } : undefined,
    conclude(failed): RunResult {
      if (!failed) return ending;
      const isUnattended = failed.failure?.kind === 'needs-user' && failed.failure.code !== 'rejected';
      return { outcome: isUnattended ? 'needs_user' : 'blocked', reason: why(failed) };
    },
  });
}
