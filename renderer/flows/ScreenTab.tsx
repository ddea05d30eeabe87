import '../inspector/inspector.css';
import { Crosshair, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { nameTarget } from '../../shared/flow/compile/name-target';
import type { FlowCheck } from '../../shared/flow/flow';
import { literal, mapTexts } from '../../shared/flow/variables';
import { select, useSelected } from '../inspector/selection-store';
import { SemanticView } from '../inspector/SemanticView';
import { attempt } from '../platform/notices-store';
import { Assertions, TextAssertion } from './Assertions';
import { assertNow } from './draft-store';
import { showTab, useFlows } from './flows-store';
import { useRecordingInto } from './recording-store';
import { addStep, retargetSelected } from './step-edits';
import { SelectorWords } from './StepWords';

/** The screen's nodes, and what the selected one can become: a check, a tap, or a step's new target. */
export function ScreenTab(): ReactNode {
  const { capture, raw, node } = useSelected() ?? {};
  const isPicking = useFlows((state) => state.isPicking);
  const index = useFlows((state) => state.selected ?? 0);
  const dir = useRecordingInto(({ into }) => (into?.hasEnded ? undefined : into?.dir));
  const target = node && nameTarget(node, capture);
  const assert = (check: FlowCheck): void => {
    if (dir) void attempt(() => assertNow(dir, check));
    else addStep({ type: 'check', checks: [mapTexts(check, literal)] });
    select(undefined);
  };

  return (
    <>
      <div className="flow-screen">
        <SemanticView />
      </div>
      <div className="stack padded flow-foot">
        {isPicking ? (
          <div className="row">
            <Crosshair size={14} />
            <span className="grow">
              {target ? (
                <SelectorWords selector={target} />
              ) : (
                `Click the new target of step ${index + 1} on the mirror.`
              )}
            </span>
            <button className="primary" disabled={!target} onClick={() => target && retargetSelected(target)}>
              Use this target
            </button>
            <button onClick={() => showTab('Step')}>Cancel</button>
          </div>
        ) : node ? (
          <Assertions capture={capture} raw={raw?.index} onAssert={assert}>
            {!dir && target && node.actions.includes('tap') && (
              <button onClick={() => addStep({ type: 'tap', target: mapTexts(target, literal) })}>
                <Plus size={12} /> <span className="muted">tap it</span>
              </button>
            )}
          </Assertions>
        ) : (
          <TextAssertion onAssert={assert} />
        )}
      </div>
    </>
  );
}
