import type { ReactNode } from 'react';
import { type Check, checksOf, MAX_CHECK_CHARS } from '../../shared/agent/verify/checks';
import type { Step } from '../../shared/agent/steps/steps';
import { describeNode } from '../../shared/agent/steps/wording';
import { NodeActions } from '../inspector/NodeActions';
import { useScreen } from '../inspector/screen-store';
import { useSelected } from '../inspector/selection-store';
import { answer } from './controls';
import { setDraft, useRun } from './run-store';

/** The user as the decider. Their step is validated, held, sent and verified like a model's. */
export function StepPicker(): ReactNode {
  const chosenOn = useScreen(({ pinned, live }) => (pinned ? undefined : live));
  const node = useSelected()?.node;
  const expected = useRun(({ draft }) => draft);
  const checks: Check[] = expected.trim() ? [{ appears: expected.trim() }] : [];
  const evidence = checks.length > 0 ? checks : node ? checksOf(node) : [];

  if (!chosenOn) return <p>Go back to the live phone to pick the next step.</p>;
  const take = (step: Step): void => answer({ kind: 'pick', step, expect: checks, captureId: chosenOn.id });

  return (
    <>
      <strong>{node ? describeNode(node) : 'Your step: pick a control on the mirror'}</strong>
      <input
        aria-label="Expected text"
        placeholder="Text that should then appear, to verify it"
        maxLength={MAX_CHECK_CHARS}
        value={expected}
        onChange={({ target }) => setDraft(target.value)}
      />
      {node && node.actions.length > 0 && <NodeActions key={node.id} node={node} onStep={take} />}
      <div className="row wrap">
        {(['back', 'home', 'enter'] as const).map((key) => (
          <button key={key} onClick={() => take({ type: 'key', key })}>
            Press {key}
          </button>
        ))}
      </div>
      <button
        disabled={evidence.length === 0}
        title="Type the text, or select the node, that shows that the goal is met"
        onClick={() => take({ type: 'done', evidence })}
      >
        Done: {checks.length > 0 ? 'this text' : 'the selected node'} proves it
      </button>
    </>
  );
}
