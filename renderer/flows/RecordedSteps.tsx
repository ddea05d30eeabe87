import { Circle, MousePointer2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { setMode, useMirror } from '../mirror/mirror-store';
import { setKept, useDraft } from './draft-store';
import { DraftRows } from './DraftRows';
import { showTab } from './flows-store';
import { addRecordedSteps, discardRecordedSteps, type RecordingInto } from './recording-store';

/** The steps that are being recorded, at the place in the flow where they will go. */
export function RecordedSteps({ into }: { into: RecordingInto }): ReactNode {
  const { rows, compiled, failure } = useDraft(into);
  const isAsserting = useMirror(({ mode }) => mode === 'inspect');
  const hint = isAsserting
    ? 'Click a node on the mirror to assert it.'
    : rows.length === 0
      ? 'Use the phone on the mirror.'
      : 'Ending the recording writes the ticked lines.';
  const foot = useRef<HTMLDivElement>(null);
  useEffect(() => void foot.current?.scrollIntoView({ block: 'nearest' }), [rows.length]);
  return (
    <div className="flow-recorded">
      <DraftRows rows={rows} compiled={compiled} onKeep={(key, isKept) => setKept(into.dir, key, isKept)} />
      <div ref={foot} className="stack padded">
        {(into.failure ?? failure) && (
          <p className="callout" data-tone="bad" role="alert">
            {into.failure ?? failure}
          </p>
        )}
        {into.failure ? (
          <div className="row">
            <button onClick={() => void addRecordedSteps()}>Add them to the flow</button>
            <button title="The recording stays in Runs" onClick={discardRecordedSteps}>
              Discard
            </button>
          </div>
        ) : (
          <div className="row">
            <Circle size={9} fill="currentColor" className="flow-dot" />
            <p className="grow muted">{hint}</p>
            <button
              aria-pressed={isAsserting}
              onClick={() => (setMode(isAsserting ? 'control' : 'inspect'), showTab('Screen'))}
            >
              <MousePointer2 size={13} /> Assert
            </button>
          </div>
        )}
      </div>
    </div>
  );
}
