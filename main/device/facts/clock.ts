import type { PhoneClock } from '../../../shared/device/clock';
import type { Link } from '../adb/link';

/** The output of `date '+%s %z %Z'`. A zone with no short name prints its offset again. */
export function parseClock(output: string): PhoneClock | undefined {
  const [, seconds, sign, hours, minutes, zone] = /^(\d{1,11}) ([+-])(\d\d)(\d\d) ?([A-Za-z]+\b)?/m.exec(output) ?? [];
  if (!seconds) return undefined;
  const offset = Number(hours) * 60 + Number(minutes);
  return { epochMs: Number(seconds) * 1000, offsetMinutes: sign === '-' ? -offset : offset, zone };
}

export async function readClock(link: Link, signal?: AbortSignal): Promise<PhoneClock | undefined> {
  return parseClock(await link.text(['date', '+%s %z %Z'], { signal }));
}
