import type { Observation } from '../../shared/device/phones';
import { changedError } from '../../shared/agent/steps/recheck';
import type { Bounds, Point } from '../../shared/geometry';
import { differenceOf } from '../pictures/difference';

/** Half the side of the square that is compared, as a share of the display's short side. */
const REACH = 0.12;
const MOVED_SHARE = 0.03;

/** A place found in one picture is good only while the picture around it stands still. Throws `changed` otherwise. */
export async function requirePictureStill(grounded: Observation, fresh: Observation, points: Point[]): Promise<void> {
  if (!grounded.screenshot || !fresh.screenshot)
    throw changedError('there is no screenshot to find the place on again.');
  const reach = Math.min(fresh.size.width, fresh.size.height) * REACH;
  for (const [x, y] of points) {
    const crop: Bounds = [x - reach, y - reach, x + reach, y + reach];
    const share = await differenceOf(
      { png: grounded.screenshot, display: grounded.size, crop },
      { png: fresh.screenshot, display: fresh.size, crop },
    );
    if (share > MOVED_SHARE) throw changedError('the picture moved around that place.');
  }
}
