import type { Command } from '../sh/command';

const PAUSED_AFTER_CAPTURE_MS = 400;

interface Listed {
  packageName: string;
  active: boolean;
  state?: string;
  positionMs?: number;
  updatedMs?: number;
  description?: string;
}

/** Sessions of apps that have long stopped. One of them still claims to be playing. */
const STALE: Listed[] = [
  {
    packageName: 'com.example.podcasts',
    active: false,
    state: 'PLAYING(3)',
    positionMs: 734_120,
    updatedMs: 65_749,
    description: 'Episode 12, Sample Podcast, null',
  },
  { packageName: 'com.example.video', active: false },
];

export const dumpMediaSessions: Command = ({ handset: { system }, print }) => {
  const { media } = system;
  const isStale = system.faults.has('stale-media');
  const seemsPaused = isStale && performance.now() - system.lastCaptureMs < PAUSED_AFTER_CAPTURE_MS;
  const sessions = isStale ? [...STALE] : [];
  if (media) {
    const state = media.playing && !seemsPaused ? 'PLAYING(3)' : 'PAUSED(2)';
    sessions.push({ ...media, active: true, state, description: `${media.title}, ${media.artist}, null` });
  }
  print(
    'MEDIA SESSION SERVICE (dumpsys media_session)',
    '',
    'Global priority session is null',
    'User Records:',
    'Record for full_user=0',
    `  Media button session is ${media ? `${media.packageName}/MediaSession (userId=0)` : 'null'}`,
    `  Sessions Stack - have ${sessions.length} sessions:`,
    ...sessions.flatMap(describe),
    'Audio playback (lastly played comes first)',
  );
};

function describe({ packageName, active, state, positionMs, updatedMs, description }: Listed): string[] {
  const playback = `PlaybackState {state=${state}, position=${positionMs}, buffered position=0, speed=1.0, updated=${updatedMs}, actions=823, custom actions=[], active item id=-1, error=null}`;
  return [
    `    MediaSession ${packageName}/MediaSession (userId=0)`,
    '      ownerPid=5120, ownerUid=10155, userId=0',
    `      package=${packageName}`,
    '      launchIntent=null',
    `      active=${active}`,
    '      flags=3',
    '      controllers: 1',
    `      state=${state ? playback : 'null'}`,
    '      volumeType=LOCAL, controlType=ABSOLUTE, max=0, current=0, volumeControlId=null',
    `      metadata: ${description ? `size=3, description=${description}` : 'null'}`,
    '      queueTitle=null, size=0',
  ];
}
