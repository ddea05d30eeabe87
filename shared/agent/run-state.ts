import { type Budgets, NOTHING_USED } from './policy/budgets';
import type { Check } from './verify/checks';
import type { MemoryNote } from './prompt/memory';
import type { Proposal } from './steps/proposal';
import type { Usage } from '../model/messages';
import type { Step } from './steps/steps';
import type { Verdict } from './verify/verdict';

export const PHASES = ['observe', 'process', 'decide', 'review', 'execute', 'verify', 'wait'] as const;
export type Phase = (typeof PHASES)[number];
export const OUTCOMES = ['completed', 'blocked', 'needs_user', 'stopped'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** One decision and what came of it. */
export interface Turn {
  /** From 1. */
  number: number;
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
  proposal?: Proposal;
  approved?: boolean;
  /** It made up for how this one run found the app, and so is no part of a test or a replay. */
  isDetour?: boolean;
  verdict?: Verdict;
  /** What it changed on the screen. */
  changes?: string[];
  /** Why it was not sent, or what the phone or the user answered. */
  note?: string;
  /** The decider's time. */
  decideMs: number;
  usage?: Usage;
}

export interface RunResult {
  outcome: Outcome;
  /** The summary of a completed run, and otherwise why it ended. */
  reason: string;
}

export interface RunState {
  goal: string;
  phase: Phase;
  turns: Turn[];
  used: Budgets;
  limits: Budgets;
  checklist: string[];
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
  | { type: 'note'; note: MemoryNote }
  | { type: 'end'; result: RunResult };

/** Whether its fate is known. A step that was sent has none until its verdict. */
export function isSettledTurn({ status, proposal, verdict }: Turn): boolean {
  return status !== 'proposed' && !(status === 'taken' && proposal && !verdict);
}

export function initialRunState(goal: string, limits: Budgets): RunState {
  return { goal, phase: 'observe', turns: [], used: NOTHING_USED, limits, checklist: [], notes: [] };
}

/** A run's state is its events, folded. The loop, the console and the command line all keep it this way. */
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
    case 'note':
      return { ...state, notes: [...state.notes, event.note] };
    case 'end':
      return { ...state, result: event.result };
  }
}
