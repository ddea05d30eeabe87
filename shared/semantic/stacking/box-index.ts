import { type Bounds, heightOf, overlaps } from '../../geometry';
import type { View } from '../view';

const MAX_BANDS_FOR_ONE_BOX = 32;
/** No real screen piles up hundreds of controls. These caps keep a file that does from taking quadratic time. */
const LOOKS = { forOne: 600, forAll: 1_000_000, atLeast: 12 };

/** A spatial index that finds the views overlapping a box. It files them under horizontal bands about one view high. */
export class BoxIndex {
  private readonly bandPx: number;
  private readonly maxLooks: number;
  private readonly bands = new Map<number, View[]>();
  private readonly tall: View[] = [];

  constructor(
    private readonly views: View[],
    queryCount: number,
  ) {
    this.maxLooks = Math.max(LOOKS.atLeast, Math.min(LOOKS.forOne, Math.floor(LOOKS.forAll / queryCount)));
    const heights = views.map((view) => heightOf(view.box)).sort((a, b) => a - b);
    this.bandPx = heights[heights.length >> 1] ?? 1;
    for (const view of views) {
      const [first, last] = this.span(view.box);
      if (last - first > MAX_BANDS_FOR_ONE_BOX) this.tall.push(view);
      else for (let band = first; band <= last; band++) this.file(view, band);
    }
  }

  overlapping(box: Bounds): View[] {
    const [first, last] = this.span(box);
    const isOver = (view: View): boolean => overlaps(view.box, box);
    if (last - first > MAX_BANDS_FOR_ONE_BOX) return this.views.slice(0, this.maxLooks).filter(isOver);
    const found = this.tall.slice(0, this.maxLooks).filter(isOver);
    let looks = 0;
    for (let band = first; band <= last; band++) {
      for (const view of this.bands.get(band) ?? []) {
        if (++looks > this.maxLooks) return found;
        const isFirstMeeting = band === Math.max(first, Math.floor(view.box[1] / this.bandPx));
        if (isFirstMeeting && isOver(view)) found.push(view);
      }
    }
    return found;
  }

  private file(view: View, band: number): void {
    const filed = this.bands.get(band);
    if (filed) filed.push(view);
    else this.bands.set(band, [view]);
  }

  private span(box: Bounds): [first: number, last: number] {
    return [Math.floor(box[1] / this.bandPx), Math.floor((box[3] - 1) / this.bandPx)];
  }
}
