import { type ReactNode, useState } from 'react';
import type { PhoneStep } from '../../shared/agent/steps/steps';
import { DIRECTIONS } from '../../shared/device/actions';
import type { SemanticNode } from '../../shared/semantic/screen';
import { Form } from '../ui/Form';

/** What can be done to a semantic node, as buttons that each give a step. */
export function NodeActions({ node, onStep }: { node: SemanticNode; onStep: (step: PhoneStep) => void }): ReactNode {
  const [text, setText] = useState('');
  const [sought, setSought] = useState('');
  const [percent, setPercent] = useState(50);
  const target = { id: node.id, label: node.label };
  const { actions } = node;
  return (
    <div className="row wrap node-actions">
      {actions.includes('tap') && <button onClick={() => onStep({ type: 'tap', target })}>Tap</button>}
      {(actions.includes('tap') || actions.includes('long_press')) && (
        <button onClick={() => onStep({ type: 'long_press', target })}>Long-press</button>
      )}
      {actions.includes('type') && (
        <Form className="row grow" onSubmit={() => text && onStep({ type: 'type', target, text })}>
          <input
            className="grow"
            type={node.state.password ? 'password' : 'text'}
            autoComplete="off"
            aria-label="Text to type"
            placeholder="Text"
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
          <button disabled={!text}>Type</button>
          <button type="button" onClick={() => onStep({ type: 'type', target, text: '' })}>
            Clear
          </button>
        </Form>
      )}
      {actions.includes('scroll') &&
        DIRECTIONS.map((direction) => (
          <button key={direction} onClick={() => onStep({ type: 'scroll', direction, target })}>
            Scroll {direction}
          </button>
        ))}
      {actions.includes('scroll') && (
        <Form className="row grow" onSubmit={() => sought && onStep({ type: 'scroll_to', target, text: sought })}>
          <input
            className="grow"
            aria-label="Text to scroll to"
            placeholder="Text"
            value={sought}
            onChange={(event) => setSought(event.target.value)}
          />
          <button disabled={!sought}>Scroll to</button>
        </Form>
      )}
      {actions.includes('set_progress') && (
        <Form onSubmit={() => onStep({ type: 'set_progress', target, value: percent })}>
          <input
            type="number"
            min={0}
            max={100}
            required
            aria-label="Percent"
            defaultValue={percent}
            onChange={(event) => setPercent(event.target.valueAsNumber)}
          />
          <button>Set %</button>
        </Form>
      )}
    </div>
  );
}
