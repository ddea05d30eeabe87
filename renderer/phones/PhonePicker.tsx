import './phones.css';
import { Gauge } from 'lucide-react';
import type { ReactNode } from 'react';
import { type CommandName, COMMANDS } from '../../shared/commands';
import type { MirrorStatus } from '../../shared/device/mirror';
import { runCommand } from '../platform/commands';
import { openDialog } from '../platform/dialog-store';
import { useMirror } from '../mirror/mirror-store';
import { usePhones, useViewedPhone, viewPhone } from './phones-store';

const MORE: CommandName[] = ['connect', 'demo', 'resetDemo', 'closePhone'];

const MIRROR_STATES: Record<MirrorStatus['state'], string> = {
  starting: 'starting',
  live: 'live',
  waiting: 'waiting',
  unresponsive: 'not responding',
};

export function PhonePicker(): ReactNode {
  const phones = usePhones(({ list }) => list.phones);
  const phone = useViewedPhone();
  const status = useMirror((state) => state.status);
  const choose = (value: string): void => {
    const command = MORE.find((name) => name === value);
    if (command) runCommand(command);
    else void viewPhone(value);
  };
  const isLive = phone?.state === 'ready' && status.state === 'live';
  const reader = phone?.reader.inUse === 'fast' ? 'Fast reader' : 'uiautomator dump';

  return (
    <div className="row phone-status">
      <select
        className="phone-picker"
        aria-label="Phone"
        title={phone && `${phone.name} · ${phone.serial}`}
        value={phone?.id ?? ''}
        onChange={({ target }) => choose(target.value)}
      >
        {!phone && <option value="">No phone</option>}
        {phones.map(({ id, name, serial, state }) => (
          <option key={id} value={id}>
            {/* The serial comes first, since the closed list cuts off the end of a long name. */}
            {phones.some((other) => other.id !== id && other.name === name) && `${serial} · `}
            {name}
            {state !== 'ready' && ` (${state})`}
          </option>
        ))}
        <optgroup label="More">
          {MORE.map((name) => (
            <option key={name} value={name} disabled={name === 'closePhone' && !phone}>
              {COMMANDS[name].title}
            </option>
          ))}
        </optgroup>
      </select>
      {phone && (
        <span
          className="badge"
          data-tone={isLive ? 'good' : 'warn'}
          title={status.method && `Mirrored by ${status.method}`}
          role="status"
          data-testid="link"
        >
          <span>
            ● {phone.state === 'ready' ? MIRROR_STATES[status.state] : phone.state}
            {isLive && <span className="when-wide"> · {status.method}</span>}
          </span>
        </span>
      )}
      {phone?.state === 'ready' && (
        <button className="quiet" title={`How the tree is read: ${reader}`} onClick={() => openDialog('reader')}>
          <Gauge size={14} />
          <span className="when-wide">{reader}</span>
        </button>
      )}
    </div>
  );
}
