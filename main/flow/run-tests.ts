// Running planned flows on phones, to the results that a report is made from.
import { openRun, type RunOrder } from '../../shared/agent/over-api';
import type { Api } from '../../shared/api';
import type { PhoneInfo } from '../../shared/device/phones';
import { failureOf } from '../../shared/errors';
import type { FlowPlan } from '../../shared/flow/plan';
import { playWithRepairs, type RepairPorts } from '../../shared/flow/repair/play';
import { attemptOf, testFailureOf } from '../../shared/flow/report/failure';
import { type Attempt, statusOf, type TestResult } from '../../shared/flow/report/report';
import { FLOW_AUTHOR } from '../../shared/flow/run/ports';
import type { Proposals } from './changes';
import { runOnPhones, type Scheduled } from './schedule';

export interface TestOrder {
  plans: FlowPlan[];
  phones: PhoneInfo[];
  isOnEachPhone: boolean;
  retries: number;
  run: Omit<RunOrder, 'phone' | 'goal' | 'by'>;
  /** Called as each attempt begins. */
  portsFor(plan: FlowPlan, phone: PhoneInfo, attempt: number): RepairPorts;
  /** Told why an attempt's recording is missing or not whole. */
  recordingFailed(why: string): void;
  finished(result: TestResult): void;
  signal: AbortSignal;
}

/** A result, with what its last attempt proposes. An earlier one's failure may not have been the flow's fault. */
export interface Tested extends Proposals {
  result: TestResult;
}

function resultOf({ job: { file, name, tags }, phone, attempts }: Scheduled<FlowPlan, PhoneInfo>): TestResult {
  return { file, name, tags, phone: phone?.serial, status: statusOf(attempts), attempts };
}

export async function runTests(api: Api, order: TestOrder): Promise<Tested[]> {
  const proposals = new Map<Attempt | undefined, Proposals>();

  async function run(plan: FlowPlan, phone: PhoneInfo, number: number): Promise<Attempt> {
    const [stop, startMs] = [new AbortController(), performance.now()];
    const abort = (): void => stop.abort(order.signal.reason);
    order.signal.addEventListener('abort', abort);
    try {
      const ports = order.portsFor(plan, phone, number);
      const open = await openRun(api, { ...order.run, phone: phone.id, goal: plan.name, by: FLOW_AUTHOR }, stop);
      const played = await playWithRepairs(api, open, plan, ports);
      if (played.recordingFailure) order.recordingFailed(played.recordingFailure);
      const attempt = attemptOf(played, plan);
      const repairs = ports.triesRepairs ? [...played.repairs, ...played.goals] : played.repairs;
      proposals.set(attempt, { repairs, baselines: played.baselines });
      // Main has ended it: the phone is gone, or the user has taken it over.
      if (played.flow.outcome === 'stopped' && !order.signal.aborted) {
        attempt.outcome = 'failed';
        attempt.failures.push({ cause: 'phone', message: played.result.reason });
      }
      return attempt;
    } catch (error) {
      const failures = [testFailureOf({ kind: 'step', ...failureOf(error) })];
      return { outcome: 'failed', durationMs: Math.round(performance.now() - startMs), failures };
    } finally {
      order.signal.removeEventListener('abort', abort);
    }
  }

  const done = await runOnPhones({
    ...order,
    jobs: order.plans,
    run,
    finished: (one) => order.finished(resultOf(one)),
  });
  return done.map((one) => {
    const { repairs = [], baselines = [] } = proposals.get(one.attempts.at(-1)) ?? {};
    return { result: resultOf(one), repairs, baselines };
  });
}
