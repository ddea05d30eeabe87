import { Hand, Loader2 } from 'lucide-react';
import { Fragment, type ReactNode, useEffect, useRef, useState } from 'react';
import type { MemoryNote } from '../../shared/agent/prompt/memory';
import type { Phase, RunState } from '../../shared/agent/run-state';
import type { HandStepNow } from '../../shared/api';
import { api } from '../platform/connection';
import { attempt } from '../platform/notices-store';
import { useRun } from './run-store';
import { RunRecording } from './RunRecording';
import { OUTCOMES } from './tones';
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

export function Timeline({ run }: { run: RunState }): ReactNode {
  const waiting = useRun((state) => state.waiting);
  const recording = useRun((state) => state.recording);
  const handSteps = useRun((state) => state.handSteps);
  const scroller = useRef<HTMLDivElement>(null);
  const { turns, result, checklist, notes, phase } = run;
  useEffect(() => {
    // The run's loop shares this thread, and must not wait for a layout at each of its events.
    const frame = requestAnimationFrame(() => scroller.current?.scrollTo({ top: scroller.current.scrollHeight }));
    return () => cancelAnimationFrame(frame);
  }, [turns, result, waiting, recording, handSteps]);
  // Each step by hand before it has taken a number of the recording's too.
  const byHandAfter = (turnCount: number): ReactNode =>
    handSteps
      ?.filter(({ number }, at) => number - at - 1 === turnCount)
      .map((step) => <HandCard key={step.number} {...step} />);

  return (
    <div ref={scroller} className="scroll timeline" role="log" aria-label="Steps" tabIndex={0}>
      <ol>
        {byHandAfter(0)}
        {turns.map((turn) => (
          <Fragment key={turn.number}>
            <li
              onPointerEnter={() => useRun.setState({ pointedTurn: turn })}
              onPointerLeave={() => useRun.setState({ pointedTurn: undefined })}
            >
              <TurnCard turn={turn} isHeld={waiting?.kind === 'review' && turn === turns.at(-1)} />
            </li>
            {byHandAfter(turn.number)}
          </Fragment>
        ))}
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
        {!result && !waiting && (
          <p className="row muted">
            <Loader2 size={13} className="spin" /> {PHASES[phase]}…
          </p>
        )}
        {result && (
          <p className="callout" data-testid="outcome" data-tone={OUTCOMES[result.outcome].tone}>
            <strong>{OUTCOMES[result.outcome].title}.</strong> {result.reason}
          </p>
        )}
        <RunRecording />
      </div>
    </div>
  );
}

function HandCard({ description }: HandStepNow): ReactNode {
  return (
    <li>
      <article className="turn" aria-label="By hand">
        <Hand size={12} className="turn-number" />
        <strong>{description}</strong>
        <span className="badge" data-tone="accent">
          by hand
        </span>
      </article>
    </li>
  );
}

function NoteOffer({ note }: { note: MemoryNote }): ReactNode {
  const [answer, setAnswer] = useState<'accepted' | 'dismissed'>();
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
          <button onClick={() => void attempt(() => api.call('memory.accept', note).then(() => setAnswer('accepted')))}>
            Remember
          </button>
          <button onClick={() => setAnswer('dismissed')}>No</button>
        </div>
      )}
    </div>
  );
}
