import { Loader2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import type { MemoryNote } from '../../shared/agent/prompt/memory';
import type { Phase, Turn } from '../../shared/agent/run-state';
import type { ManualStepNow, WatchedRun } from '../../shared/agent/session';
import { api } from '../platform/connection';
import { attempt } from '../platform/notices-store';
import { answerNote, pointAtTurn, useRun } from './run-store';
import { RunOutcome } from './RunOutcome';
import { RunRecording } from './RunRecording';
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
  const { turns, result, checklist, notes, phase } = run;
  useEffect(() => {
    // The run's loop shares this thread, and must not wait for a layout at each of its events.
    const frame = requestAnimationFrame(() => scroller.current?.scrollTo({ top: scroller.current.scrollHeight }));
    return () => cancelAnimationFrame(frame);
  }, [turns, result, request?.id, recording, manualSteps]);
  const isWaiting = request?.kind === 'review' || request?.kind === 'resume';

  return (
    <div ref={scroller} className="scroll timeline" role="log" aria-label="Steps" tabIndex={0}>
      {showsGoal && <h3 className="padded muted">{run.goal}</h3>}
      <ol>
        {inRecordedOrder(turns, manualSteps).map(({ number, description, turn }) =>
          turn ? (
            <li key={number} onPointerEnter={() => pointAtTurn(turn)} onPointerLeave={() => pointAtTurn(undefined)}>
              <TurnCard
                number={number}
                turn={turn}
                speaker={speakerOfTurn(session, turn)}
                isHeld={isWaiting && turn.status === 'proposed'}
              />
            </li>
          ) : (
            <ManualCard key={number} number={number} description={description} />
          ),
        )}
      </ol>
      <div className="stack padded">
        {checklist.length > 0 && (
          <details className="muted">
            <summary>The model&apos;s checklist</summary>
            <pre className="checklist">{checklist.join('\n')}</pre>
          </details>
        )}
        {notes.map((note) => (
          <NoteOffer key={note.note} note={note} />
        ))}
        {!result && !request && (
          <p className="row muted">
            <Loader2 size={13} className="spin" /> {PHASES[phase]}…
          </p>
        )}
        {result && <RunOutcome result={result} speaker={speakerOfTurn(session)} />}
        <RunRecording />
      </div>
    </div>
  );
}

/** A run's turns and the steps done by hand between them, under the numbers that its recording gives them. */
function inRecordedOrder(turns: Turn[], manualSteps: ManualStepNow[]): (ManualStepNow & { turn?: Turn })[] {
  const numbered = turns.map((turn) => ({
    turn,
    description: turn.description,
    number: manualSteps.reduce((number, step) => (step.number <= number ? number + 1 : number), turn.number),
  }));
  return [...numbered, ...manualSteps].sort((a, b) => a.number - b.number);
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
