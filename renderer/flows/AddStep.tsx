import { Plus } from 'lucide-react';
import { type ReactNode, useId, useState } from 'react';
import { STEPS } from '../../shared/flow/schema';
import { Form } from '../ui/Form';
import { addTypedStep, mistakeIn } from './step-edits';

/** A line to type a new step in, which offers each kind of step. `after` is the number of the one that it will follow. */
export function AddStep({ after }: { after?: number }): ReactNode {
  const [typed, setTyped] = useState('');
  const [mistake, setMistake] = useState<string>();
  const kinds = useId();
  const add = (): unknown =>
    typed.trim() &&
    addTypedStep(typed).then(
      () => setTyped((now) => (now === typed ? '' : now)),
      (error: unknown) => setMistake(mistakeIn(error)),
    );
  return (
    <div className="flow-add">
      <Form onSubmit={add}>
        <Plus size={13} className="muted" />
        <input
          className="grow mono"
          aria-label="New step"
          list={typed.includes(':') ? undefined : kinds}
          autoComplete="off"
          placeholder={`Add a step${after ? ` after step ${after}` : ''}, such as  tap: Cart`}
          value={typed}
          onChange={({ target }) => (setTyped(target.value), setMistake(undefined))}
        />
      </Form>
      <datalist id={kinds}>
        {Object.entries(STEPS).map(([type, { about }]) => (
          <option key={type} value={`${type}: `} label={about} />
        ))}
      </datalist>
      {mistake && (
        <p className="callout" data-tone="bad" role="alert">
          {mistake}
        </p>
      )}
    </div>
  );
}
