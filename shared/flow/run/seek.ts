// Waiting for something to show, and scrolling to find it.
import { nodeAt } from '../../capture/tree';
import { type Direction, MAX_SWIPES } from '../../device/actions';
import type { Observation } from '../../device/phones';
import { isSamePage, sameButForLive } from '../../diff/live';
import { hasCode } from '../../errors';
import { areaOf, centreOf, containsPoint, heightOf, type Point, widthOf } from '../../geometry';
import { isKnownToEnd, scrollsVertically } from '../../reading/scrolling';
import type { SemanticNode } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { hasWords } from '../../target/find-as-written';
import type { FlowRun } from './flow-run';
import { verifyLeniently } from './verify';

const POLL_MS = 250;
/** A page that keeps changing is not searched without end. */
const MAX_SEARCHES = 3;
/** A view that is so many times as wide as it is high holds one line. */
const ONE_LINE = 10;

/** `absent` may be out of sight. `pending` is in sight and not right yet, so that only waiting can help. */
export type Sighting = 'found' | 'absent' | 'pending';

export interface Patience {
  /** How long to wait. Scrolling does not count, since a slow reader needs seconds for each swipe. */
  seconds: number;
  /** Whether to scroll, and to close the keyboard. */
  searches: boolean;
}

export interface Quest extends Patience {
  /** What is looked for, in words. */
  what: string;
  /** `hasScrolled` says that this is the page of the last call, scrolled on. */
  probe(capture: Observation, hasScrolled: boolean): Sighting | Promise<Sighting>;
  /** Its own texts, which tell whether it lies under the keyboard. */
  texts?: string[];
  screenshot?: boolean;
  pollMs?: number;
  /** In place of down and then up. */
  direction?: Direction;
  /** In place of each list that scrolls that way. */
  list?: SemanticNode;
}

export interface Sought {
  isFound: boolean;
  /** The screen as it is now. */
  capture: Observation;
  /** The other views of that page that the search went through. */
  views: Observation[];
}

export function seek(run: FlowRun, quest: Quest): Promise<Sought> {
  return run.look({ screenshot: quest.screenshot }).then((first) => new Search(run, quest, first).carryOut());
}

class Search {
  private sighting: Sighting = 'absent';
  private readonly views: Observation[] = [];
  private waitedMs = 0;
  private searches = 0;
  /** Where the last search ended. */
  private searched?: Observation;
  private hasClosedKeyboard = false;

  constructor(
    private readonly run: FlowRun,
    private readonly quest: Quest,
    private capture: Observation,
  ) {}

  async carryOut(): Promise<Sought> {
    const limitMs = this.quest.seconds * 1000;
    await this.see(this.capture);
    // A page that is still on its way is not scrolled.
    let isAtRest = limitMs === 0;
    while (this.sighting !== 'found') {
      const isLate = this.waitedMs >= limitMs;
      const isMissing = this.quest.searches && this.sighting === 'absent' && (isAtRest || isLate);
      if (isMissing && this.isBehindKeyboard(limitMs)) await this.closeKeyboard();
      else if (isMissing && this.isUnsearched()) await this.searchLists();
      else if (isLate) break;
      else isAtRest = await this.wait(limitMs);
    }
    const { capture, views } = this;
    const isFound = this.sighting === 'found';
    return { isFound, capture, views: isFound ? [] : views.filter((view) => isSamePage(view, capture)) };
  }

  private async see(capture: Observation, hasScrolled = false): Promise<void> {
    this.capture = capture;
    this.sighting = await this.quest.probe(capture, hasScrolled);
  }

  /** Tells whether the screen stayed as it was. */
  private async wait(limitMs: number): Promise<boolean> {
    const { run, quest, capture } = this;
    const { clock } = run.ports;
    const sinceMs = clock.nowMs();
    await clock.sleep(Math.min(quest.pollMs ?? POLL_MS, limitMs - this.waitedMs), run.signal);
    await this.see(await run.look({ fresh: true, screenshot: quest.screenshot }));
    this.waitedMs += clock.nowMs() - sinceMs;
    return sameButForLive(capture, this.capture) || this.waitedMs > limitMs / 4;
  }

