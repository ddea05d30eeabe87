import { readingsOf } from '../agent/verify/evaluate';
import type { Capture } from '../capture/capture';
import type { SemanticNode } from '../semantic/screen';
import { semanticOf } from '../semantic/semantic';
import { findLikely } from '../target/find-likely';

/** A reading this near to where the finger was shows that the slider's range is 0 to 100. */
const NEAR_MISS = 5;
/** Below this, a reading in a short range such as 0 to 7 would pass for a near miss. */
const LEAST_READ_PERCENT = 12;

/** Where a hand left a slider. Its own reading counts for more than the finger's place, since tracks differ in length. */
export function percentReached(aimed: number, slider: SemanticNode, before: Capture, after: Capture): number {
  const later = findLikely(semanticOf(before), slider.id, semanticOf(after));
  const readings = later ? readingsOf(later).filter((reading) => reading <= 100) : [];
  const near = (percent: number): number | undefined =>
    readings.find((reading) => Math.abs(reading - percent) <= NEAR_MISS && percent >= LEAST_READ_PERCENT);
  // Players keep their sliders left to right in any language.
  return near(aimed) ?? (before.facts.rightToLeft ? near(100 - aimed) : undefined) ?? aimed;
}
