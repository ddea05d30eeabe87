import './StepLog.css';
import type { ReactNode } from 'react';

const LEVEL = /^\S+ \S+ +\d+ +\d+ ([WEF]) /;

/** The lines of logcat that a step kept, with warnings and errors in colour. */
export function StepLog({ logcat }: { logcat: string | undefined }): ReactNode {
  if (!logcat) {
    const why = logcat === '' ? 'The app logged nothing during this step.' : 'No log was kept for this step.';
    return <p className="padded muted">{why}</p>;
  }
  return (
    <pre className="padded step-log">
      {logcat.split('\n').map((line, at) => (
        <div key={at} data-level={LEVEL.exec(line)?.[1]}>
          {line}
        </div>
      ))}
    </pre>
  );
}
