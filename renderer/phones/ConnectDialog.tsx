import { type ReactNode, useEffect, useState } from 'react';
import { api } from '../platform/connection';
import { closeDialog } from '../platform/dialog-store';
import { Form } from '../ui/Form';
import { Modal } from '../ui/Modal';
import { attempt } from '../platform/notices-store';
import { TaskOutcome, useTask } from '../ui/Task';
import { usePhones, viewPhone } from './phones-store';

export function ConnectDialog(): ReactNode {
  const { servers, phones } = usePhones(({ list }) => list);
  const [pairAddress, setPairAddress] = useState('');
  const [code, setCode] = useState('');
  const [address, setAddress] = useState('');
  const task = useTask();
  useEffect(() => void attempt(() => api.call('phones.followAdb', {})), []);

  const pair = async (signal: AbortSignal): Promise<string> => {
    await api.call('phones.pair', { address: pairAddress.trim(), code: code.trim() }, signal);
    setAddress(pairAddress.trim().replace(/:\d+$/, ':'));
    return 'Paired. If the phone does not show up above, connect with the port on its Wireless debugging screen.';
  };
  const connect = async (signal: AbortSignal): Promise<string> => {
    await api.call('phones.connect', { address: address.trim() }, signal);
    return `Connected to ${address.trim()}.`;
  };

  return (
    <Modal
      title="Connect a phone"
      description="Turn on Developer options (tap Build number seven times), then USB debugging, and plug it in."
    >
      <section>
        {servers.map(
          ({ name, advice }) =>
            advice && (
              <p key={name} className="callout" data-tone="warn">
                {advice}
              </p>
            ),
        )}
        {phones.length === 0 && <p className="muted">No phone yet. It will show here as soon as adb sees it.</p>}
        <ul className="phone-list stack">
          {phones.map(({ id, name, serial, state, advice }) => (
            <li key={id} className="row">
              <div className="grow">
                <strong>{name}</strong> <span className="muted mono">{serial}</span>
                {advice && <p className="muted">{advice}</p>}
              </div>
              <span className="badge" data-tone={state === 'ready' ? 'good' : 'warn'}>
                {state}
              </span>
              <button aria-label={`Open ${name}`} onClick={() => void viewPhone(id).then(closeDialog)}>
                Open
              </button>
            </li>
          ))}
        </ul>
      </section>
      <section>
        <h3 className="eyebrow">Over Wi-Fi</h3>
        <p className="muted">
          On Android 11 or later, open Wireless debugging, then Pair device with pairing code. Pairing and connecting
          use different ports.
        </p>
        <Form onSubmit={() => task.start(pair)}>
          <input
            className="grow"
            aria-label="Pairing address"
            placeholder="Pairing address, such as 192.168.1.5:37123"
            value={pairAddress}
            onChange={({ target }) => setPairAddress(target.value)}
          />
          <input
            aria-label="Pairing code"
            placeholder="Pairing code"
            size={12}
            inputMode="numeric"
            value={code}
            onChange={({ target }) => setCode(target.value)}
          />
          <button disabled={!pairAddress || !code}>Pair</button>
        </Form>
        <Form onSubmit={() => task.start(connect)}>
          <input
            className="grow"
            aria-label="Address"
            placeholder="Address, such as 192.168.1.5:41877"
            value={address}
            onChange={({ target }) => setAddress(target.value)}
          />
          <button disabled={!address}>Connect</button>
        </Form>
        <TaskOutcome task={task} />
      </section>
    </Modal>
  );
}
