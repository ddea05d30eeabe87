import { create } from 'zustand';
import type { Completion, Decision, Obstacle, Question, Review } from '../../shared/agent/ports';
import type { Proposal } from '../../shared/agent/steps/proposal';
import { applyEvent, type RunEvent, type RunState, type Turn } from '../../shared/agent/run-state';
import type { HandStepNow } from '../../shared/api';
import type { Source } from '../../shared/recording/source';

/** What the run is waiting for from the user, with the way to answer it. */
export type Waiting =
  | { kind: 'pace'; answer(go: void): void }
  | { kind: 'review'; proposal: Proposal; answer(review: Review): void }
  | { kind: 'pick'; answer(decision: Decision): void }
  | { kind: 'ask'; question: Question; answer(text: string): void }
  | { kind: 'confirm'; completion: Completion; answer(isMet: boolean): void }
  | { kind: 'handOver'; why: string; answer(isAllowed: boolean): void }
  | { kind: 'obstacle'; obstacle: Obstacle; answer(goOn: boolean): void };

export interface ConsoleState {
  goal: string;
  decider: 'model' | 'person' | 'replay';
  /** The recording that decides, for a replay. */
  replay?: Source;
  /** The folder of the last run's recording. */
  recording?: string;
  /** The run under way, or the last one. */
  run?: RunState;
  /** What the user did by hand in the middle of it, as its recording has it. */
  handSteps?: HandStepNow[];
  /** The gate's name for the run under way. */
  runId?: string;
  /** Whether this window has a run under way. */
  isActive: boolean;
  /** Who else has one on the viewed phone. `run`, `waiting` and `isHolding` are then of that run. */
  otherDriver?: string;
  pace: 'step' | 'run';
  isHolding: boolean;
  waiting?: Waiting;
  /** The screen has changed under the step that is held. */
  isOutdated?: boolean;
  pointedTurn?: Turn;
}

export const useRun = create<ConsoleState>(() => ({
  goal: '',
  decider: 'model',
  isActive: false,
  pace: 'step',
  isHolding: false,
}));

/** The loop shares the page's thread, and would wait for a render after each of a step's dozen events. */
const GATHER_MS = 100;
let unshown: RunEvent[] = [];

export function showEventSoon(event: RunEvent): void {
  if (unshown.push(event) === 1) setTimeout(showEventsNow, GATHER_MS);
}

export function showEventsNow(): void {
  const events = unshown;
  unshown = [];
  if (events.length > 0) useRun.setState(({ run }) => ({ run: run && events.reduce(applyEvent, run) }));
}

/** Shows what is waited for in the console, until it is answered or the run is stopped. */
export function waitForUser<Answer>(
  signal: AbortSignal,
  show: (answer: (value: Answer) => void) => Waiting,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const waiting = show((value) => end(() => resolve(value)));
    const abort = (): void => end(() => reject(signal.reason as Error));
    const end = (settle: () => void): void => {
      signal.removeEventListener('abort', abort);
      if (useRun.getState().waiting === waiting) useRun.setState({ waiting: undefined });
      settle();
    };
    signal.addEventListener('abort', abort);
    showEventsNow();
    useRun.setState({ waiting });
  });
}
