import { Crosshair, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { type Criteria, MAX_CRITERIA } from '../../shared/agent/proof';
import { type Check, checksOf, describeCheck, MAX_CHECK_CHARS } from '../../shared/agent/verify/checks';
import { withLabel } from '../../shared/agent/verify/evaluate';
import { semanticOf } from '../../shared/semantic/semantic';
import { useSelected } from '../inspector/selection-store';
import { Form } from '../ui/Form';
import { IconButton } from '../ui/IconButton';
import { submitOnShortcut } from './card-parts';
import { setTyped, useRun } from './run-store';

interface Props {
  criteria?: Criteria;
  /** Absent where they can only be read. */
  onChange?: (criteria: Omit<Criteria, 'by'>) => void;
}

const WHOSE = {
  user: 'Yours. They alone decide when the goal is met.',
  model: "The model's. Change one, and they are yours.",
  nobody: 'What will show success? The model says, unless you do.',
};

const isSame = (a: Check, b: Check): boolean => JSON.stringify(a) === JSON.stringify(b);

export function CriteriaEditor({ criteria, onChange }: Props): ReactNode {
  const { checks = [], isQuestion = false, by } = criteria ?? {};
  const text = useRun(({ typed }) => typed.criterion);
  const selected = useSelected();
  // An id belongs to one capture, so a control with no label cannot be a criterion.
  const picked = (selected?.node ? checksOf(selected.node) : [])
    .map((check) => withLabel(check, semanticOf(selected!.capture)))
    .find((check) => !('control' in check && check.control === selected?.node?.id));
  const isNew = (check: Check): boolean => !checks.some((other) => isSame(other, check));
  const setChecks = (changed: Check[]): void => onChange?.({ checks: changed, isQuestion });
  const addText = (): void => {
    const check = { appears: text.trim() };
    if (check.appears && isNew(check)) setChecks([...checks, check]);
    setTyped({ criterion: '' });
  };

  return (
    <div className="criteria">
      <ul aria-label="Criteria">
        {checks.map((check, at) => (
          <li key={at}>
            <span className="grow" title={Object.values(check).join(': ')}>
              {describeCheck(check)}
            </span>
            {onChange && (
              <IconButton
                icon={X}
                label={`Remove ${describeCheck(check)}`}
                title="Remove"
                onClick={() => setChecks(checks.toSpliced(at, 1))}
              />
            )}
          </li>
        ))}
      </ul>
      <p className="muted">{WHOSE[by && (checks.length > 0 || (isQuestion && by === 'model')) ? by : 'nobody']}</p>
      {onChange && checks.length >= MAX_CRITERIA && (
        <p className="muted">A run has at most {MAX_CRITERIA}. Remove one to add another.</p>
      )}
      {onChange && checks.length < MAX_CRITERIA && (
        <>
          <Form onSubmit={addText}>
            <input
              className="grow"
              aria-label="Text that shows success"
              placeholder="Add a text, or pick it on the mirror"
              maxLength={MAX_CHECK_CHARS}
              value={text}
              onKeyDown={submitOnShortcut}
              onChange={({ target }) => setTyped({ criterion: target.value })}
            />
            <IconButton icon={Plus} label="Add this text" disabled={!text.trim()} onClick={addText} />
          </Form>
          {picked && isNew(picked) && (
            <button title="Add what the selected node shows" onClick={() => setChecks([...checks, picked])}>
              <Crosshair size={13} /> <span className="clip">Add: {describeCheck(picked)}</span>
            </button>
          )}
        </>
      )}
      <label className="row">
        <input
          type="checkbox"
          disabled={!onChange}
          checked={isQuestion}
          onChange={({ target }) => onChange?.({ checks, isQuestion: target.checked })}
        />
        It is a question, and needs an answer
      </label>
    </div>
  );
}
