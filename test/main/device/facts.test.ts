import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { Link } from '../../../main/device/adb/link';
import { DEFAULT_LIMITS } from '../../../main/device/limits';
import { eventually } from './helpers';
import { failure, hubOn, launch, rig, startDemo } from './rig';
import { switchboard } from './switchboard';

test('the system’s state follows the phone', async () => {
  const { demo, phone } = await rig({ faults: ['focus-null-first', 'size-override'] });
  await launch(phone, 'com.example.notes');
  demo.rotate(1);
  demo.setClock(new Date('2025-07-04T16:00:00Z'), 'America/New_York');
  expect(await phone.facts.system()).toEqual({
    now: 'Friday 2025-07-04 12:00 EDT (UTC-04:00)',
    packageName: 'com.example.notes',
    activity: 'com.example.notes.NotesActivity',
    keyboardShown: false,
    screenOn: true,
    locked: false,
    size: { width: 780, height: 360 },
    densityDpi: 160,
  });
  demo.sleep();
  expect(await phone.facts.system()).toMatchObject({ screenOn: false, locked: true });
});

test('"paused" is believed only when seen twice, with no read between', async () => {
  const { demo } = await startDemo();
  const asked: string[] = [];
  const codes = [2, 3, 2, 2];
  const { port } = await switchboard({ A: demo }, (service) => {
    if (service.startsWith('exec:uiautomator')) asked.push('dump');
    if (!service.startsWith('exec:dumpsys media_session')) return undefined;
    asked.push('media');
    return { output: `package=com.radio\nactive=true\nstate=PlaybackState {state=${codes.shift()}, position=1}\n` };
  });
  const phone = (await hubOn(port, { limits: { mediaGapMs: 100 } })).hub.choose();
  const [first] = await Promise.all([phone.facts.media(), phone.capture({})]);
  expect([first, await phone.facts.media()]).toMatchObject([[{ state: 'playing' }], [{ state: 'paused' }]]);
  expect(asked).toEqual(['media', 'media', 'dump', 'media', 'media']);
});

test('stale sessions and a pause after a capture do not hide what is playing', async () => {
  const { phone } = await rig({ faults: ['stale-media'] });
  await phone.perform({ type: 'open_link', url: 'music://app/track/blue-horizon' });
  await eventually(async () => expect(await phone.facts.media()).toMatchObject([{ state: 'playing' }]));
  await phone.capture({});
  expect(await phone.facts.media()).toMatchObject([{ state: 'playing' }]);
});

test('contacts are found by any part of the name, and the name never reaches the phone', async () => {
  const { demo, phone } = await rig();
  expect(await phone.facts.contacts('sample ALEX')).toEqual([
    { name: 'Alex Sample', number: '+1 202-555-0101' },
    { name: 'Alex Sample', number: '+1 202-555-0102' },
  ]);
  expect(await phone.facts.contacts('jose')).toMatchObject([{ name: 'José Ejemplo' }]);
  expect(await phone.facts.contacts("x' OR 1=1 --")).toEqual([]);
  expect(demo.state.commands.join()).not.toContain('1=1');
  await expect(phone.facts.contacts(' ')).rejects.toMatchObject({ code: 'bad-input' });
});

test('contacts that the phone withholds are not reported as none', async () => {
  const { demo } = await startDemo();
  const output =
    'Error while accessing provider:com.android.contacts\njava.lang.SecurityException: Permission Denial\n';
  const { port } = await switchboard({ A: demo }, (service) =>
    service.startsWith('exec:content') ? { output } : undefined,
  );
  await expect((await hubOn(port)).hub.choose().facts.contacts('Ana')).rejects.toMatchObject(
    failure('refused', /Permission Denial.*Contacts app/),
  );
});

test('the log is filtered by app', async () => {
  const { phone } = await rig();
  await launch(phone, 'com.example.notes');
  await launch(phone, 'com.android.settings');
  const lines = await phone.facts.logcat({ packageName: 'com.example.notes' });
  expect(lines.join('\n')).toContain('com.example.notes');
  expect(lines.join('\n')).not.toContain('com.android.settings');
  await expect(phone.facts.logcat({ packageName: 'a; b' })).rejects.toMatchObject({ code: 'bad-input' });
});

test('a file is pulled byte for byte, and a wrong path says what is wrong', async () => {
  const { demo, phone } = await rig();
  const bytes = randomBytes(200_000);
  const path = '/sdcard/Download/a b; ü.bin';
  await new Link({ host: '127.0.0.1', port: demo.port }, demo.serial, DEFAULT_LIMITS).push(bytes, path);
  expect(bytes.equals(await phone.facts.pull(path))).toBe(true);
  await expect(phone.facts.pull('/sdcard/none')).rejects.toMatchObject(
    failure('not-found', /\/sdcard\/none could not/),
  );
  await expect(phone.facts.pull('none')).rejects.toMatchObject(failure('bad-input', /full path/));
  await eventually(() => expect(demo.openSockets()).toHaveLength(1));
});
