import { Loader2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { MemoryNote } from '../../shared/agent/prompt/memory';
import type { UserNote } from '../../shared/agent/proof';
import type { Phase, Turn } from '../../shared/agent/run-state';
import type { ManualStepNow, WatchedRun } from '../../shared/agent/session';
import { api } from '../platform/connection';
import { attempt } from '../platform/notices-store';
import { openAtEnd } from '../replay/runs-store';
import { recordedNumberOf } from './recorded-order';
import { answerNote, pointAtTurn, useRun } from './run-store';
import { RunOutcome } from './RunOutcome';
import { RunRecording } from './RunRecording';
import { useSourceLinks } from './source-links';
import { speakerOfTurn } from './speakers';
import { TurnCard } from './TurnCard';

const PHASES: Record<Phase, string> = {
  observe: 'Observing the screen',
  process: 'Processing',
  decide: 'Deciding',
  review: 'Validating',
  execute: 'Looking again, then sending',
  verify: 'Verifying',
  wait: 'Waiting',
};

/** `showsGoal` is for a run whose goal is not the one in the box above it. */
export function Timeline({ session, showsGoal }: { session: WatchedRun; showsGoal: boolean }): ReactNode {
  const recording = useRun((state) => state.recording);
  const scroller = useRef<HTMLDivElement>(null);
  const { run, request, manualSteps } = session;
  const { turns, result, notes, userNotes, phase } = run;
  const linkTo = useSourceLinks();
  const recordedIn = useRun((state) => state.recordedIn);
  useEffect(() => {
    // The run's loop shares this thread, and must not wait for a layout at each of its events.
    const frame = requestAnimationFrame(() => scroller.current?.scrollTo({ top: scroller.current.scrollHeight }));
    return () => cancelAnimationFrame(frame);
  }, [turns, result, request?.id, recording, manualSteps.length, userNotes.length]);
  useEffect(() => {
    // Opening the criteria or findings, or narrowing the panel, must not push the last step out of view.
    const log = scroller.current!;
    let heightPx = log.clientHeight;
    let widthPx = log.clientWidth;
    const resizes = new ResizeObserver(() => {
      log.scrollTop += log.clientWidth < widthPx ? log.scrollHeight : Math.max(0, heightPx - log.clientHeight);
      heightPx = log.clientHeight;
      widthPx = log.clientWidth;
    });
    resizes.observe(log);
    return () => resizes.disconnect();
  }, []);
  const isWaiting = request?.kind === 'review' || request?.kind === 'resume';

  return (
    <div ref={scroller} className="scroll timeline" role="log" aria-label="Steps" tabIndex={0}>
      {showsGoal && <h3 className="padded muted">{run.goal}</h3>}
      <ol>
        {inRecordedOrder(session).map(({ key, number, description, turn, note }) =>
          note ? (
            <UserNoteCard key={key} note={note} />
          ) : turn ? (
            <li key={key} onPointerEnter={() => pointAtTurn(turn)} onPointerLeave={() => pointAtTurn(undefined)}>
              <TurnCard
                number={number}
                turn={turn}
                speaker={speakerOfTurn(session, turn)}
                isHeld={isWaiting && turn.status === 'proposed'}
              />
            </li>
          ) : (
            <ManualCard key={key} number={number} description={description} />
          ),
        )}
      </ol>
      <div className="stack padded">
        {notes.map((note) => (
          <NoteOffer key={note.note} note={note} />
        ))}
        {!result && !request && (
          <p className="row muted">
            <Loader2 size={13} className="spin" /> {PHASES[phase]}…
          </p>
        )}
        {result && (
          <RunOutcome
            result={result}
            speaker={speakerOfTurn(session)}
            linkTo={linkTo}
            onShowEnd={recordedIn ? () => void openAtEnd(recordedIn) : undefined}
          />
        )}
        <RunRecording />
      </div>
    </div>
  );
}

interface Row extends ManualStepNow {
  key: string;
  turn?: Turn;
  note?: UserNote;
}

/** A run's turns, with what the user did and said between them, under the numbers that its recording gives them. */
function inRecordedOrder({ run: { turns, userNotes }, manualSteps }: WatchedRun): Row[] {
  const ofTurns = turns.map((turn) => ({
    key: `turn ${turn.number}`,
    turn,
    description: turn.description,
    number: recordedNumberOf(turn.number, manualSteps),
  }));
  const byHand = manualSteps.map((step) => ({ ...step, key: `by hand ${step.number}` }));
  const said = userNotes.flatMap((note, at) =>
    note.kind === 'manual'
      ? []
      : {
          key: `note ${at}`,
          note,
          description: note.text,
          number: recordedNumberOf(note.afterTurn, manualSteps) + 0.5,
        },
  );
  return [...ofTurns, ...byHand, ...said].sort((a, b) => a.number - b.number);
}

function UserNoteCard({ note: { kind, text } }: { note: UserNote }): ReactNode {
  return (
    <li className="user-note">
      <figure className="summary">
        <figcaption>{kind === 'earlier' ? 'This follows up' : 'You added'}</figcaption>
        <blockquote>{text}</blockquote>
      </figure>
    </li>
  );
}

function ManualCard({ number, description }: ManualStepNow): ReactNode {
  return (
    <li>
      <article className="turn" aria-label="By hand">
        <span className="turn-number">{number}</span>
        <strong>{description}</strong>
        <span className="badge" data-tone="accent">
          by hand
        </span>
      </article>
    </li>
  );
}

function NoteOffer({ note }: { note: MemoryNote }): ReactNode {
  const answer = useRun(({ noteAnswers }) => noteAnswers.get(note.note));
  if (answer === 'dismissed') return null;
  return (
    <div className="callout stack" data-tone="accent">
      <p>
        <strong>
          {answer ? 'Remembered' : 'Remember this'} under {note.section}
          {answer ? ':' : '?'}
        </strong>{' '}
        {note.note}
      </p>
      {!answer && (
        <div className="row">
          <button
            onClick={() =>
              void attempt(() => api.call('memory.accept', note).then(() => answerNote(note.note, 'accepted')))
            }
          >
            Remember
          </button>
          <button onClick={() => answerNote(note.note, 'dismissed')}>No</button>
        </div>
      )}
    </div>
  );
}
