import { Loader2, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { FAST_READER_WARNING } from '../../shared/device/fast-reader-warning';
import { api } from '../platform/connection';
import { runCommand } from '../platform/commands';
import { openDialog } from '../platform/dialog-store';
import { useViewedPhone } from '../phones/phones-store';
import { Empty } from '../ui/Empty';
import { attempt } from '../platform/notices-store';
import { useScreen } from './screen-store';

export function NoTree(): ReactNode {
  const failure = useScreen((state) => state.failure);
  const phone = useViewedPhone();
  if (phone?.state !== 'ready') return <Empty title="No tree">It is read as soon as the phone is ready.</Empty>;
  if (!failure) return <Empty icon={Loader2} title="Reading the tree" />;
  const evict = (): Promise<void> => api.call('phone.reader', { phone: phone.id, action: 'evictOther' });
  const hasDumpTimedOut =
    phone.reader.inUse === 'dump' && (failure.code === 'idle-timeout' || failure.code === 'timeout');
  return (
    <Empty icon={TriangleAlert} tone="bad" title="The tree could not be read">
      {failure.message}
      {hasDumpTimedOut && (
        <p className="callout reader-warning" data-tone="warn">
          {FAST_READER_WARNING}
        </p>
      )}
      <div className="row wrap">
        <button onClick={() => runCommand('refresh')}>Try again</button>
        {failure.code === 'reader-held' ? (
          <button
            title="Stops the other tool's reader on the phone, which ends any test that it is running"
            onClick={() => void attempt(evict)}
          >
            Stop the other tool
          </button>
        ) : (
          phone.reader.inUse === 'dump' && <button onClick={() => openDialog('reader')}>Use the fast reader…</button>
        )}
      </div>
    </Empty>
  );
}
