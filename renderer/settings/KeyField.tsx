import { type ReactNode, useEffect, useState } from 'react';
import { type KeyUse, keyVariablesFor } from '../../shared/model/key-variables';
import type { KeySource } from '../../shared/settings';
import { api } from '../platform/connection';
import { Field } from '../ui/Field';
import type { KeyDraft } from './key-draft';

/** A key's status comes with the URL that it was asked for, since the one in the field may be half typed. */
type Known = KeySource & { url: string };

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

interface KeyFieldProps {
  label: string;
  url: string;
  use: KeyUse;
  draft: KeyDraft;
  onChange: (draft: KeyDraft) => void;
}

/** The field for an API key. A stored key is never read back. */
export function KeyField({ label, url, use, draft, onChange }: KeyFieldProps): ReactNode {
  const [source, setSource] = useState<Known>();
  useEffect(() => {
    const leave = new AbortController();
    api.call('keys.source', { url, use }, leave.signal).then(
      (found) => setSource({ ...found, url }),
      () => leave.signal.aborted || setSource(undefined),
    );
    return () => leave.abort();
  }, [url, use]);

  const isForgotten = draft.forgetUrl === url;
  const hasKey = source !== undefined && source.kind !== 'none' && !isForgotten;
  const pending = draft.typed ? 'Save stores it for the URL above.' : isForgotten && 'Save forgets the stored key.';
  return (
    <Field label={label} hint={pending || describe(source, use)}>
      {(id) => (
        <div className="row">
          <input
            id={id}
            className="grow"
            type="password"
            autoComplete="off"
            placeholder={hasKey ? '••••••••  Type another to replace it' : ''}
            value={draft.typed}
            onChange={({ target }) => onChange({ ...draft, typed: target.value })}
          />
          {hasKey && source.kind !== 'environment' && (
            <button onClick={() => onChange({ typed: '', forgetUrl: url })}>Forget</button>
          )}
        </div>
      )}
    </Field>
  );
}
