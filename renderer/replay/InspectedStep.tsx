import { ArrowLeft, ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { showPage } from '../platform/page-store';
import { unpin } from '../inspector/screen-store';
import { IconButton } from '../ui/IconButton';
import { inspectStep } from './inspect-step';
import { withQuotedSummary } from '../console/speakers';
import { usePlayback } from './playback-store';
import { useRuns } from './runs-store';

/** The bar over the inspector while it shows a step of a recording. */
export default function InspectedStep(): ReactNode {
  const source = useRuns((state) => state.opened);
  const step = usePlayback((state) => state.step);
  const moment = usePlayback(({ view }) => (view === 'after' ? 'after' : 'before'));
  if (!source || !step) return null;
  const { steps } = source.recording;
  const [previous, next] = [-1, 1].map((by) => steps[steps.indexOf(step) + by]);
  const show = (other = step, when: typeof moment = moment): void => void inspectStep(source, other, when);
  return (
    <div className="bar" role="group" aria-label="Recorded step">
      <button onClick={() => (unpin(), showPage('Runs'))}>
        <ArrowLeft size={13} /> Back to the player
      </button>
      <IconButton icon={ChevronLeft} label="Previous step" disabled={!previous} onClick={() => show(previous)} />
      <IconButton icon={ChevronRight} label="Next step" disabled={!next} onClick={() => show(next)} />
      <div className="segments">
        <button aria-pressed={moment === 'before'} onClick={() => show(step, 'before')}>
          Before
        </button>
        <button aria-pressed={moment === 'after'} disabled={!step.after} onClick={() => show(step, 'after')}>
          After
        </button>
      </div>
      <span className="grow clip padded">
        <strong>Step {step.number}</strong> {withQuotedSummary(step)}
      </span>
    </div>
  );
}
