import './flows.css';
import { Plus } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { Capture } from '../../shared/capture/capture';
import { assertionsOn } from '../../shared/flow/editor/assertions';
import type { FlowCheck } from '../../shared/flow/flow';
import { Form } from '../ui/Form';
import { CheckWords } from './StepWords';

interface Props {
  capture?: Capture;
  /** The selected raw node. */
  raw?: number;
  onAssert: (check: FlowCheck) => void;
  /** More buttons for the node. */
  children?: ReactNode;
}

/** A button for each thing that can be asserted of a node. */
export function Assertions({ capture, raw, onAssert, children }: Props): ReactNode {
  const checks = useMemo(() => (capture ? assertionsOn(capture, raw) : []), [capture, raw]);
  return (
    <div className="row wrap flow-offers" role="group" aria-label="Assert">
      {checks.length > 0 && <span className="muted">Assert</span>}
      {checks.map((check) => (
        <button
          key={JSON.stringify(check)}
          title={'gone' in check ? 'In a recording, this is checked after the step that takes it away' : 'Assert this'}
          onClick={() => onAssert(check)}
        >
          <Plus size={12} />
          <span className="clip">
            <CheckWords check={check} />
          </span>
        </button>
      ))}
      {children}
    </div>
  );
}

/** For a text that has no node to select, such as an error that must not show. */
export function TextAssertion({ onAssert }: Pick<Props, 'onAssert'>): ReactNode {
  const [typed, setTyped] = useState('');
  const text = typed.trim();
  const assert = (check: FlowCheck): void => {
    if (text) onAssert(check);
    setTyped('');
  };
  return (
    <Form onSubmit={() => assert({ appears: text })}>
      <input
        className="grow"
        aria-label="Text to assert"
        placeholder="Select a node, or type a text"
        maxLength={1000}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <button disabled={!text}>Appears</button>
      <button type="button" disabled={!text} onClick={() => assert({ gone: text })}>
        Is gone
      </button>
    </Form>
  );
}