  /** Suggestions close with the keyboard, so they first get time to arrive. */
  private isBehindKeyboard(limitMs: number): boolean {
    const { facts, nodes } = this.capture;
    if (!facts.keyboardShown || this.hasClosedKeyboard) return false;
    const isCovered = nodes.some(
      ({ text, description, bounds }) =>
        facts.keyboardBounds &&
        containsPoint(facts.keyboardBounds, centreOf(bounds)) &&
        this.quest.texts?.some((wanted) => hasWords(`${text} ${description}`, wanted)),
    );
    return isCovered || (this.searches > 0 && this.waitedMs >= limitMs / 2);
  }

  private async closeKeyboard(): Promise<void> {
    this.hasClosedKeyboard = true;
    await this.see(await closeKeyboard(this.run, `Looking for ${this.quest.what}.`));
  }

  private isUnsearched(): boolean {
    return this.searches < MAX_SEARCHES && !(this.searched && sameButForLive(this.searched, this.capture));
  }

  private async searchLists(): Promise<void> {
    const { direction, list, what } = this.quest;
    this.searches++;
    for (const { bounds } of list ? [list] : listsOn(this.capture, direction)) {
      let swipes = 0;
      for (const way of direction ? [direction] : (['down', 'up'] as const)) {
        // The way back is as much longer as the way there was.
        for (let left = MAX_SWIPES + swipes; left > 0 && this.sighting === 'absent'; left--, swipes++) {
          this.views.push(this.capture);
          const { after, hasMoved } = await scrollOnce(this.run, centreOf(bounds), way, `Looking for ${what}.`);
          await this.see(this.quest.screenshot ? await this.run.look({ screenshot: true }) : after, true);
          if (!hasMoved) break;
        }
      }
    }
    this.searched = this.capture;
  }
}

const isSideways = (direction: Direction): boolean => direction === 'left' || direction === 'right';

function scrollersOn(capture: Observation, direction: Direction): SemanticNode[] {
  const goesThatWay = ({ raw }: SemanticNode): boolean => {
    const own = nodeAt(capture, raw[0]!);
    // Flutter does not say which way a view scrolls, and a single line can only go sideways.
    const isVertical = scrollsVertically(capture, own) && widthOf(own.bounds) < ONE_LINE * heightOf(own.bounds);
    return isSideways(direction) ? !isVertical || /Pager/.test(own.className) : isVertical;
  };
  // Of equals the inner one comes first, since that is the one that moves.
  return semanticOf(capture)
    .nodes.filter((node) => node.actions.includes('scroll') && goesThatWay(node))
    .sort((a, b) => areaOf(a.bounds) - areaOf(b.bounds))
    .reverse();
}

/** The lists that a swipe moves, largest first. One inside another moves with it, and pickers are left alone. */
export function listsOn(capture: Observation, direction: Direction = 'down'): SemanticNode[] {
  const lists = scrollersOn(capture, direction);
  return lists.filter((list, at) => !lists.slice(0, at).some(({ bounds }) => containsPoint(bounds, list.tap)));
}

/** Scrolls the list that lies at a place, unless the capture says that it is at its end. */
export async function scrollOnce(
  run: FlowRun,
  place: Point,
  direction: Direction,
  reason: string,
): Promise<{ after: Observation; hasMoved: boolean }> {
  const chosenOn = await run.look();
  const list = scrollersOn(chosenOn, direction).find(({ bounds }) => containsPoint(bounds, place));
  const raw = list && nodeAt(chosenOn, list.raw[0]!);
  if (!raw || ((direction === 'up' || direction === 'down') && isKnownToEnd(raw, direction)))
    return { after: chosenOn, hasMoved: false };
  const step = { type: 'scroll', direction, target: { id: list.id } } as const;
  try {
    const { turn, after } = await run.send({ step, chosenOn, expect: [], verify: verifyLeniently(run) }, reason);
    return { after, hasMoved: turn.verdict?.results[0]?.holds !== false && !sameButForLive(chosenOn, after) };
  } catch (error) {
    const isCramped = ['off-screen', 'under-keyboard'].includes(run.context.turn?.code ?? '');
    if (!hasCode(error, 'changed') && !isCramped) throw error;
    return { after: await run.look(), hasMoved: !isCramped };
  }
}

/** Back leaves the page unless the keyboard is shown, so that is asked anew. */
export async function closeKeyboard(run: FlowRun, reason?: string): Promise<Observation> {
  const chosenOn = await run.look({ fresh: true });
  if (!chosenOn.facts.keyboardShown) return chosenOn;
  const step = { type: 'key', key: 'back' } as const;
  return (await run.send({ step, chosenOn, expect: [], verify: verifyLeniently(run) }, reason)).after;
}
