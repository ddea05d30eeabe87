import { Braces, Play } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { ENV_PREFIX } from '../../shared/flow/scope';
import { Empty } from '../ui/Empty';
import { Form } from '../ui/Form';
import type { FlowOnDisk } from './flows-store';
import { giveVariable, type ShownVariable, useVariables, variablesFor } from './variables-store';

function hintFor({ name, inFile, isInEnv, isSecret }: ShownVariable): string {
  if (isInEnv) return `From ${ENV_PREFIX}${name}`;
  if (inFile === undefined) return isSecret ? 'A secret, needed to run' : 'Needed to run';
  return isSecret ? 'From the file' : inFile;
}

export function VariablesTab({ file }: { file: FlowOnDisk }): ReactNode {
  const state = useVariables();
  const { waiting } = state;
  const variables = variablesFor(file, state);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (waiting) list.current?.querySelector<HTMLElement>('input:invalid')?.focus();
  }, [waiting]);

  if (variables.length === 0) {
    return (
      <Empty icon={Braces} title="This flow has no variables">
        Write <code>{'${name}'}</code> in a step, and give its value here or under <code>vars:</code> in the file.
      </Empty>
    );
  }
  return (
    <Form className="scroll stack padded" onSubmit={() => waiting?.()}>
      <div ref={list} className="flow-variables">
        {variables.map((variable) => (
          <label key={variable.name}>
            <var>{variable.name}</var>
            <input
              type={variable.isSecret ? 'password' : 'text'}
              autoComplete="off"
              required={variable.inFile === undefined && !variable.isInEnv}
              placeholder={hintFor(variable)}
              value={variable.given ?? ''}
              onChange={({ target }) => giveVariable(file.path, variable, target.value)}
            />
          </label>
        ))}
      </div>
      <div className="row">
        <p className="grow muted">These last until the window closes, and are not written to the file.</p>
        {waiting && (
          <button className="primary">
            <Play size={13} /> Run with these
          </button>
        )}
      </div>
    </Form>
  );
}
