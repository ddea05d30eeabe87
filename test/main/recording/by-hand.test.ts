import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openRecording } from '../../../main/recording/open';
import { DEFAULT_BUDGETS } from '../../../shared/agent/policy/budgets';
import { visionOver } from '../../../shared/agent/over-api';
import { gapAt } from '../../../shared/recording/recording';
import { replay } from '../../../shared/recording/replay/replay';
import { everyByteOf } from '../../support/recordings';
import { display, startByHand } from '../../support/by-hand';

test('a password that is typed by hand is not kept, and a replay asks for it again', async () => {
  const { api, phone, send, tap, descriptionsOf } = await startByHand();
  await api.call('record.start', { phone });
  await api.call('phone.act', {
    phone,
    captureId: '',
    step: { type: 'open_link', url: 'https://university.example/sign-in' },
  });
  await tap(/^input User name/);
  await send({ type: 'text', text: 'studem' }, { type: 'key', key: 'delete' }, { type: 'text', text: 'nt' });
  await tap(/^input password/i);
  await send(...[...'hunter2'].map((text) => ({ type: 'text', text }) as const), { type: 'key', key: 'enter' });
  const { recording: dir } = await api.call('record.stop', { phone });
  expect(descriptionsOf(dir).slice(1)).toEqual([
    'Type "student" into "User name"',
    'Type "{{secret}}" into "Password"',
    'Press enter',
  ]);
  expect(everyByteOf(dir!).includes('hunter')).toBe(false);

  const other = await startByHand();
  const source = openRecording(dir!);
  const asked: unknown[] = [];
  const supervisor = {
    review: async () => ({ kind: 'approve' }) as const,
    ask: async (question: unknown) => (asked.push(question), 'open sesame'),
    confirm: async () => false,
    unblock: async () => false,
  };
  const order = {
    phone: other.phone,
    goal: 'Again',
    approval: 'every',
    budgets: DEFAULT_BUDGETS,
    driver: 'a test',
    video: false,
  } as const;
  const ports = { vision: visionOver(other.api), supervisor };
  const { result, recording } = await replay(other.api, order, source, ports, new AbortController());
  expect([result.outcome, asked]).toEqual(['completed', [expect.objectContaining({ secret: true })]]);
  expect(other.demo.state.apps.browser.signedIn).toEqual({ user: 'student', password: 'open sesame' });
  expect(everyByteOf(recording!).includes('sesame')).toBe(false);
});

test('a password that was typed by hand is hidden from clients afterwards, and a window sees the phone as it is', async () => {
  const { api, join, phone, send, tap } = await startByHand();
  const open = (address: string) =>
    api.call('phone.act', {
      phone,
      captureId: '',
      step: { type: 'open_link', url: `https://${address}` },
    });
  await api.call('record.start', { phone });
  await open('university.example/sign-in');
  await tap(/^input password/i);
  await send({ type: 'text', text: 'hunter2' });
  await api.call('record.stop', { phone });
  await open('hunter2.example/');
  const window = join();
  await window.call('app.hello', {});
  const readBy = async (reader: typeof api) => ({
    isOnScreen: JSON.stringify(await reader.call('phone.capture', { phone, screenshot: false })).includes('hunter2'),
    logLines: (await reader.call('phone.logcat', { phone, text: 'hunt' })).length,
  });
  expect(await readBy(api)).toEqual({ isOnScreen: false, logLines: 0 });
  expect(await readBy(window)).toEqual({ isOnScreen: true, logLines: 1 });
  await expect(api.call('phone.screenshot', { phone })).rejects.toMatchObject({ code: 'refused' });
  await open('university.example/library');
  expect((await api.call('phone.screenshot', { phone })).length).toBeGreaterThan(0);
});

test('a secret that was on show before it was known takes its pictures with it', async () => {
  const { api, phone, send, tap } = await startByHand();
  await api.call('record.start', { phone });
  const step = { type: 'open_link', url: 'https://university.example/sign-in' } as const;
  await api.call('phone.act', { phone, captureId: '', step });
  for (const field of [/^input User name/, /^input password/i]) {
    await tap(field);
    await send({ type: 'text', text: 'hunter2' });
  }
  const { recording: dir } = await api.call('record.stop', { phone });
  const { recording } = openRecording(dir!);
  expect(recording.steps.map(({ after }) => after?.picture !== undefined)).toEqual([true, false, false]);
  expect(everyByteOf(dir!).includes('hunter')).toBe(false);
  const typedAtMs = recording.steps[1]!.startMs;
  expect(recording.video.filter(({ endMs }) => endMs >= typedAtMs)).toEqual([]);
  expect(readdirSync(`${dir}/files`).filter((file) => file.endsWith('.video.gz'))).toHaveLength(recording.video.length);
  expect([typedAtMs - 1, typedAtMs, recording.durationMs - 1].map((atMs) => gapAt(recording, atMs)?.why)).toEqual([
    undefined,
    'secret',
    'secret',
  ]);
});

test("what the user does after taking over another party's run goes on in its recording", async () => {
  const { api, join, phone, send, finger, tap, descriptionsOf } = await startByHand();
  const client = join();
  const order = { phone, goal: 'Shop', approval: 'never', budgets: DEFAULT_BUDGETS, driver: 'a client' } as const;
  const run = await client.call('run.begin', order);
  await api.call('phone.takeOver', { phone });
  const { recording } = await client.call('run.end', { run });
  await tap(/Shop/);
  await send(finger('down', [150, 700]), finger('move', [150, 500]), finger('up', [150, 400]));
  await send({ type: 'wheel', point: [150, 500], display, notchesX: 0, notchesY: -1 });
  await tap(/^input/);
  await send({ type: 'text', text: 'Müller' });
  expect(await api.call('record.stop', { phone })).toEqual({ recording });
  expect(descriptionsOf(recording)).toEqual(['Tap "Shop"', 'Scroll down', 'Scroll up', 'Type "Müller" into "Search"']);
});
