import { type ReactNode, useState } from 'react';
import { FAST_READER_WARNING } from '../../shared/device/fast-reader-warning';
import { Modal } from '../ui/Modal';
import { useViewedPhone } from './phones-store';

interface Props {
  onStart: (fastReader: boolean) => void;
  onCancel: () => void;
}

/** Says what the doctor's full check will do, and asks before it uses a fast reader that is not switched on. */
export function FullCheckOffer({ onStart, onCancel }: Props): ReactNode {
  const fast = useViewedPhone()?.reader.fast;
  const [isAgreed, setAgreed] = useState(false);
  return (
    <Modal
      title="Full check"
      description="Taps, goes back, scrolls, types and rotates on the phone, and reports what held."
      footer={
        <>
          <button onClick={onCancel}>Cancel</button>
          <button className="primary" onClick={() => onStart(isAgreed)}>
            Start
          </button>
        </>
      }
    >
      <ul className="plain-list">
        <li>It takes a few minutes. Unlock the phone, and keep your hands off it.</li>
        <li>It uses only the phone&apos;s Settings app, and flips no switch there.</li>
        <li>It puts back the rotation, the reader and the text that it types, also when you stop it.</li>
      </ul>
      {fast !== 'running' && fast !== 'starting' && (
        <>
          <label className="row">
            <input type="checkbox" checked={isAgreed} onChange={({ target }) => setAgreed(target.checked)} />
            Also try the fast reader, and {fast === 'released' ? 'release' : 'remove'} it afterwards
          </label>
          <p className="callout" data-tone="warn">
            {FAST_READER_WARNING}
          </p>
        </>
      )}
    </Modal>
  );
}
