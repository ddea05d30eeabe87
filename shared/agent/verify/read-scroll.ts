import type { WatchedCapture } from '../../capture/live-spot';
import { isLive, withoutLive } from '../../diff/live';
import { semanticOf } from '../../semantic/semantic';
import type { PhoneAction } from '../../device/actions';
import type { Change, ScreenDiff } from '../../diff/changes';
import { nameOf, titleOf } from '../../target/identity';
import { centreOf, containsPoint, overlaps } from '../../geometry';
import type { SemanticNode, SemanticScreen } from '../../semantic/screen';
import type { CheckResult } from './verdict';

type Scroll = Extract<PhoneAction, { type: 'scroll' }>;

const claim = 'the content moves';

const withoutNumbers = (node: SemanticNode): string => nameOf(node).replace(/\d+([.,:]\d+)*/g, '#');

/** Whether a scroll moved what lies in its region. A counter or a banner that changes by itself is no proof of that. */
export function readScroll(
  action: Scroll,
  before: WatchedCapture,
  after: WatchedCapture,
  diff: ScreenDiff,
): CheckResult {
  const steady = readMovement(action, semanticOf(before), withoutLive(diff, before, after));
  const hasLiveList = before.live?.some(
    (spot) => isLive(spot) && spot.extent === 'list' && overlaps(before.nodes[spot.raw]!.bounds, action.region),
  );
  if (steady.holds || !hasLiveList) return steady;
  const whole = readMovement(action, semanticOf(before), diff);
  // A chat that grows pushes its rows up, just as a scroll down does.
  return whole.holds && action.direction === 'down' ? { claim, observed: 'the list also moves by itself' } : whole;
}

function readMovement(
  { region, direction }: Scroll,
  before: SemanticScreen,
  { added, removed, changed }: ScreenDiff,
): CheckResult {
  const isInside = (node: SemanticNode): boolean =>
    node.role !== 'list' && containsPoint(region, centreOf(node.bounds));
  const axis = direction === 'up' || direction === 'down' ? 1 : 0;
  const sign = direction === 'down' || direction === 'right' ? -1 : 1;
  const hasShifted = ({ before: old, after: now, what }: Change): boolean =>
    what.includes('moved') && sign * (centreOf(now.bounds)[axis] - centreOf(old.bounds)[axis]) > 0;
  const changes = changed.filter((change) => isInside(change.before));
  if (changes.some(hasShifted)) return { claim, holds: true };

  // A pager, or a list that went a whole page on, has other things in the same places.
  const content = before.nodes.filter((node) => isInside(node) && !node.unlabeled);
  const retitled = changes.filter(({ before: old, after: now, what }) => {
    return what.includes('label') && titleOf(old) !== titleOf(now);
  });
  const gone = [...removed.filter(isInside), ...retitled.map((change) => change.before)];
  if (gone.length > Math.max(1, content.length / 2)) return { claim, holds: true };

  const come = [...added.filter(isInside), ...retitled.map((change) => change.after)];
  const wordsIn = (nodes: SemanticNode[]): string => nodes.map(withoutNumbers).sort().join('\n');
  if (wordsIn(gone) !== wordsIn(come)) return { claim, observed: 'some of it changed, and none of it moved' };
  if (content.length === 0 && added.length + removed.length + changed.length > 0)
    return { claim, observed: 'it has no text to follow' };
  return { claim, holds: false, observed: 'it is at its end' };
}
