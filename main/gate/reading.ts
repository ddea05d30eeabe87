import delay from 'delay';
import type { Capture, RawNode } from '../../shared/capture/capture';
import { nodeAt } from '../../shared/capture/tree';
import type { ActionResult, ReadAction } from '../../shared/device/actions';
import { scrollPath, surfaceOf } from '../../shared/device/finger';
import { TapscopeError } from '../../shared/errors';
import { type Bounds, centreOf, distanceBetween, dpToPx, intersect } from '../../shared/geometry';
import { ListText } from '../../shared/reading/list-text';
import { type Frame, frameOf, wholeTextOf } from '../../shared/reading/pieces';
import { findList, hidesMotion, isKnownToEnd, isLoadingMore } from '../../shared/reading/scrolling';
import { isSameFrame } from '../../shared/reading/shift';
import { withoutPasswords } from '../../shared/redaction/without-passwords';
import type { Phone } from '../device/phone';

const PAGE_CHARACTERS = 6000;
/** For one page, and again for the way to the top. */
const MAX_SWIPES = 30;
/** A swipe within a band of this height is too short to pull a list to refresh, or a sheet shut. */
const NUDGE_BAND_DP = 100;
const LOADING = { looks: 5, everyMs: 1000 };

const DOUBTS = {
  alike: 'Some rows are exactly alike, so their number may be off.',
  lost: 'The list jumped, so rows may be missing or repeated.',
  top: `The top was not reached in ${MAX_SWIPES} swipes, so the first rows are missing.`,
  loading: 'It was still loading more.',
  gone: 'The list left the screen before its end.',
  unscrolled: 'A read scrolls only lists that go up and down, so this is only what shows now.',
};

/** What one read step is given by the gate. */
export interface ReadContext {
  phone: Phone;
  signal: AbortSignal;
  /** Takes the run's secrets out of a capture. */
  scrub: (capture: Capture) => Capture;
  /** The user has pressed Hold, or touched the phone. */
  isInterrupted: () => boolean;
}

/** The reading of one node, page by page. Between pages it keeps its place in the list, and the text not yet given. */
export class Reading {
  private readonly pages: ActionResult[] = [];
  private readonly doubts = new Set<keyof typeof DOUBTS>();
  private capture: Capture;
  private node: RawNode;
  private list?: ListText;
  private rest = '';
  private hasEnded = false;

  constructor(capture: Capture, { raw, region }: ReadAction) {
    this.capture = withoutPasswords(capture);
    this.node = nodeAt(this.capture, raw);
    if (region) return;
    this.rest = wholeTextOf(this.capture, this.node);
    this.hasEnded = true;
    if (this.node.scrollable && this.node.last > this.node.index) this.doubts.add('unscrolled');
  }

  /** Throws `invalid-step` unless `action` asks for a page of this reading that can be given. */
  static requirePage(reading: Reading | undefined, capture: Capture, { page, raw }: ReadAction): void {
    if (page === 1) return;
    if (!reading || findList(capture, reading.node)?.index !== raw)
      throw new TapscopeError(
        'invalid-step',
        `Page ${page} follows a read of the same target. Read it without "page".`,
      );
    const last = reading.pages.length + (reading.hasMore ? 1 : 0);
    if (page > last) throw new TapscopeError('invalid-step', `There is no page ${page}. Ask for page ${last} at most.`);
  }

  async page({ page, region }: ReadAction, context: ReadContext): Promise<ActionResult> {
    const given = this.pages[page - 1];
    if (given) return given;
    if (region && !this.hasEnded && this.rest.length < PAGE_CHARACTERS) await this.scrollOn(region, context);
    const length = pageLength(this.rest);
    const text = this.rest.slice(0, length);
    this.rest = this.rest.slice(length).replace(/^\n/, '');
    const doubts = [...this.doubts, ...(this.list?.doubts ?? [])];
    const extent = this.hasMore
      ? `There is more: read it again with "page": ${page + 1}.`
      : doubts.length === 0 && (page === 1 ? 'That is all of it.' : 'That is the last page.');
    const note = [extent, ...doubts.map((doubt) => DOUBTS[doubt])].filter(Boolean).join(' ');
    return (this.pages[page - 1] = { note, read: { text, isWhole: !this.hasMore && doubts.length === 0 } });
  }

