import './Player.css';
import { BoxSelect } from 'lucide-react';
import { type ReactNode, useCallback, useEffect } from 'react';
import { count } from '../../shared/text/amounts';
import type { StepEntry } from '../../shared/recording/format';
import { authorsOf, firstFailure, type Recording } from '../../shared/recording/recording';
import { readExchange, readStep, type Source } from '../../shared/recording/source';
import { RunOutcome } from '../console/RunOutcome';
import { speakerFor } from '../console/speakers';
import { Boundary } from '../ui/Boundary';
import { Empty } from '../ui/Empty';
import { IconButton } from '../ui/IconButton';
import { Outcome } from './Outcome';
import { moveBy, seek, showStep, togglePlay, usePlayback, setPlayerOptions } from './playback-store';
import { Screen } from './Screen';
import { linksWithin, showEnd } from './show-source';
import { Filmstrip, StepList } from './StepLists';
import { type ShownStep, StepPanel } from './StepPanel';
import { Transport } from './Transport';
import { useLoaded } from '../ui/use-loaded';
import { dateOf } from './words';

interface Props {
  source: Source;
  /** What only the window has: the way back, a title that can be changed, buttons for the recording and for its step, and more tabs. */
  back?: ReactNode;
  title?: ReactNode;
  actions?: ReactNode;
  stepActions?: ReactNode;
  tabs?: Record<string, (step: ShownStep) => ReactNode>;
}

/** Plays a recording. It uses neither a phone nor main, since an exported page includes it too. */
export function Player({ source, back, title, actions, stepActions, tabs }: Props): ReactNode {
  const { recording } = source;
  const { manifest, steps, result, damage } = recording;
  const lastAuthor = (steps.at(-1) ?? manifest).by;
  const entry = usePlayback((state) => state.step);
  const view = usePlayback((state) => state.view);
  const hasBoxes = usePlayback((state) => state.hasBoxes);
  const load = useCallback(
    async (step?: StepEntry): Promise<ShownStep | undefined> =>
      step && { ...(await readStep(source, step)), exchange: await readExchange(source, step) },
    [source],
  );
  const { value: step, failure } = useLoaded(entry, load);
  const capture =
    view === 'seen'
      ? step?.seen
      : view === 'after' && step?.entry.sentMs !== undefined
        ? step.after
        : (view === 'after' && step?.after) || step?.before;
  const linkTo = linksWithin(source);
  useEffect(() => listenForKeys(recording), [recording]);

  return (
    <div className="player">
      <div className="bar player-head">
        {back}
        <div className="grow">
          {title ?? (
            <h2 className="clip" title={manifest.title}>
              {manifest.title}
            </h2>
          )}
          <p className="muted clip">
            Decided by {authorsOf(recording).join(' and ')} · {manifest.phone} · {dateOf(manifest.startedAt)}
            {manifest.leftOut && ` · shared without ${manifest.leftOut.join(', ')}`}
          </p>
        </div>
        {actions}
      </div>
      {damage && (
        <p className="callout" data-tone="warn" role="alert">
          {damage}
        </p>
      )}
      <div className="player-body">
        <section aria-label="Steps">
          <div className="bar">
            <h2 className="grow">{count(steps.length, 'step')}</h2>
            <Outcome result={result} speaker={speakerFor(lastAuthor)} />
          </div>
          <StepList source={source} />
          <div className="player-result" tabIndex={0}>
            {result ? (
              <RunOutcome
                result={result}
                speaker={speakerFor(lastAuthor)}
                linkTo={linkTo}
                onShowEnd={steps.length > 0 ? () => showEnd(source) : undefined}
              />
            ) : (
              <p className="callout" data-tone="warn">
                It has no end: it was cut short, or is still being made.
              </p>
            )}
          </div>
        </section>
        <section aria-label="Picture">
          <div className="bar">
            <div className="segments" role="group" aria-label="Moment">
              <button
                aria-pressed={view === 'before' || view === 'seen'}
                title="Before the step (B)"
                onClick={() => showStep(entry, 'before')}
              >
                Before
              </button>
              <button
                aria-pressed={view === 'after'}
                title="After the step (A)"
                onClick={() => showStep(entry, 'after')}
              >
                After
              </button>
              {recording.video.length > 0 && (
                <button aria-pressed={view === 'video'} onClick={() => seek(recording, usePlayback.getState().atMs)}>
                  Video
                </button>
              )}
            </div>
            <IconButton
              icon={BoxSelect}
              label="Boxes"
              pressed={hasBoxes}
              onClick={() => setPlayerOptions({ hasBoxes: !hasBoxes })}
            />
            <span className="grow" />
            {stepActions}
          </div>
          <Boundary name="The picture">
            <Screen source={source} capture={capture} />
          </Boundary>
        </section>
        <section aria-label="Step">
          <Boundary name="The step">
            {step && <StepPanel step={step} capture={capture} tabs={tabs} linkTo={linkTo} />}
            {failure && (
              <Empty tone="bad" title="This step cannot be read">
                {failure}
              </Empty>
            )}
            {steps.length === 0 && (
              <Empty title="No step was taken">It ended before anything was decided or done.</Empty>
            )}
          </Boundary>
        </section>
      </div>
      <Transport source={source} />
      <Filmstrip source={source} />
    </div>
  );
}

function listenForKeys(recording: Recording): () => void {
  const [previous, next] = [() => moveBy(recording, -1), () => moveBy(recording, 1)];
  const keys: Record<string, () => void> = {
    ' ': () => togglePlay(recording),
    ArrowLeft: previous,
    ArrowUp: previous,
    ArrowRight: next,
    ArrowDown: next,
    Home: () => moveBy(recording, -Infinity),
    End: () => moveBy(recording, Infinity),
    b: () => showStep(usePlayback.getState().step, 'before'),
    a: () => showStep(usePlayback.getState().step, 'after'),
    f: () => showStep(firstFailure(recording) ?? usePlayback.getState().step),
  };
  const listener = (event: KeyboardEvent): void => {
    const target = event.target as Element;
    const isTheirs =
      target.closest('input:not([type=range]), select, textarea, [role=dialog]') ??
      (event.key === ' ' ? target.closest('button:not([aria-current]), summary') : null) ??
      (/Left|Right|Home|End/.test(event.key) ? target.closest('[role=tablist]') : null) ??
      (/Up|Down/.test(event.key) ? target.closest('[role=tabpanel]') : null);
    if (!keys[event.key] || isTheirs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    keys[event.key]?.();
  };
  window.addEventListener('keydown', listener);
  return () => window.removeEventListener('keydown', listener);
}
