import type { ReadText } from '../device/actions';
import type { ErrorCode } from '../errors';
import { type Budgets, NOTHING_USED } from './policy/budgets';
import type { Check } from './verify/checks';
import type { MemoryNote } from './prompt/memory';
import type { Criteria, Finding, GoalAnswer, UserNote } from './proof';
import type { AimedAction, Proposal } from './steps/proposal';
import type { Usage } from '../model/messages';
import type { Step } from './steps/steps';
import type { Verdict } from './verify/verdict';

const MAX_FINDINGS = 200;

/** A `client` is an outside agent, and a `script` is fixed code. */
export const DECIDER_KINDS = ['model', 'person', 'client', 'replay', 'script'] as const;
export const PHASES = ['observe', 'process', 'decide', 'review', 'execute', 'verify', 'wait'] as const;
export type Phase = (typeof PHASES)[number];
export const OUTCOMES = ['completed', 'blocked', 'needs_user', 'stopped'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** What came of a step, whoever took it: a run, or the user on the mirror. */
export interface StepResult {
  /**
   * `taken` was carried out; `invalid` was refused before it was sent; `rejected` was refused by the user; `dropped`
   * no longer fitted the screen, or the run ended first.
   */
  status: 'proposed' | 'taken' | 'invalid' | 'rejected' | 'dropped';
  /** Absent when the reply could not be read. */
  step?: Step;
  description: string;
  reason?: string;
  expect?: Check[];
  proposal?: AimedAction;
  approved?: boolean;
  /** It made up for how this one run found the app, and so is no part of a test or a replay. */
  isDetour?: boolean;
  verdict?: Verdict;
  /** What it changed on the screen. */
  changes?: string[];
  /** Why it was not sent, or what the phone or the user answered. */
  note?: string;
  /** What a `read` found: one page of it. `note` says how to ask for the next. */
  read?: ReadText;
  /** The package that `stop_app` stopped. */
  stoppedApp?: string;
  /** The code of the failure that `note` tells of. */
  code?: ErrorCode;
  /** The run ended while the step was on its way to the phone. */
  isInDoubt?: boolean;
  /** What the user said as they rejected it. */
  hint?: string;
  /** What stands for the secret that the user gave in answer to it. */
  placeholder?: string;
  /** The user's answer to it, unless that was a secret. */
  userAnswer?: string;
}

/** One decision of a run, and what came of it. */
export interface Turn extends StepResult {
  /** From 1. */
  number: number;
  proposal?: Proposal;
  /** The decider's time. */
  decideMs: number;
  usage?: Usage;
  /** Those that came with it, as checked on the screen that it was decided on. */
  findings?: Finding[];
  /** Only in a recording: what the step's apps logged since the step before. */
  logcat?: string;
}

export interface RunResult {
  outcome: Outcome;
  /** The summary of a completed run, and otherwise why it ended. */
  reason: string;
  answer?: GoalAnswer;
  /** Of a completed run: whether it was judged by the user's criteria or word, or by the model's criteria and evidence. */
  proof?: 'user' | 'model';
  /** Of a blocked run: the criteria that are not met. */
  remaining?: Check[];
}

export interface RunState {
  goal: string;
  phase: Phase;
  turns: Turn[];
  used: Budgets;
  limits: Budgets;
  checklist: string[];
  criteria?: Criteria;
  findings: Finding[];
  userNotes: UserNote[];
  /** Offered by the model. None is stored until the user accepts it. */
  notes: MemoryNote[];
  result?: RunResult;
}

export type RunEvent =
  | { type: 'phase'; phase: Phase }
  /** A new turn, or a later state of one. */
  | { type: 'turn'; turn: Turn }
  | { type: 'budgets'; used: Budgets; limits: Budgets }
  | { type: 'checklist'; checklist: string[] }
  | { type: 'criteria'; criteria: Criteria }
  | { type: 'findings'; findings: Finding[] }
  | { type: 'userNote'; note: UserNote }
  | { type: 'note'; note: MemoryNote }
  | { type: 'end'; result: RunResult };

/** Whether it is over. A step that was sent is not until it has its verdict. */
export function isSettledTurn({ status, proposal, verdict }: Turn): boolean {
  return status !== 'proposed' && !(status === 'taken' && proposal && !verdict);
}

/** A turn's note, unless its verdict has said the same. */
export function noteBesideVerdict({ note, verdict }: Pick<Turn, 'note' | 'verdict'>): string | undefined {
  return note && verdict?.why.includes(note.replace(/\.$/, '')) ? undefined : note;
}

export function initialRunState(goal: string, limits: Budgets): RunState {
  return {
    goal,
    phase: 'observe',
    turns: [],
    used: NOTHING_USED,
    limits,
    checklist: [],
    findings: [],
    userNotes: [],
    notes: [],
  };
}

/** A run's state is its events, folded. The loop keeps it so, and main's session does for the windows. */
export function applyEvent(state: RunState, event: RunEvent): RunState {
  switch (event.type) {
    case 'phase':
      return { ...state, phase: event.phase };
    case 'turn':
      return { ...state, turns: [...state.turns.slice(0, event.turn.number - 1), event.turn] };
    case 'budgets':
      return { ...state, used: event.used, limits: event.limits };
    case 'checklist':
      return { ...state, checklist: event.checklist };
    case 'criteria':
      return { ...state, criteria: event.criteria };
    case 'findings': {
      // A note that is made again, as after its quote was not found, replaces the earlier one.
      const kept = state.findings.filter(({ note }) => !event.findings.some((other) => other.note === note));
      return { ...state, findings: [...kept, ...event.findings].slice(-MAX_FINDINGS) };
    }
    case 'userNote':
      return { ...state, userNotes: [...state.userNotes, event.note] };
    case 'note':
      return { ...state, notes: [...state.notes, event.note] };
    case 'end': {
      const turns = state.turns.map((turn) =>
        turn.status === 'proposed' ? { ...turn, status: 'dropped' as const } : turn,
      );
      return { ...state, turns, result: event.result };
    }
  }
}
