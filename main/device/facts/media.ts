import delay from 'delay';
import type { MediaSession } from '../../../shared/device/facts';
import type { Link } from '../adb/link';

/** By the codes of android.media.session.PlaybackState. Seeking counts as playing; skipping, as buffering. */
const STATES: MediaSession['state'][] = [
  'none',
  'stopped',
  'paused',
  'playing',
  'playing',
  'playing',
  'buffering',
  'error',
  'buffering',
  'buffering',
  'buffering',
  'buffering',
];

/** The active sessions, the one that gets the media keys first. Apps leave inactive ones behind with a stale state. */
export function parseMediaSessions(dump: string): MediaSession[] {
  return dump
    .split(/^\s*package=/m)
    .slice(1)
    .filter((block) => /^\s*active=(\w+)/m.exec(block)?.[1] === 'true')
    .map((block) => {
      const code = /state=PlaybackState \{state=(?:\w+\()?(\d+)/.exec(block)?.[1];
      const description = /^\s*metadata:.*?description=(.*)/m.exec(block)?.[1]?.replace(/(^null|, null)+\s*$/, '');
      return {
        packageName: /^\S*/.exec(block)?.[0] ?? '',
        state: STATES[Number(code)] ?? 'none',
        ...(description ? { description } : {}),
      };
    });
}

/** Reads the media sessions. "Paused" is checked twice, since a player may pause between tracks or during a read. */
export async function readMedia(link: Link, signal?: AbortSignal): Promise<MediaSession[]> {
  const sample = async (): Promise<MediaSession[]> =>
    parseMediaSessions(await link.text(['dumpsys', 'media_session'], { signal }));
  let sessions = await sample();
  let pausedBefore: string[] = [];
  // The third look is for a player that paused only between the first two.
  for (let look = 1; look < 3; look++) {
    const paused = sessions.filter(({ state }) => state === 'paused').map(({ packageName }) => packageName);
    if (paused.every((name) => pausedBefore.includes(name))) break;
    pausedBefore = paused;
    await delay(link.limits.mediaGapMs, { signal });
    sessions = await sample();
  }
  return sessions;
}
