import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { type Budgets, DEFAULT_BUDGETS } from '../../shared/agent/policy/budgets';
import { runOverApi } from '../../shared/agent/over-api';
import type { Decider, Supervisor } from '../../shared/agent/ports';
import type { ApprovalMode } from '../../shared/agent/policy/approval';
import type { RunEvent, Turn } from '../../shared/agent/run-state';
import { messageOf, TapscopeError, type ErrorCode } from '../../shared/errors';
import { type AgentUnderTest, MeteredAgent } from '../../shared/eval/meter';
import type { TrialResult } from '../../shared/eval/results';
import { exportHtml } from '../recording/export-html';
import type { PreparedPhone, Task } from './task';

export interface Rules {
  budgets: Budgets;
  approval: ApprovalMode;
  /** Decides on held steps. Nobody helps the agent in any other way. */
  review: Supervisor['review'];
}

/** For the demo phone, where nothing can do harm. Even a step that the model itself holds goes through. */
export const UNSUPERVISED: Rules = {
  budgets: DEFAULT_BUDGETS,
  approval: 'never',
  review: ({ approvalDue }) => Promise.resolve({ kind: approvalDue ? 'approve' : 'pass' }),
};

interface TrialOptions {
  /** The results' folder, and the name of this trial's recording within it. */
  out: string;
  recording: string;
  /** Whether to make a page of the recording, for the report to link. */
  makesPage: boolean;
  onEvent: (event: RunEvent) => void;
  signal: AbortSignal;
}

const NO_ANSWER = 'I cannot add anything. Go by the goal.';

/** A run that these end is the representation's failure. Any other obstacle says nothing about the agent. */
const SCORED_FAILURES: ErrorCode[] = ['model-context', 'model-timeout', 'model-refused'];

/** One run, judged by the task's check. Throws, with nothing scored, when the phone or the model's server fails. */
export function runTrial(task: Task, agent: AgentUnderTest, rules: Rules, options: TrialOptions): Promise<TrialResult> {
  const { signal } = options;
  return task.withPreparedPhone(async (prepared) => {
    if ((await prepared.faults(signal)).length === 0) {
      throw new TapscopeError(
        'bad-task',
        'Its checks hold before the agent has done anything. Add a set-up that undoes it.',
      );
    }
    const record = join(options.out, options.recording);
    // Remove the recording of an interrupted attempt.
    await rm(record, { recursive: true, force: true });

    const stop = new AbortController();
    const abort = (): void => stop.abort(signal.reason);
    const meter = new MeteredAgent(agent);
    const supervisor = trialSupervisor(task, rules, (reason) => {
      if (!SCORED_FAILURES.includes(meter.failure?.code ?? 'unexpected'))
        stop.abort(new TapscopeError('eval-failed', reason));
    });
    const { budgets, approval } = rules;
    // Video would take processor time from a local model. The recording keeps a screenshot of each step.
    const order = {
      phone: prepared.phone,
      goal: task.goal,
      budgets,
      approval,
      driver: 'an evaluation',
      record,
      video: false,
    };
    const ports = {
      decider: watched(withScreenshots(meter.decider, prepared), prepared),
      given: givenBy(task),
      vision: meter.vision,
      supervisor,
      report: options.onEvent,
      // Notes from earlier runs would make one user's results unlike another's.
      memory: () => Promise.resolve(''),
    };
    signal.throwIfAborted();
    signal.addEventListener('abort', abort);
    const run = await runOverApi(prepared.api, order, ports, stop).finally(() =>
      signal.removeEventListener('abort', abort),
    );
    stop.signal.throwIfAborted();
    const { outcome, reason } = run.result;
    if (outcome === 'stopped') throw new TapscopeError('eval-failed', reason);

    const reading = meter.reading();
    if (run.recordingFailure) console.error(run.recordingFailure);
    const faults = await prepared.faults(signal, run.result);
    return {
      success: faults.length === 0,
      outcome: meter.failure?.code === 'model-context' ? 'too-long' : outcome,
      detail: faults.length === 0 ? reason : `Check: ${faults.join('; ')}. Run: ${reason}`,
      answer: run.result.answer?.text,
      ...countsOf(run.turns),
      ...reading,
      recording: run.recording && options.makesPage ? await pageFor(options) : undefined,
    };
  }, signal);
}

function trialSupervisor(
  { answer = NO_ANSWER }: Task,
  { review }: Rules,
  onFailure: (reason: string) => void,
): Supervisor {
  return {
    review,
    ask: () => Promise.resolve(answer),
    confirm: () => Promise.resolve(undefined),
    unblock({ reason, budget }) {
      if (!budget) onFailure(reason);
      return Promise.resolve(false);
    },
  };
}

function givenBy({ criteria: checks }: Task): RunEvent[] {
  return checks ? [{ type: 'criteria', criteria: { checks, isQuestion: false, by: 'user' } }] : [];
}

function watched(decider: Decider, prepared: PreparedPhone): Decider {
  return {
    ...decider,
    async decide(...args) {
      await prepared.beforeDecision?.();
      return decider.decide(...args);
    },
  };
}

/** The loop takes a screenshot only where it sees a need, and `vision` has one at every step. */
function withScreenshots(decider: Decider, { api, phone }: PreparedPhone): Decider {
  if (!decider.seesImages) return decider;
  return {
    ...decider,
    async decide(prompt, signal, capture) {
      const screenshot = capture.screenshot ?? (await api.call('phone.screenshot', { phone }, signal));
      return decider.decide(prompt, signal, { ...capture, screenshot });
    },
  };
}

export function countsOf(
  turns: Turn[],
): Pick<TrialResult, 'claimedDone' | 'actions' | 'recoveries' | 'invalidReplies'> {
  let [recoveries, isSetBack] = [0, false];
  for (const { status, verdict, proposal, changes = [] } of turns) {
    const isAction = status === 'taken' && proposal !== undefined;
    const worked = verdict?.kind === 'verified' || (verdict?.kind === 'uncertain' && changes.length > 0);
    if (isAction && worked && isSetBack) recoveries++;
    isSetBack = isAction ? !worked : isSetBack || status !== 'taken' || verdict?.kind === 'failed';
  }
  return {
    claimedDone: turns.some(({ step }) => step?.type === 'done'),
    actions: turns.filter(({ status, proposal }) => status === 'taken' && proposal).length,
    recoveries,
    invalidReplies: turns.filter(({ status }) => status === 'invalid').length,
  };
}

/** Exports the recording as a page and returns its link, or the folder's if the export fails. */
async function pageFor({ out, recording }: TrialOptions): Promise<string> {
  try {
    await exportHtml(join(out, recording), join(out, `${recording}.html`));
    return `${recording}.html`;
  } catch (error) {
    console.error(`No page was made of ${recording}: ${messageOf(error)}`);
    return `${recording}/`;
  }
}
