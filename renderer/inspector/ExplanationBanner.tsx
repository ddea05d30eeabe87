import { Crosshair } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Explanation } from '../../shared/explain/explanation';
import { CopyButton } from '../ui/CopyButton';
import { IconButton } from '../ui/IconButton';
import { find } from './search-store';
import { select, useSelection } from './selection-store';

/** Why the query in the search box fails, the node that was meant, and what finds it. */
export function ExplanationBanner({ explanation }: { explanation: Explanation }): ReactNode {
  const { cause, raw, candidates, message, locator, code, warning } = explanation;
  const choices = raw === null ? candidates : [raw];
  const at = useSelection(({ selected }) => choices.indexOf(selected ?? -1));
  const isMiss = cause === 'near-miss' || cause === 'absent';
  const fix = isMiss && (code ?? locator);
  const action = raw !== null ? 'Select it' : at < 0 ? 'Select the nearest' : `Next (${at + 1} of ${choices.length})`;
  const isCalm = cause === 'ok' || cause === 'several' || cause === 'not-tappable';

  return (
    <div
      className="callout banner explanation"
      data-tone={isCalm ? 'accent' : 'warn'}
      data-testid="explanation"
      role="status"
    >
      <div className="row">
        <span className="grow">{message}</span>
        {!isCalm && choices.length > 0 && (
          <button onClick={() => select(choices[(at + 1) % choices.length])}>{action}</button>
        )}
      </div>
      {fix && (
        <div className="row">
          <pre className="grow">{fix}</pre>
          <IconButton icon={Crosshair} label="Try the fix" onClick={() => find(fix, 'all')} />
          <CopyButton label="Copy the fix" text={() => fix} />
        </div>
      )}
      {warning && <span>{warning}</span>}
    </div>
  );
}
