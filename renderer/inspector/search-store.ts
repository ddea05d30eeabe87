import { create } from 'zustand';
import type { Capture } from '../../shared/capture/capture';
import { isXPath } from '../../shared/locator/evaluate';
import { type Matches, search, type SearchFilter } from '../../shared/explain/search';
import { useCapture } from './screen-store';

interface SearchState {
  query: string;
  filter: SearchFilter;
}

/** `typed` is the text in the search box, and `query` may lag behind it. */
export const useSearch = create<SearchState & { typed: string }>(() => ({ typed: '', query: '', filter: 'all' }));

const XPATH_PAUSE_MS = 200;
let pause: number | undefined;

export function find(query: string, filter = useSearch.getState().filter): void {
  clearTimeout(pause);
  useSearch.setState({ typed: query, query, filter });
}

/** An XPath takes 0.1 s on a large tree and is malformed for most of its typing, so it waits for a pause. */
export function typeQuery(typed: string): void {
  const isOneKey = Math.abs(typed.length - useSearch.getState().typed.length) === 1;
  if (!isOneKey || !isXPath(typed)) return find(typed);
  clearTimeout(pause);
  useSearch.setState({ typed });
  pause = window.setTimeout(() => find(typed), XPATH_PAUSE_MS);
}

let last: (SearchState & { capture: Capture; matches: Matches | undefined }) | undefined;

/** The matches, worked out once for the mirror and both views. It is undefined while the search is empty. */
function matchesOf(capture: Capture, { query, filter }: SearchState): Matches | undefined {
  if (last?.capture !== capture || last.query !== query || last.filter !== filter) {
    last = { capture, query, filter, matches: search(capture, query, filter) };
  }
  return last.matches;
}

export function useMatches(): Matches | undefined {
  const capture = useCapture();
  return useSearch((state) => capture && matchesOf(capture, state));
}

export function setFilter(filter: SearchFilter): void {
  useSearch.setState({ filter });
}
