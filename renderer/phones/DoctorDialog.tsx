import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { formatChecks } from '../../shared/device/doctor-report';
import { api } from '../platform/connection';
import { CopyButton } from '../ui/CopyButton';
import { Modal } from '../ui/Modal';
import { attempt } from '../platform/notices-store';
import { TaskOutcome, useTask } from '../ui/Task';
import { FullCheckOffer } from './FullCheckOffer';
import { usePhones } from './phones-store';

export function DoctorDialog(): ReactNode {
  const phone = usePhones(({ viewed }) => viewed);
  const [report, setReport] = useState('');
  const [mode, setMode] = useState<'quick' | 'offer' | 'full' | 'stopping'>('quick');
  const [now, setNow] = useState('');
  const task = useTask();
  const { start } = task;
  const examine = useCallback(
    (input: boolean) => start(async (signal) => setReport((await api.call('doctor', { phone, input }, signal)).text)),
    [phone, start],
  );
  useEffect(() => examine(false), [examine]);
  useEffect(
    () =>
      api.on('doctorProgress', (progress) => {
        setReport(formatChecks(progress.checks).join('\n'));
        setNow(progress.now);
      }),
    [],
  );
  const end = useRef<HTMLSpanElement>(null);
  const isFull = mode === 'full' || mode === 'stopping';
  useEffect(() => void (isFull && end.current?.scrollIntoView({ block: 'nearest' })), [isFull, report]);

  if (phone && mode === 'offer') {
    const begin = (fastReader: boolean): void => {
      setMode('full');
      setNow('Starting');
      start(async (signal) => setReport((await api.call('doctor.full', { phone, fastReader }, signal)).text));
    };
    return <FullCheckOffer onStart={begin} onCancel={() => setMode('quick')} />;
  }

  const again = (input: boolean): void => {
    setMode('quick');
    examine(input);
  };
  const stop = (): void => {
    setMode('stopping');
    void attempt(() => api.call('doctor.stop', {}));
  };
  const isDriving = isFull && task.isBusy;
  const busy = { quick: 'Examining…', offer: '', full: `${now}…`, stopping: 'Putting the phone back as it was…' }[mode];
  return (
    <Modal
      title="Doctor"
      description={
        isFull
          ? "The full check works in the phone's Settings app, and puts back what it changes. Keep your hands off the phone while it runs. The report holds no personal data."
          : 'Tries each way of reading and mirroring the phone, and starts the fast reader if you have switched it on. It installs nothing and changes no setting. The report holds no personal data.'
      }
      isSticky={isDriving}
      footer={
        <>
          <div className="grow">
            <TaskOutcome task={task} busy={busy} />
          </div>
          {isDriving ? (
            <button disabled={mode === 'stopping'} onClick={stop}>
              Stop
            </button>
          ) : (
            <>
              <CopyButton label="Copy the report" text={() => report} />
              <button disabled={task.isBusy || !phone} onClick={() => again(true)}>
                Also try input
              </button>
              <button disabled={task.isBusy || !phone} onClick={() => setMode('offer')}>
                Full check…
              </button>
              <button disabled={task.isBusy} onClick={() => again(false)}>
                Run again
              </button>
            </>
          )}
        </>
      }
    >
      <pre className="report" tabIndex={0}>
        {report}
        <span ref={end} />
      </pre>
    </Modal>
  );
}
