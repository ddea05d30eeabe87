import './Editor.css';
import { ArrowLeft, Clapperboard, Loader2, Redo2, Undo2 } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { Demo } from '../../shared/demo/composer';
import { recordingMsAt } from '../../shared/demo/timeline';
import { hasVoice } from '../../shared/recording/export/leave-out';
import { count } from '../../shared/text/amounts';
import { endSharing, type Opened } from '../replay/runs-store';
import { clockOf } from '../replay/words';
import { Boundary } from '../ui/Boundary';
import { Empty } from '../ui/Empty';
import { IconButton } from '../ui/IconButton';
import { DemoOptions } from './DemoOptions';
import { DemoSteps } from './DemoSteps';
import { redoEdit, undoEdit, useHistory } from './edits-store';
import { setPicking, useIsPicking } from './hide-store';
import { HidePanel } from './HidePanel';
import { HidePicker } from './HidePicker';
import { Preview } from './Preview';
import { pausePreview, playFromStart, togglePreview, usePreview } from './preview-store';
import { PreviewBar } from './PreviewBar';
import { SavePanel } from './SavePanel';
import { shootAgain } from './shoot-again';
import { useDemo } from './use-demo';

/** What Share opens: the finished demo, playing, with its edits around it. */
export default function Editor({ source }: { source: Opened }): ReactNode {
  const { value: demo, failure, isStale } = useDemo(source);
  const history = useHistory();
  const isPicking = useIsPicking();
  useEffect(() => () => setPicking(false), []);
  const durationMs = demo?.timeline.durationMs ?? 0;
  useEffect(() => (playFromStart(), pausePreview), []);
  useEffect(() => listenForKeys(durationMs), [durationMs]);

  return (
    <div className="player demo">
      <div className="bar player-head">
        <IconButton icon={ArrowLeft} label="Back to the recording" onClick={endSharing} />
        <div className="grow">
          <h2 className="clip">Share as a demo</h2>
          <p className="muted clip">
            {demo && `${lengthsOf(demo)} · `}
            {source.isExample ? 'An example does not keep its edits' : 'Edits are kept, and the recording stays whole'}
          </p>
        </div>
        <IconButton icon={Undo2} label="Undo" disabled={history.past.length === 0} onClick={undoEdit} />
        <IconButton icon={Redo2} label="Redo" disabled={history.future.length === 0} onClick={redoEdit} />
        <button
          disabled={!demo?.story.steps.length}
          title="Replay it on the phone, for a new video with the same edits"
          onClick={() => void shootAgain(source)}
        >
          <Clapperboard size={13} /> Shoot it again
        </button>
      </div>
      {history.failure && (
        <p className="callout" data-tone="warn" role="alert">
          Your edits hold in this window only. {history.failure}
        </p>
      )}
      <div className="player-body">
        <section aria-label="Steps">
          <div className="bar">
            <h2 className="grow">{demo ? countOf(demo) : 'Steps'}</h2>
          </div>
          {demo && <DemoSteps demo={demo} dir={source.isExample ? undefined : source.dir} />}
        </section>
        <section aria-label="Demo">
          {isPicking ? (
            <HidePicker source={source} atMs={demo ? recordingMsAt(demo.timeline, usePreview.getState().atMs) : 0} />
          ) : demo ? (
            <Boundary name="The preview">
              <Preview demo={demo} isStale={isStale} />
              <PreviewBar demo={demo} />
            </Boundary>
          ) : failure ? (
            <Empty tone="bad" title="No demo can be made">
              {failure}
            </Empty>
          ) : (
            <Empty icon={Loader2} title="Cutting the demo…" />
          )}
        </section>
        <section className="demo-side" aria-label="Share">
          <SavePanel source={source} demo={demo} />
          <HidePanel source={source} />
          <DemoOptions demo={demo} hasVoice={hasVoice(source.recording)} />
        </section>
      </div>
    </div>
  );
}

/** A quick run makes a demo that is longer than itself, since captions need time to be read. */
function lengthsOf({ story, timeline }: Demo): string {
  const [length, recorded] = [clockOf(timeline.durationMs), clockOf(story.durationMs)];
  return timeline.durationMs + 1000 <= story.durationMs ? `${length}, cut from ${recorded}` : `${length} long`;
}

function countOf({ story, timeline }: Demo): string {
  const all = count(story.steps.length, 'step');
  return timeline.cues.length === story.steps.length ? all : `${timeline.cues.length} of ${all}`;
}

/** Undo is the editor's own in its fields too, since each key typed there is an edit. Text that is not submitted yet keeps the field's own undo. */
function listenForKeys(durationMs: number): () => void {
  const listener = (event: KeyboardEvent): void => {
    const [target, key] = [event.target as Element, event.key.toLowerCase()];
    if (target.closest('[role=dialog]') || event.altKey) return;
    if (event.ctrlKey || event.metaKey) {
      const isUnsent = target instanceof HTMLInputElement && target.form !== null && target.value !== '';
      if ((key !== 'z' && key !== 'y') || isUnsent) return;
      (key === 'y' || event.shiftKey ? redoEdit : undoEdit)();
    } else if (key === ' ' && !target.closest('input:not([type=range]), select, textarea, button')) {
      togglePreview(durationMs);
    } else return;
    event.preventDefault();
  };
  window.addEventListener('keydown', listener);
  return () => window.removeEventListener('keydown', listener);
}
