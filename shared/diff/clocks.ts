/** `12:53 PM`, `1:02:03`, `00:12.34`, `29 s`, `5 min ago`. */
const CLOCK =
  /(?<![\d:.])(?:\d{1,2}(?::\d\d){1,2}(?:[.,]\d{1,3})?(?!\d)(?:\s?[ap]\.?m\b\.?)?|\d{1,3}\s?(?:s|secs?|seconds?|(?:m|mins?|minutes?)\.? ago)\b)/gi;

/** How far a reading moves, in its last unit, between two captures. An alarm set from 7:00 to 7:30 has not ticked. */
const MAX_TICK = { timeOfDay: 2, other: 20 };
const MINUTES_ON_A_DIAL = 720;
const MERIDIEM = /[ap](?=\.?m)/i;
const SECONDS = /^\d+\s?s/i;

export function maskClocks(text: string): string {
  return text.replace(CLOCK, '⏱');
}

function isTick(before: string, after: string): boolean {
  const count = (clock: string): number =>
    clock.split(':').reduce((sum, part) => sum * 60 + Number.parseInt(part, 10), 0);
  const step = Math.abs(count(after) - count(before));
  // A setting goes from one round number to another, as from 15 seconds to 30. A timer is seldom read at two.
  if (step > 0 && [before, after].every((clock) => SECONDS.test(clock) && count(clock) % 5 === 0)) return false;
  const [was, is] = [before, after].map((clock) => MERIDIEM.exec(clock)?.[0]);
  if (was !== is && !after.startsWith('12:')) return false;
  const limit = was ? MAX_TICK.timeOfDay : MAX_TICK.other;
  return step <= limit || step === MINUTES_ON_A_DIAL - 1 || step === 2 * MINUTES_ON_A_DIAL - 1;
}

/** Whether two texts are the same but for clocks and timers that have run on a little. */
export function sameButForTicks(before: string, after: string): boolean {
  if (before === after) return true;
  if (maskClocks(before) !== maskClocks(after)) return false;
  const later = after.match(CLOCK) ?? [];
  return (before.match(CLOCK) ?? []).every((clock, at) => isTick(clock, later[at] ?? ''));
}
