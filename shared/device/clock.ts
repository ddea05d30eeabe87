/** A reading of the phone's own clock. */
export interface PhoneClock {
  epochMs: number;
  /** East of UTC. */
  offsetMinutes: number;
  /** As the phone shortens it, such as IST. */
  zone?: string;
}

/** Such as "Saturday 2026-03-14 21:05 IST (UTC+05:30)". */
export function describeClock({ epochMs, offsetMinutes, zone }: PhoneClock): string {
  const local = new Date(epochMs + offsetMinutes * 60_000);
  const weekday = local.toLocaleDateString('en-US', { weekday: 'long', timeZone: 'UTC' });
  const offset = new Date(Math.abs(offsetMinutes) * 60_000).toISOString().slice(11, 16);
  const time = local.toISOString().slice(0, 16).replace('T', ' ');
  return [weekday, time, zone, `(UTC${offsetMinutes < 0 ? '-' : '+'}${offset})`].filter(Boolean).join(' ');
}
