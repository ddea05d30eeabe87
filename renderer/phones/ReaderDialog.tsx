import type { ReactNode } from 'react';
import type { ParamsOf } from '../../shared/api';
import type { ReaderStatus } from '../../shared/device/phones';
import { labelOf, runCommand } from '../platform/commands';
import { api } from '../platform/connection';
import { closeDialog } from '../platform/dialog-store';
import { Modal } from '../ui/Modal';
import { TaskOutcome, useTask } from '../ui/Task';
import { useViewedPhone } from './phones-store';

const STATES: Record<ReaderStatus['fast'], string> = {
  'not-installed':
    'The tree is read with uiautomator dump, which takes about 2 s, sees one window, and fails on busy screens.',
  starting: 'The fast reader is starting.',
  running: 'The fast reader is in use.',
  released:
    'The fast reader is stopped, and the tree is read with uiautomator dump. Dumps also keep other tools out, so close this phone before you run one.',
  failed: 'The fast reader failed, so the tree is read with uiautomator dump.',
};

function leave(): void {
  closeDialog();
  runCommand('closePhone');
}

export function ReaderDialog(): ReactNode {
  const phone = useViewedPhone();
  const task = useTask();
  if (!phone) return null;
  const { fast, advice } = phone.reader;
  const button = (action: ParamsOf<'phone.reader'>['action'], title: string, className?: string): ReactNode => (
    <button
      className={className}
      disabled={task.isBusy}
      onClick={() => task.start((signal) => api.call('phone.reader', { phone: phone.id, action }, signal))}
    >
      {title}
    </button>
  );
  return (
    <Modal
      title="Fast reader"
      description={STATES[fast]}
      footer={
        <>
          {fast !== 'not-installed' && button('remove', 'Remove from the phone')}
          {fast !== 'not-installed' && fast !== 'released' && button('release', 'Release')}
          {fast === 'released' && (
            <button disabled={task.isBusy} onClick={leave}>
              {labelOf('closePhone')}
            </button>
          )}
          {fast !== 'running' && button('enable', fast === 'not-installed' ? 'Install and start' : 'Start', 'primary')}
        </>
      }
    >
      <p>
        The fast reader is Appium&apos;s UiAutomator2 server. It sees every window, slider values and web roles, and
        does not wait for a still screen.
      </p>
      <ul className="plain-list">
        <li>
          It installs two apps on {phone.name}: <code>io.appium.uiautomator2.server</code> and its <code>.test</code>{' '}
          twin. These are Appium&apos;s own: a copy of another version is replaced, and Remove removes Appium&apos;s
          copy too.
        </li>
        <li>
          <strong>While it runs, it listens on the phone with no authentication</strong> (ports 6790 and 7810). Anyone
          on the phone&apos;s network could see and control the phone, so use it on a network that you trust.
        </li>
        <li>
          Tapscope stops it on quitting, and starts it again the next time that it reads this phone, until you release
          or remove it.
        </li>
        <li>
          Android allows one such reader at a time. Before you run Appium or Maestro, release it and close this phone.
        </li>
      </ul>
      {advice && !task.outcome && (
        <p className="callout" data-tone="warn">
          {advice}
        </p>
      )}
      <TaskOutcome task={task} />
    </Modal>
  );
}
