import type { ReactNode } from 'react';
import type { VersionExplanation } from '../../shared/explain/across-versions';
import { CopyButton } from '../ui/CopyButton';

/** What became of a control, and the locator to use for it. */
export function Answer({
  answer: { cause, message, warning, locator, code, worksOnBoth },
}: {
  answer: VersionExplanation;
}): ReactNode {
  return (
    <div className="callout stack" data-tone={cause === 'ok' ? 'good' : 'warn'} data-testid="answer">
      <p>
        {message} {warning}
      </p>
      {code && (
        <div className="compare-fix">
          <div className="row">
            <span className="grow muted">For your test</span>
            <CopyButton label="Copy the code" text={() => code} />
          </div>
          <code>{code}</code>
        </div>
      )}
      {locator && (
        <div className="compare-fix">
          <div className="row">
            <span className="grow muted">{worksOnBoth ? 'Works on both screens' : 'Works on the later screen'}</span>
            <CopyButton label="Copy the locator" text={() => locator} />
          </div>
          <code>{locator}</code>
        </div>
      )}
    </div>
  );
}
