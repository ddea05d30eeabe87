import type { LiveSpot, WatchedCapture } from '../../capture/live-spot';
import { maskFigures } from '../../diff/figures';
import { isLive, keepsChanging, liveKindsOf, withSpotsOf } from '../../diff/live';
import { findByText } from '../../semantic/find-text';
import { semanticOf } from '../../semantic/semantic';
import type { Turn } from '../run-state';
import { hasPhrase } from '../steps/wording';
import type { Check } from './checks';
import { proofsAmong } from './verdict';

/** Whether every node that shows a text shows it as live text. "Downloading" is steady, and its "12%" is not. */
function isOnlyLive(text: string, capture: WatchedCapture, counts: (spot: LiveSpot) => boolean): boolean {
  const showing = findByText(semanticOf(capture), text);
  const isLiveThere = showing.map((node) => {
    const kinds = liveKindsOf(capture, node, counts);
    return kinds.includes('words') || (kinds.length > 0 && maskFigures(text) !== text);
  });
  return showing.length > 0 && isLiveThere.every(Boolean);
}

/** Whether a check on a step came true through live text alone, as it would have without the step. */
export function restsOnLiveText(check: Check, before: WatchedCapture, after: WatchedCapture): boolean {
  const carried = withSpotsOf(before, after);
  if ('gone' in check) return isOnlyLive(check.gone, withSpotsOf(carried, before), isLive);
  if (!('appears' in check)) return false;
  const isFigure = (spot: LiveSpot): boolean => keepsChanging(spot) && !spot.kinds.includes('words');
  return isOnlyLive(check.appears, carried, isLive) || isOnlyLive(check.appears, after, isFigure);
}

/** The same for the evidence of `done`. What the run typed, or a step was seen to bring, is the run's own doing. */
export function endsOnLiveText(check: Check, start: WatchedCapture, end: WatchedCapture, turns: Turn[]): boolean {
  const isOwn = ({ proposal, verdict }: Turn): boolean =>
    (proposal?.action.type === 'type' && 'appears' in check && hasPhrase(proposal.action.text, check.appears)) ||
    proofsAmong(verdict?.results ?? []).some((proof) => JSON.stringify(proof.check) === JSON.stringify(check));
  if (turns.some(isOwn)) return false;
  if ('gone' in check) return isOnlyLive(check.gone, withSpotsOf(end, start), keepsChanging);
  return 'appears' in check && isOnlyLive(check.appears, end, keepsChanging);
}
