import { Crosshair } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { create } from 'zustand';
import { count } from '../../shared/text/amounts';
import { whyOutOfReach } from '../../shared/explain/found';
import { listedLocators } from '../../shared/locator/listed';
import { SNIPPET_FORMATS, type SnippetFormat } from '../../shared/locator/snippets';
import { find } from '../inspector/search-store';
import { useSelected } from '../inspector/selection-store';
import { CopyButton } from '../ui/CopyButton';
import { IconButton } from '../ui/IconButton';
import { NothingSelected } from './Details';

/** The chosen format, kept outside the panel so that it survives a change of tab. Empty means the bare locator. */
const useFormat = create<{ format: SnippetFormat | '' }>(() => ({ format: '' }));

export function Locators(): ReactNode {
  const { capture, raw } = useSelected() ?? {};
  const { format } = useFormat();
  const locators = useMemo(
    () => (capture && raw ? listedLocators(capture, raw.index, format || undefined) : []),
    [capture, raw, format],
  );
  if (!capture || !raw) return <NothingSelected />;
  const outOfReach = whyOutOfReach(capture, raw.index);

  return (
    <div className="scroll" tabIndex={0}>
      {outOfReach && (
        <p className="callout banner" data-tone="warn">
          These find it, but a tap would be in vain. {outOfReach.message}
        </p>
      )}
      <div className="row padded">
        <span className="grow muted">The most stable first. Matches are counted on this capture.</span>
        <select
          aria-label="Copy as"
          value={format}
          onChange={({ target }) => useFormat.setState({ format: target.value as SnippetFormat })}
        >
          <option value="">Bare locator</option>
          {SNIPPET_FORMATS.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </select>
      </div>
      <ol className="locators">
        {locators.map(({ strategy, value, text, matches, positional, why }) => (
          <li key={`${strategy} ${value}`} className="row">
            <div className="grow">
              <pre>{text}</pre>
              <span className="muted">
                <strong>{strategy}</strong> · {why}
              </span>
            </div>
            <span className="badge" data-tone={matches === 1 && !positional ? 'good' : 'warn'}>
              {count(matches, 'match', 'matches')}
              {positional && ', by position'}
            </span>
            <IconButton icon={Crosshair} label="Show its matches" onClick={() => find(text, 'all')} />
            <CopyButton label={`Copy the ${strategy} locator`} text={() => text} />
          </li>
        ))}
      </ol>
    </div>
  );
}
