import { type ReactNode, useCallback, useEffect, useState } from 'react';
import type { MemoryText } from '../../shared/api';
import { api } from '../platform/connection';
import { closeDialog } from '../platform/dialog-store';
import { Modal } from '../ui/Modal';
import { TaskOutcome, useTask } from '../ui/Task';

export function MemoryDialog(): ReactNode {
  const [base, setBase] = useState<MemoryText>();
  const [text, setText] = useState('');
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

  return (
    <Modal
      title="Memory"
      description={<>What the agent is told about your apps and sites. It is plain Markdown, in {base?.path}</>}
      isSticky
      footer={
        <>
          <button onClick={load}>Reload</button>
          <span className="grow" />
          <button onClick={closeDialog}>Cancel</button>
          <button
            className="primary"
            disabled={!base}
            onClick={() => base && start(() => api.call('memory.write', { base: base.text, text }).then(closeDialog))}
          >
            Save
          </button>
        </>
      }
    >
      <textarea
        className="mono"
        aria-label="Memory text"
        rows={20}
        spellCheck={false}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <TaskOutcome task={task} />
    </Modal>
  );
}
