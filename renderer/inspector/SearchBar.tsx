import './inspector.css';
import { ChevronDown, ChevronUp, Search } from 'lucide-react';
import type { ReactNode } from 'react';
import { count } from '../../shared/text/amounts';
import { SEARCH_FILTERS, type SearchFilter } from '../../shared/explain/search';
import { IconButton } from '../ui/IconButton';
import { ExplanationBanner } from './ExplanationBanner';
import { QueryBox } from './QueryBox';
import { useMatches, useSearch, setFilter } from './search-store';
import { select, useSelection } from './selection-store';

export function SearchBar(): ReactNode {
  const { filter } = useSearch();
  const matches = useMatches();
  const nodes = matches?.nodes ?? [];
  const at = useSelection(({ selected }) => nodes.indexOf(selected ?? -1));
  const go = (step: 1 | -1): void => {
    if (nodes.length > 0) select(nodes.at(at < 0 && step < 0 ? -1 : (at + step) % nodes.length));
  };

  return (
    <>
      <div className="bar search" role="search">
        <Search size={14} className="muted" />
        <QueryBox
          label="Find a node"
          placeholder="Find by text or id, or paste a locator from your test"
          onEnter={(isBack) => go(isBack ? -1 : 1)}
        />
        <span className="muted tally" role="status" data-testid="matches">
          {matches &&
            !matches.error &&
            (at < 0 ? count(nodes.length, 'match', 'matches') : `${at + 1} of ${nodes.length}`)}
          {matches && matches.offScreen > 0 && `, ${matches.offScreen} off screen`}
        </span>
        <IconButton icon={ChevronUp} label="Previous match" disabled={nodes.length === 0} onClick={() => go(-1)} />
        <IconButton icon={ChevronDown} label="Next match" disabled={nodes.length === 0} onClick={() => go(1)} />
        <select aria-label="Filter" value={filter} onChange={({ target }) => setFilter(target.value as SearchFilter)}>
          {Object.entries(SEARCH_FILTERS).map(([value, title]) => (
            <option key={value} value={value}>
              {title}
            </option>
          ))}
        </select>
      </div>
      {matches?.explanation && <ExplanationBanner explanation={matches.explanation} />}
      {matches?.error && (
        <p className="callout banner" data-tone="warn" role="status">
          {matches.error}
        </p>
      )}
    </>
  );
}
