import type { Step } from '../agent/steps/steps';
import type { WatchedCapture } from '../capture/live-spot';
import { MAX_SWIPES } from '../device/actions';
import { sameButForLive } from '../diff/live';
import { appOf, semanticOf } from '../semantic/semantic';
import { isHome } from './effects';

const MAX_BACKS = 3;

/** One search by a replay for a target that is not on the screen. It gives the next move to try, such as a scroll. */
export class Search {
  /** The right page as it was before any scrolling, which is the one to compare with the recording. */
  firstSeen?: WatchedCapture;
  private directions: ('down' | 'up')[] = ['down', 'up'];
  private scrolledFrom?: WatchedCapture;
  private swipes = 0;
  private backs = 0;
  private launches = 0;
  private hasClosedKeyboard = false;
  private waits = 0;
  private isRestless = false;

  /** `isEntering`: the replay has just entered an app. That opens where it was left, so Back may be needed. */
  constructor(readonly isEntering: boolean) {}

  /** A move that changes nothing in an app, or undefined when there is nowhere left to look. */
  next(recorded: WatchedCapture | undefined, now: WatchedCapture): Step | undefined {
    this.isRestless = Boolean(now.live?.length);
    if (recorded && appOf(recorded) !== appOf(now)) {
      if (!this.isEntering || !appOf(recorded) || this.launches++ > Math.min(1, this.backs)) return this.wait();
      return isHome(recorded) ? { type: 'key', key: 'home' } : { type: 'launch_app', app: appOf(recorded) };
    }
    const [wanted, shown] = [recorded?.facts.activity, now.facts.activity];
    if (wanted && shown && wanted !== shown)
      return this.isEntering && this.backs++ < MAX_BACKS ? { type: 'key', key: 'back' } : this.wait();
    this.firstSeen ??= now;
    return this.scroll(now) ?? this.closeKeyboard(now) ?? this.wait();
  }

  private scroll(now: WatchedCapture): Step | undefined {
    if (!semanticOf(now).nodes.some(({ actions }) => actions.includes('scroll'))) return undefined;
    if (this.swipes === MAX_SWIPES || (this.scrolledFrom && sameButForLive(this.scrolledFrom, now))) {
      this.directions.shift();
      this.swipes = 0;
    }
    const [direction] = this.directions;
    this.scrolledFrom = now;
    this.swipes++;
    return direction && { type: 'scroll', direction };
  }

  private closeKeyboard(now: WatchedCapture): Step | undefined {
    if (!now.facts.keyboardShown || this.hasClosedKeyboard) return undefined;
    this.hasClosedKeyboard = true;
    return { type: 'key', key: 'back' };
  }

  /** A replay is quicker than a model or a person, and may have outrun the app. */
  private wait(): Step | undefined {
    // A second wait is for a screen that has changed by itself, which may turn out to be live text.
    return this.waits++ < (this.isRestless ? 2 : 1) ? { type: 'wait', seconds: 2 } : undefined;
  }
}
