import { type ReactNode, useEffect, useState } from 'react';
import { type KeyUse, keyVariablesFor } from '../../shared/model/key-variables';
import type { KeySource } from '../../shared/settings';
import { api } from '../platform/connection';
import { Field } from '../ui/Field';
import { attempt } from '../platform/notices-store';

/** A key's status comes with the URL that it was asked for, since the one in the field may be half typed. */
type Known = KeySource & { url: string };

let saving: Promise<unknown> = Promise.resolve();

function saveKey(url: string, key: string): Promise<unknown> {
  return (saving = attempt(() => api.call('keys.set', { url, key })));
}

/** A click on Test takes the focus from the field, and must wait for the key that this stores. */
export function keysSaved(): Promise<unknown> {
  return saving;
}

function describe(source: Known | undefined, use: KeyUse): string {
  switch (source?.kind) {
    case 'keychain':
      return "Stored in this computer's keychain.";
    case 'memory': {
      const variable = keyVariablesFor(source.url, use).at(-1);
      const advice = variable ? ` Set ${variable} to keep one.` : '';
      return `There is no keychain here, so this key lasts until Tapscope quits.${advice}`;
    }
    case 'environment':
      return `Taken from ${source.variable}.`;
    default:
      return 'None is set for this server. Local servers need none.';
  }
}

/** The field for an API key. The key is sent to main when the field loses focus, and is never read back. */
export function KeyField({ label, url, use }: { label: string; url: string; use: KeyUse }): ReactNode {
  const [typed, setTyped] = useState('');
  const [stores, setStores] = useState(0);
  const [source, setSource] = useState<Known>();
  useEffect(() => {
    const leave = new AbortController();
    api.call('keys.source', { url, use }, leave.signal).then(
      (found) => setSource({ ...found, url }),
      () => leave.signal.aborted || setSource(undefined),
    );
    return () => leave.abort();
  }, [url, use, stores]);

  const store = (key: string): void => {
    void saveKey(url, key).then(() => {
      setTyped('');
      setStores((before) => before + 1);
    });
  };
  const hasKey = source !== undefined && source.kind !== 'none';
  return (
    <Field label={label} hint={describe(source, use)}>
      {(id) => (
        <div className="row">
          <input
            id={id}
            className="grow"
            type="password"
            autoComplete="off"
            placeholder={hasKey ? '••••••••  Type another to replace it' : ''}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
            onBlur={() => typed && store(typed)}
          />
          {hasKey && source.kind !== 'environment' && <button onClick={() => store('')}>Forget</button>}
        </div>
      )}
    </Field>
  );
}
