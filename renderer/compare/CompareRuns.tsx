import { ArrowLeft, ArrowLeftRight, ImageOff, Loader2 } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { type AlignedRuns, alignRuns, type Moment, type RunPair } from '../../shared/diff/align-runs';
import type { RecordedStep } from '../../shared/diff/align-steps';
import type { Source } from '../../shared/recording/source';
import { semanticNodeOf } from '../../shared/semantic/semantic';
import { withQuotedSummary } from '../console/speakers';
import { toneOf } from '../console/tones';
import { showPage } from '../platform/page-store';
import { dateOf } from '../replay/words';
import { Empty } from '../ui/Empty';
import { IconButton } from '../ui/IconButton';
import { useLoaded } from '../ui/use-loaded';
import { compareRuns } from './compare-store';
import { readScreens } from './run-screens';
import { SideBySide } from './SideBySide';

function RunName({ source: { recording } }: { source: Source }): ReactNode {
  return (
    <span className="clip">
      <strong>{recording.manifest.title}</strong> <span className="muted">{dateOf(recording.manifest.startedAt)}</span>
    </span>
  );
}

/** Two recordings with their steps lined up, opened at the first that differs. */
export function CompareRuns({ runs }: { runs: RunPair }): ReactNode {
  const { value, failure } = useLoaded(runs, alignRuns);
  return (
    <>
      <div className="bar compare-bar">
        <IconButton icon={ArrowLeft} label="All runs" onClick={() => showPage('Runs')} />
        <h2>Compare</h2>
        <div className="row compare-choice">
          <RunName source={runs.was} />
          <IconButton
            icon={ArrowLeftRight}
            label="Swap before and after"
            onClick={() => compareRuns(runs.now, runs.was)}
          />
          <RunName source={runs.now} />
        </div>
      </div>
      {failure ? (
        <Empty tone="bad" title="These runs cannot be compared">
          {failure}
        </Empty>
      ) : value?.runs === runs ? (
        <AlignedSteps aligned={value} />
      ) : (
        <Empty icon={Loader2} title="Lining up the steps" />
      )}
    </>
  );
}

function Step({ step, isFlagged }: { step?: RecordedStep; isFlagged: boolean }): ReactNode {
  if (!step) return <span className="muted">No such step</span>;
  const { number, state } = step.entry;
  return (
    <span>
      <span className="muted">{number}</span> {withQuotedSummary(step.entry)}{' '}
      {(isFlagged || toneOf(state) === 'bad') && (
        <span className="badge" data-tone={toneOf(state)}>
          {state}
        </span>
      )}
    </span>
  );
}

function AlignedSteps({ aligned }: { aligned: AlignedRuns }): ReactNode {
  const { pairs, first } = aligned;
  const [{ at, moment }, show] = useState<{ at: number; moment: Moment }>(first ?? { at: 0, moment: 'before' });
  const line = useMemo(() => ({ aligned, at, moment }), [aligned, at, moment]);
  const { value: screens, failure } = useLoaded(line, readScreens);
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => void list.current?.children[at]?.scrollIntoView({ block: 'nearest' }), [at]);
  const { before, after } = screens ?? {};
  const target = screens?.line.moment === 'before' ? pairs[screens.line.at]?.was?.turn.proposal?.node : undefined;

  return (
    <div className="compare">
      <nav className="compare-steps" aria-label="Steps of both runs">
        <div className="bar">
          <span className="grow muted padded clip">Screen</span>
          <div className="segments">
            <button aria-pressed={moment === 'before'} onClick={() => show({ at, moment: 'before' })}>
              At the step
            </button>
            <button aria-pressed={moment === 'after'} onClick={() => show({ at, moment: 'after' })}>
              Its result
            </button>
          </div>
        </div>
        {!first && <p className="padded muted">No step or screen differs.</p>}
        <ol className="scroll" ref={list}>
          {pairs.map(({ was, now, differs }, index) => (
            <li key={index}>
              <button className="finding" aria-current={index === at} onClick={() => show({ at: index, moment })}>
                <Step step={was} isFlagged={differs === 'outcome'} />
                <Step step={now} isFlagged={differs === 'outcome'} />
                {(differs ?? index === first?.at) && (
                  <span className="badge" data-tone="warn">
                    {differs ?? 'screen'} differs
                  </span>
                )}
              </button>
            </li>
          ))}
        </ol>
      </nav>
      <div className="compare-main">
        {before && after && (
          <SideBySide before={before} after={after} start={target && semanticNodeOf(before.capture, target.raw[0])} />
        )}
        {(failure ?? (screens && !(before && after))) && (
          <Empty icon={ImageOff} title="No screens to compare">
            {failure ?? 'One of the runs has no steps, or its screens were left out.'}
          </Empty>
        )}
      </div>
    </div>
  );
}
