import { type ReactNode, useEffect, useState } from 'react';
import type { App } from '../../shared/device/facts';
import { api } from '../platform/connection';
import { closeDialog } from '../platform/dialog-store';
import { Form } from '../ui/Form';
import { Modal } from '../ui/Modal';
import { TaskOutcome, useTask } from '../ui/Task';
import { act, usePhones } from './phones-store';

export function LaunchDialog(): ReactNode {
  const phone = usePhones(({ viewed }) => viewed);
  const [apps, setApps] = useState<App[]>([]);
  const [text, setText] = useState('');
  const [listing, opening] = [useTask(), useTask()];
  const list = listing.start;
  useEffect(() => {
    if (phone) list(async (signal) => setApps(await api.call('phone.apps', { phone }, signal)));
  }, [phone, list]);

  const wanted = text.trim();
  const isLink = /^[a-z][\w+.-]*:/i.test(wanted);
  const shown = apps.filter(({ name, packageName }) =>
    `${name ?? ''} ${packageName}`.toLowerCase().includes(wanted.toLowerCase()),
  );
  const open = (app: string): void =>
    opening.start(() =>
      act(isLink ? { type: 'open_link', url: wanted } : { type: 'launch_app', app }).then(closeDialog),
    );

  return (
    <Modal
      title="Launch an app or open a link"
      description={phone ? 'A link opens only when exactly one app handles it.' : 'Open a phone first.'}
    >
      <Form onSubmit={() => open(shown.length === 1 ? shown[0]!.packageName : wanted)}>
        <input
          className="grow"
          aria-label="App or link"
          placeholder="An app's name, a package, or a link"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <button className="primary" disabled={!wanted || !phone}>
          {isLink ? 'Open link' : 'Launch'}
        </button>
      </Form>
      <TaskOutcome task={opening} busy="Opening…" />
      <TaskOutcome task={listing} busy="Listing apps…" />
      <ul className="app-list">
        {shown.map(({ name, packageName }) => (
          <li key={packageName}>
            <button onClick={() => open(packageName)}>
              {name} <span className="muted mono">{packageName}</span>
            </button>
          </li>
        ))}
      </ul>
    </Modal>
  );
}
