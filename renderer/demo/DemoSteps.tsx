import { memo, type ReactNode } from 'react';
import type { Demo } from '../../shared/demo/composer';
import { LONGEST_WORDS } from '../../shared/demo/edits';
import { cueAt, isInRange } from '../../shared/demo/timeline';
import { editStep, useEdits } from './edits-store';
import { showMoment, usePreview } from './preview-store';
import { StepVoice } from './StepVoice';

/** Every step of the recording, with whether the demo shows it, its caption and its voice. */
export function DemoSteps({ demo, dir }: { demo: Demo; dir?: string }): ReactNode {
  const { story, timeline } = demo;
  const edits = useEdits();
  const { ending } = timeline;
  const current = usePreview(({ atMs }) =>
    ending && atMs >= ending.startMs ? story.ending?.number : cueAt(timeline, atMs)?.step.number,
  );
  const cues = new Map(timeline.cues.map((cue) => [cue.step.number, cue]));
  return (
    <ol className="scroll demo-steps" aria-label="Steps of the demo">
      {story.steps.map((step) => {
        const { number, caption, isDetour } = step;
        const [cue, edit] = [cues.get(number), edits.steps[number]];
        const isKept = !(edit?.isDropped ?? isDetour);
        return (
          <Row
            key={number}
            number={number}
            mark={cue?.position}
            automatic={caption}
            caption={edit?.caption}
            isKept={isKept}
            whyOut={!isInRange(step, edits) ? 'trimmed' : isDetour && !isKept ? 'detour' : undefined}
            isCurrent={number === current}
            momentMs={cue && cue.touchMs - 1}
            voiceDir={cue && !edits.isSilent ? dir : undefined}
            hasVoice={edit?.voice !== undefined}
          />
        );
      })}
      {story.ending && (
        <Row
          number={story.ending.number}
          mark={ending && '✓'}
          automatic={story.ending.caption}
          caption={edits.steps[story.ending.number]?.caption}
          isKept={!edits.steps[story.ending.number]?.isDropped}
          isCurrent={story.ending.number === current}
          momentMs={ending?.startMs}
        />
      )}
    </ol>
  );
}

interface RowProps {
  /** In the recording. */
  number: number;
  /** What stands before its caption in the demo, if it is shown. */
  mark?: number | string;
  automatic: string;
  caption?: string;
  isKept: boolean;
  whyOut?: 'trimmed' | 'detour';
  isCurrent: boolean;
  momentMs?: number;
  /** The recording's folder, where a voice can be stored for this step. */
  voiceDir?: string;
  hasVoice?: boolean;
}

const WHY_OUT = {
  detour: 'It led nowhere, or was undone. Tick it to show it.',
  trimmed: 'It lies before the start or after the end.',
};

const Row = memo(function Row(props: RowProps): ReactNode {
  const { number, mark, automatic, caption, isKept, whyOut, isCurrent, momentMs, voiceDir, hasVoice } = props;
  return (
    <li className="row" aria-current={isCurrent} data-shown={mark !== undefined}>
      <input
        type="checkbox"
        aria-label={`Show step ${number}`}
        checked={isKept}
        onChange={() => editStep(number, { isDropped: isKept })}
      />
      <span className="muted">{mark}</span>
      <input
        className="grow"
        aria-label={`Caption of step ${number}`}
        title={caption || automatic}
        maxLength={LONGEST_WORDS}
        value={caption ?? automatic}
        placeholder={automatic}
        onFocus={() => momentMs !== undefined && showMoment(momentMs)}
        onChange={({ target }) => editStep(number, { caption: target.value }, `caption ${number}`)}
      />
      {whyOut && (
        <span className="badge" data-tone="plain" title={WHY_OUT[whyOut]}>
          {whyOut}
        </span>
      )}
      {voiceDir && <StepVoice dir={voiceDir} number={number} hasVoice={hasVoice} />}
    </li>
  );
});
