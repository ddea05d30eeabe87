import { create } from 'zustand';
import type { RunPair } from '../../shared/diff/align-runs';
import type { Source } from '../../shared/recording/source';
import { find } from '../inspector/search-store';
import { showPage } from '../platform/page-store';

/** The recordings on the Compare page. Without them it shows the two screens of the Changes tab. */
export const useCompare = create<{ runs?: RunPair }>(() => ({}));

export function compareScreens(): void {
  useCompare.setState({ runs: undefined });
  showPage('Compare');
}

export function compareRuns(was: Source, now: Source): void {
  // A locator that is left over would hide what became of each step's target.
  find('');
  useCompare.setState({ runs: { was, now } });
  showPage('Compare');
}
