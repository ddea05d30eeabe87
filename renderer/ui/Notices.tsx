import './Notices.css';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './IconButton';
import { dismiss, useNotices } from '../platform/notices-store';

export function Notices(): ReactNode {
  const notices = useNotices((state) => state.notices);
  return (
    <div className="notices">
      {notices.map(({ message, tone }) => (
        <div key={message} className="callout row" data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
          <span className="grow">{message}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(message)} />
        </div>
      ))}
    </div>
  );
}
