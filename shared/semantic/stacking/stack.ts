import type { Capture } from '../../capture/capture';
import { areaOf, type Bounds, intersect, overlaps } from '../../geometry';
import { isInSystemBar } from '../rules/unseen';
import { encloses, isControl, related, takesTouches, type View } from '../view';
import { BoxIndex } from './box-index';
import type { Cover } from './cover';
import { compareDrawing } from './order';
import { coveredPages, type PageInDoubt } from './pages';
import { scrimCovers, webDialogCovers } from './scrims';
import { windowCovers } from './window-covers';

const BAR_BACKGROUND = /^android:id\/(status|navigation)BarBackground$/;

/** The part of a view that its scrolling containers let through. A fixed web element may escape them altogether. */
export function shownBox(view: View): Bounds {
  const box = intersect(view.box, view.viewport);
  return areaOf(box) > 0 ? box : view.box;
}

/** The stacking order of one screen: which windows, scrims, pages and controls lie over a view. */
export class Stack {
  readonly covers: Cover[];
  readonly scrims: Set<View>;
  /** Apps draw under the system's bars, where a tap may go to the bar. */
  readonly bars: Bounds[];
  private readonly pagesInDoubt: PageInDoubt[];
  private readonly index: BoxIndex;
  private readonly knowsOrder: boolean;

  constructor(
    private readonly capture: Capture,
    views: View[],
  ) {
    const scrims = scrimCovers(capture, views);
    this.scrims = new Set(scrims.keys());
    const pages = coveredPages(capture, views);
    this.pagesInDoubt = pages.inDoubt;
    this.covers = [...windowCovers(capture, views), ...scrims.values(), ...webDialogCovers(views), ...pages.covers];
    this.bars = capture.nodes
      .filter((raw) => (raw.parent < 0 ? isInSystemBar(raw, capture) : BAR_BACKGROUND.test(raw.resourceId)))
      .filter((raw) => raw.visible)
      .slice(0, 6)
      .map((raw) => raw.bounds);
    this.knowsOrder = capture.windows.length > 1 || views.some(({ raw }) => 'drawing-order' in raw.attributes);
    this.index = new BoxIndex(views.filter(isControl), views.length);
  }

  coversOver(view: View): Cover[] {
    return this.covers.filter((cover) => overlaps(cover.box, view.box) && cover.isOver(view));
  }

  /** For each page that may lie over a view's own, one control that stands for it. */
  rivalPagesOf(view: View): View[] {
    return this.pagesInDoubt
      .filter(({ page, rival }) => encloses(page, view) && !rival.cover)
      .map(({ rival }) => rival);
  }

  /** The controls that share pixels with a view, its own ancestors aside. */
  controlsAround(view: View): View[] {
    return this.index.overlapping(view.box).filter((other) => !encloses(other, view));
  }

  /** Those of them that the capture shows to be in front of it, its own descendants aside. */
  controlsOver(view: View): View[] {
    if (!this.knowsOrder) return [];
    return this.controlsAround(view).filter((other) => !encloses(view, other) && this.compare(other, view) > 0);
  }

  /** Positive when the capture shows that a touch reaches `a` before `b`, and zero when it does not tell. */
  compare(a: View, b: View): number {
    if (related(a, b)) return a.raw.depth - b.raw.depth;
    const order = compareDrawing(this.capture, a, b);
    // A control that we only inferred may well let touches through.
    return takesTouches((order > 0 ? a : b).raw) ? order : 0;
  }

  /** As `compare`, but where the capture does not tell, the smaller is taken to be on top, as a button is on a map. */
  guess(a: View, b: View): number {
    return this.compare(a, b) || areaOf(b.box) - areaOf(a.box) || a.raw.index - b.raw.index;
  }
}
