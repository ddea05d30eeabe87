import type { ReactNode } from 'react';
import { CopyButton } from '../ui/CopyButton';
import { Modal } from '../ui/Modal';
import { useLoaded } from '../ui/use-loaded';
import { api } from '../platform/connection';

const read = (): Promise<{ path: string; text: string }> => api.call('log.read', {});

export function LogDialog(): ReactNode {
  const { value: log, failure } = useLoaded(undefined, read);
  const lines = log && (log.text.trimEnd() || 'Nothing has failed.').split('\n');
  return (
    <Modal title="Log" description="What has failed, and when. It holds no key and no secret.">
      <pre
        className="log-file"
        tabIndex={0}
        role="log"
        aria-label="Log"
        ref={(shown) => shown?.scrollTo(0, shown.scrollHeight)}
      >
        {failure ?? lines?.map((line, index) => <span key={index}>{line}</span>)}
      </pre>
      <div className="row">
        <code className="grow muted clip" title={log?.path}>
          {log?.path}
        </code>
        <CopyButton label="Copy the log" text={() => log?.text ?? ''} />
      </div>
    </Modal>
  );
}
