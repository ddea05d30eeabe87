import { create } from 'zustand';
import type { Criteria, Source as Cited } from '../../shared/agent/proof';
import type { RunEvent, Turn } from '../../shared/agent/run-state';
import type { WatchedRun } from '../../shared/agent/session';
import type { Source } from '../../shared/recording/source';

export type BriefingPart = 'Criteria' | 'Plan' | 'Findings';

/** A source in the recording at `dir`. Its `turn` is the number of a step there. */
export interface RecordedSource {
  dir: string;
  source: Cited;
}

export interface ConsoleState {
  /** For the next run. */
  goal: string;
  /** The user's, for the next run alone. */
  nextCriteria?: Criteria;
  decider: 'model' | 'person' | 'replay';
  /** The recording that decides, for a replay. */
  replay?: Source;
  /** Whether this window is running the loop of a run, from Run until the phone is given back. */
  isDriving: boolean;
  /** Main's session of the run on the viewed phone, whoever drives it. It stays on show once it has ended. */
  session?: WatchedRun;
  /** Who drives that run, while it lasts, where it is not this window. */
  otherDriver?: string;
  /** The folder of that run's recording, once this window has ended it. */
  recording?: string;
  /** The folder that the run is recorded into, whoever drives it, and from its start. */
  recordedIn?: string;
  /** Where the findings that a follow-up began with were seen. */
  carried: RecordedSource[];
  /** The part that the user has opened, or that they have closed them all. */
  briefing?: BriefingPart | 'none';
  /** A half-typed criterion, and a half-typed instruction or follow-up. */
  typed: { criterion: string; message: string };
  /** What the user has typed in answer to the session's request, kept here so that it outlasts a visit to Runs. */
  draft: string;
  /** The user's answers to the notes that the run has offered for memory. */
  noteAnswers: Map<string, 'accepted' | 'dismissed'>;
  pointedTurn?: Turn;
}

const NO_RUN = {
  session: undefined,
  otherDriver: undefined,
  recording: undefined,
  recordedIn: undefined,
  pointedTurn: undefined,
  draft: '',
};

export const useRun = create<ConsoleState>(() => ({
  goal: '',
  decider: 'model',
  isDriving: false,
  carried: [],
  typed: { criterion: '', message: '' },
  draft: '',
  noteAnswers: new Map(),
}));

/** Whether a run is under way on the viewed phone. */
export function isGoing({ isDriving, otherDriver }: ConsoleState): boolean {
  return isDriving || otherDriver !== undefined;
}

/** Whether a model decides the run. It may have taken over a replay, and only a model's turn counts tokens. */
export function isModelsRun(session: WatchedRun | undefined): boolean {
  return session?.decider === 'model' || session?.run.turns.at(-1)?.usage !== undefined;
}

/** Those of the run under way, or else for the next. A finished run's stay for as long as its goal is in the box. */
export function criteriaOnShow(state: ConsoleState): Criteria | undefined {
  const { session, nextCriteria, goal } = state;
  if (session && isGoing(state)) return session.run.criteria;
  return nextCriteria ?? (session?.run.goal === goal.trim() ? session.run.criteria : undefined);
}

/** What a new run is given: the user's own criteria, where a model is to decide it. */
export function givenCriteria(state: ConsoleState): RunEvent[] {
  const criteria = criteriaOnShow(state);
  const areGiven = criteria?.by === 'user' && (criteria.checks.length > 0 || criteria.isQuestion);
  return state.decider === 'model' && areGiven ? [{ type: 'criteria', criteria }] : [];
}

export function setNextCriteria(nextCriteria: Criteria): void {
  useRun.setState({ nextCriteria, briefing: 'Criteria' });
}

export function openBriefing(briefing: ConsoleState['briefing']): void {
  useRun.setState({ briefing });
}

export function setTyped(change: Partial<ConsoleState['typed']>): void {
  useRun.setState(({ typed }) => ({ typed: { ...typed, ...change } }));
}

/** Makes the typed message the goal, for a model. */
export function prepareFollowUp(carried: RecordedSource[]): void {
  useRun.setState(({ typed }) => ({
    goal: typed.message.trim(),
    decider: 'model',
    carried,
    typed: { ...typed, message: '' },
  }));
}

/** A replay does what it did, whatever the goal says, so another goal is for the model. */
export function setGoal(goal: string): void {
  useRun.setState(({ decider }) => ({ goal, decider: decider === 'replay' ? 'model' : decider }));
}

export function chooseDecider(decider: ConsoleState['decider']): void {
  useRun.setState({ decider });
}

export function chooseReplay(replay: Source): void {
  const { goal, title } = replay.recording.manifest;
  useRun.setState({ decider: 'replay', replay, goal: goal || title });
}

export function beginDriving(): void {
  useRun.setState({ ...NO_RUN, isDriving: true });
}

export function endDriving(recording: string | undefined): void {
  useRun.setState(({ recordedIn }) => ({ isDriving: false, recording, recordedIn: recording ?? recordedIn }));
}

/** Main sends only the latest turns. The earlier ones are over, and are kept as they are so that they are not drawn again. */
export function showSession(now: WatchedRun, isOwn: boolean, recordedIn?: string): void {
  const { session, draft } = useRun.getState();
  const isSame = session?.id === now.id;
  const kept = isSame ? session.run.turns.slice(0, -1) : [];
  const turns = [...kept, ...now.run.turns.filter(({ number }) => number > (kept.at(-1)?.number ?? 0))];
  // A step that is put to the user again keeps what they have typed about it.
  const isSameTurn = isSame && turns.length === session.run.turns.length;
  useRun.setState({
    ...(!isSame && { ...NO_RUN, noteAnswers: new Map() }),
    ...(!isSame && isOwn && { nextCriteria: undefined, briefing: undefined }),
    // What is recorded once the run has ended is no longer the run's.
    ...(recordedIn && !now.run.result && { recordedIn }),
    session: { ...now, run: { ...now.run, turns } },
    otherDriver: isOwn ? undefined : now.driver,
    draft: isSameTurn ? draft : '',
  });
}

/** The run on the viewed phone has ended, or the user has turned to a phone that has none. */
export function showNoSession(isOtherPhone: boolean): void {
  useRun.setState(({ otherDriver }) => (otherDriver && isOtherPhone ? NO_RUN : { otherDriver: undefined }));
}

export function setDraft(draft: string): void {
  useRun.setState({ draft });
}

export function answerNote(note: string, answer: 'accepted' | 'dismissed'): void {
  useRun.setState(({ noteAnswers }) => ({ noteAnswers: new Map(noteAnswers).set(note, answer) }));
}

export function pointAtTurn(pointedTurn: Turn | undefined): void {
  useRun.setState({ pointedTurn });
}
