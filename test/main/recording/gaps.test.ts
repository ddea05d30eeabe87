import { expect, test } from 'vitest';
import { readRecording } from '../../../main/recording/open';
import { startByHand } from '../../support/by-hand';

test('keys that go to no field are no secret, and leave the pictures, the video and the steps whole', async () => {
  const { api, phone, send, tap, descriptionsOf } = await startByHand();
  await api.call('record.start', { phone });
  await tap(/Shop/);
  await send({ type: 'text', text: 'Milk' });
  await tap(/^button Add/);
  await tap(/Cart/);
  const { recording: dir } = await api.call('record.stop', { phone });
  const { steps, video, manifest } = readRecording(dir!);
  expect(descriptionsOf(dir)[1]).toContain('Amul Milk');
  expect(steps.flatMap(({ before, after }) => [before?.picture, after?.picture])).not.toContain(undefined);
  expect([video[0]!.startMs < steps[0]!.endMs, video.at(-1)!.endMs > steps[2]!.startMs]).toEqual([true, true]);
  expect(manifest).toMatchObject({ title: 'Shop › Add › Cart', isNamed: false });
});

test('keys on a screen that its tree does not describe withhold the pictures, and say so, until the next step is over', async () => {
  const { app, api, phone, send, finger, tap } = await startByHand();
  const touch = () => send(finger('down', [180, 30]), finger('up', [180, 30]));
  await tap(/Map/);
  await api.call('record.start', { phone });
  await send({ type: 'text', text: 'open sesame' });
  expect(app.recordingManager.now(phone)?.gap).toBe('secret');
  await touch();
  await send({ type: 'key', key: 'home' });
  expect(app.recordingManager.now(phone)?.gap).toBeUndefined();
  await expect.poll(() => app.recordingManager.now(phone)?.steps).toBe(2);
  const { dir } = app.recordingManager.now(phone)!;
  const { steps, gaps } = readRecording(dir);
  expect(steps.map(({ before }) => before?.picture !== undefined)).toEqual([false, true]);
  await expect.poll(() => readRecording(dir).video.at(-1)!.endMs).toBeGreaterThan(gaps![0]!.endMs);
});

test('a pause records nothing, the status bar is clean until the end, and leaving the phone ends the recording', async () => {
  const { app, demo, api, phone, tap, descriptionsOf } = await startByHand({ cleanStatusBar: true });
  const broadcasts = () => demo.state.commands.filter((words) => words[1] === 'broadcast').map((words) => words[6]);
  await api.call('view.open', { phone });
  await api.call('record.start', { phone });
  await api.call('record.pause', { phone, isPaused: true });
  await tap(/Shop/);
  await expect.poll(() => demo.state.foregroundPackage).toMatch(/shop/);
  await api.call('record.pause', { phone, isPaused: false });
  await tap(/^button Add/);
  await expect.poll(broadcasts).toEqual(['enter', 'clock', 'battery', 'network', 'notifications']);
  const { dir } = app.recordingManager.now(phone)!;
  await api.call('view.close', {});
  await app.recordingManager.close();

  expect(descriptionsOf(dir)).toEqual([expect.stringMatching(/^Tap "Add"/)]);
  const { gaps, video, result } = readRecording(dir);
  expect([gaps!.map(({ why }) => why), result?.outcome]).toEqual([['paused'], 'completed']);
  const { startMs, endMs } = gaps![0]!;
  expect(video.filter((piece) => piece.endMs > startMs && piece.endMs < endMs - 100)).toEqual([]);
  expect([broadcasts().at(-1), demo.state.settings.global.sysui_demo_allowed]).toEqual(['exit', undefined]);
});
