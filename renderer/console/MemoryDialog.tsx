import { Fragment, type ReactNode, useCallback, useEffect, useState } from 'react';
import { unsentWarnings } from '../../shared/agent/prompt/memory';
import type { MemoryText } from '../../shared/api';
import { api } from '../platform/connection';
import { closeDialog } from '../platform/dialog-store';
import { Modal } from '../ui/Modal';
import { TaskOutcome, useTask } from '../ui/Task';

export function MemoryDialog(): ReactNode {
  const [base, setBase] = useState<MemoryText>();
  const [text, setText] = useState('');
  /** What the user asked for, while they are asked whether it may discard their edits. */
  const [leaving, setLeaving] = useState<() => void>();
  const task = useTask();
  const { start } = task;
  const load = useCallback(
    () =>
      start(async (signal) => {
        const memory = await api.call('memory.read', {}, signal);
        setBase(memory);
        setText(memory.text);
      }),
    [start],
  );
  useEffect(load, [load]);
  const isEdited = base !== undefined && text.replaceAll('\r\n', '\n') !== base.text.replaceAll('\r\n', '\n');
  const askFirst = (leave: () => void): void => (isEdited ? setLeaving(() => leave) : leave());
  const keepEditing = (): void => setLeaving(undefined);
  const warnings = unsentWarnings(text);

  return (
    <Modal
      title="Memory"
      description={<>What the agent is told about your apps and sites. It is plain Markdown, in {base?.path}</>}
      isSticky
      onClose={() => (leaving ? keepEditing() : askFirst(closeDialog))}
      footer={
        leaving ? (
          // Discard lies under neither Cancel nor Reload, so that a double click discards nothing.
          <Fragment key="asking">
            <strong role="alert">Discard your edits?</strong>
            <button
              onClick={() => {
                keepEditing();
                leaving();
              }}
            >
              Discard
            </button>
            <span className="grow" />
            <button className="primary" autoFocus onClick={keepEditing}>
              Keep editing
            </button>
          </Fragment>
        ) : (
          <>
            <button onClick={() => askFirst(load)}>Reload</button>
            <span className="grow" />
            <button onClick={() => askFirst(closeDialog)}>Cancel</button>
            <button
              className="primary"
              disabled={!base}
              onClick={() => base && start(() => api.call('memory.write', { base: base.text, text }).then(closeDialog))}
            >
              Save
            </button>
          </>
        )
      }
    >
      <textarea
        className="mono"
        aria-label="Memory text"
        rows={warnings.length > 0 ? 15 : 20}
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {warnings.length > 0 && (
        <div className="callout stack" data-tone="warn" role="status">
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </div>
      )}
      <TaskOutcome task={task} />
    </Modal>
  );
}
