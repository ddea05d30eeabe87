import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, type ReactNode, useEffect, useRef } from 'react';
import type { StepEntry } from '../../shared/recording/format';
import type { Source } from '../../shared/recording/source';
import { withQuotedSummary } from '../console/speakers';
import { toneOf } from '../console/tones';
import { showStep, usePlayback } from './playback-store';
import { Thumbnail } from './Thumbnail';

const ROW_PX = 52;
const THUMBNAIL_PX = 50;

interface StripProps {
  steps: StepEntry[];
  name: string;
  className: string;
  sizePx: number;
  isHorizontal?: boolean;
  children: (step: StepEntry) => ReactNode;
}

/** A button for each step, rendered only while in sight. The list follows the playback. */
function Strip({ steps, name, className, sizePx, isHorizontal, children }: StripProps): ReactNode {
  const current = usePlayback((state) => state.step);
  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- its result is used in this render alone
  const list = useVirtualizer({
    count: steps.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => sizePx,
    horizontal: isHorizontal,
  });
  useEffect(() => void (current && list.scrollToIndex(steps.indexOf(current))), [current, list, steps]);
  const [length, offset] = isHorizontal ? ['width', 'left'] : ['height', 'top'];
  return (
    <div ref={scroller} className={className} role="group" aria-label={name}>
      <div style={{ [length]: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const step = steps[index]!;
          return (
            <button
              key={step.number}
              style={{ [offset]: start, [length]: sizePx }}
              title={withQuotedSummary(step)}
              aria-current={step === current}
              data-tone={toneOf(step.state)}
              onClick={() => showStep(step)}
            >
              {children(step)}
            </button>
          );
        })}
      </div>
    </div>
  );
}

export const StepList = memo(function StepList({ source }: { source: Source }): ReactNode {
  const { steps, manifest } = source.recording;
  return (
    <Strip steps={steps} name="Recorded steps" className="scroll player-steps" sizePx={ROW_PX}>
      {({ number, description, state, by }) => (
        <>
          <span className="muted">{number}</span>
          <span className="grow">{withQuotedSummary({ description, by })}</span>
          <span className="stack">
            <span className="badge">{state}</span>
            {by.name !== manifest.by.name && <small className="muted clip">{by.name}</small>}
          </span>
        </>
      )}
    </Strip>
  );
});

export const Filmstrip = memo(function Filmstrip({ source }: { source: Source }): ReactNode {
  return (
    <Strip steps={source.recording.steps} name="Filmstrip" className="filmstrip" sizePx={THUMBNAIL_PX} isHorizontal>
      {(step) => (
        <>
          <Thumbnail read={source.read} file={(step.after ?? step.before)?.picture} />
          <span>{step.number}</span>
        </>
      )}
    </Strip>
  );
});