  private get hasMore(): boolean {
    return !this.hasEnded || this.rest !== '';
  }

  private get frame(): Frame {
    return frameOf(this.capture, this.node);
  }

  private async scrollOn(region: Bounds, context: ReadContext): Promise<void> {
    if (!this.list && !(await this.scrollToTop(region, context))) return;
    const list = (this.list ??= new ListText(this.frame));
    const { size, facts } = this.capture;
    const travelPx = distanceBetween(...scrollPath(region, 'down', surfaceOf(size, facts)));
    for (let swipes = 0; swipes < MAX_SWIPES && this.rest.length + list.length < PAGE_CHARACTERS; swipes++) {
      if (this.hasEnded || context.isInterrupted()) break;
      const hasMovedUnseen = await this.swipe(region, 'down', context);
      let hasGoneOn = list.add(this.frame, travelPx) || hasMovedUnseen;
      for (let looks = 0; !hasGoneOn && !this.hasEnded && isLoadingMore(this.capture, this.node); looks++) {
        if (looks === LOADING.looks) this.end('loading');
        else await delay(LOADING.everyMs, { signal: context.signal }).then(() => this.look(context));
        hasGoneOn = list.add(this.frame, 0);
      }
      if (!hasGoneOn) this.hasEnded = true;
    }
    this.rest = [this.rest, list.take(this.hasEnded)].filter(Boolean).join('\n');
  }

  /** Returns false if the user interrupted it. */
  private async scrollToTop(region: Bounds, context: ReadContext): Promise<boolean> {
    const middle = centreOf(region)[1];
    const half = Math.round(dpToPx(NUDGE_BAND_DP / 2, surfaceOf(this.capture.size, this.capture.facts)));
    const band = intersect(region, [region[0], middle - half, region[2], middle + half]);
    const places = ({ items }: Frame): string => items.flatMap((item) => item.map(({ box }) => box[1])).join();
    for (let swipes = 0; !this.hasEnded && !isKnownToEnd(this.node, 'up'); swipes++) {
      if (context.isInterrupted()) return false;
      if (swipes > MAX_SWIPES) return Boolean(this.doubts.add('top'));
      const before = this.frame;
      const hasMovedUnseen = await this.swipe(swipes === 0 ? band : region, 'up', context);
      const [earlier, later] = [before.items.flat(), this.frame.items.flat()];
      // A timer or a banner changes by itself, and that is no motion.
      const reworded = later.filter(({ text }, at) => text !== earlier[at]?.text).length;
      const isStill = places(before) === places(this.frame) && reworded <= Math.min(2, later.length / 4);
      if (isStill && !hasMovedUnseen) break;
    }
    return true;
  }

  /** Returns whether the picture moved, where the tree cannot show that. */
  private async swipe(region: Bounds, direction: 'up' | 'down', context: ReadContext): Promise<boolean> {
    const { phone, signal } = context;
    const before = this.frame;
    const picture = (): Promise<Buffer | undefined> =>
      phone.screenshot(signal).then(
        (bytes) => Buffer.from(bytes),
        () => undefined,
      );
    const earlier = hidesMotion(before) ? await picture() : undefined;
    await phone.perform({ type: 'scroll', region, direction }, signal);
    await this.look(context);
    if (!earlier || !isSameFrame(before, this.frame) || isKnownToEnd(this.node, direction)) return false;
    return (await picture())?.equals(earlier) === false;
  }

  private async look({ phone, signal, scrub }: ReadContext): Promise<void> {
    const capture = withoutPasswords(scrub(await phone.capture({ settle: true }, signal)));
    const node = findList(capture, this.node);
    if (node) [this.capture, this.node] = [capture, node];
    else this.end('gone');
  }

  private end(why: keyof typeof DOUBTS): void {
    this.doubts.add(why);
    this.hasEnded = true;
  }
}

/** A page ends with a line where it can, or else with a word. */
function pageLength(text: string): number {
  if (text.length <= PAGE_CHARACTERS) return text.length;
  const ends = ['\n', ' '].map((end) => text.lastIndexOf(end, PAGE_CHARACTERS));
  const whole = text.codePointAt(PAGE_CHARACTERS - 1)! > 0xffff ? PAGE_CHARACTERS - 1 : PAGE_CHARACTERS;
  return ends.find((at) => at > PAGE_CHARACTERS / 2) ?? whole;
}
