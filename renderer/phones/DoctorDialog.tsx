import { type ReactNode, useCallback, useEffect, useState } from 'react';
import { api } from '../app/connection';
import { CopyButton } from '../ui/CopyButton';
import { Modal } from '../ui/Modal';
import { TaskOutcome, useTask } from '../ui/Task';
import { usePhones } from './phones-store';

export function DoctorDialog(): ReactNode {
  const phone = usePhones(({ viewed }) => viewed);
  const [report, setReport] = useState('');
  const task = useTask();
  const { start } = task;
  const examine = useCallback(
    (input: boolean) => start(async (signal) => setReport((await api.call('doctor', { phone, input }, signal)).text)),
    [phone, start],
  );
  useEffect(() => examine(false), [examine]);

  return (
    <Modal
      title="Doctor"
      description="Tries each way of reading and mirroring the phone, and starts the fast reader if you have switched it on. It installs nothing and changes no setting. The report holds no personal data."
      footer={
        <>
          <div className="grow">
            <TaskOutcome task={task} busy="Examining…" />
          </div>
          <CopyButton label="Copy the report" text={() => report} />
          <button disabled={task.isBusy || !phone} onClick={() => examine(true)}>
            Also try input
          </button>
          <button disabled={task.isBusy} onClick={() => examine(false)}>
            Run again
          </button>
        </>
      }
    >
      <pre className="report" tabIndex={0}>
        {report}
      </pre>
    </Modal>
  );
}
