import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { Recorder } from '../../../main/recording/recorder';
import { Redactor } from '../../../main/recording/redactor';
import { openRecording } from '../../../main/recording/open';
import { Writer } from '../../../main/recording/writer';
import { CHECKOUT, everyByteOf } from '../../support/recordings';
import { scratchDir } from '../../support/scratch';
import { rig } from '../device/rig';

// No new file can be made, as on a full disk. One that is there can be written over.
const disk = vi.hoisted(() => ({ isFull: false }));
vi.mock('atomically', async (original) => {
  const real = await original();
  const writeFileSync = (...given) => {
    if (disk.isFull) throw new Error('ENOSPC: no space left on device');
    real.writeFileSync(...given);
  };
  return { ...real, writeFileSync };
});

test('a password that becomes known on a full disk is still taken out, and the user is told', async () => {
  const dir = join(scratchDir(), 'recording');
  const goal = 'Sign in with hunter22';
  const writer = new Writer(dir, { ...openRecording(CHECKOUT).recording.manifest, title: goal, goal });
  const recorder = new Recorder((await rig()).phone, writer, new Redactor({}), false);
  const exchange = { prompt: { system: '', text: goal, pictures: [] }, reply: '' };
  recorder.writeStep(
    { by: { kind: 'model', name: 'm' }, startMs: 0, exchange },
    { status: 'taken', description: 'Wait' },
  );
  disk.isFull = true;
  recorder.learnSecret('hunter22');
  expect(everyByteOf(dir).includes('hunter22')).toBe(false);
  expect(openRecording(dir).recording.manifest.goal).toBe('Sign in with {{secret}}');
  expect(recorder.failure).toContain('The files that held it were deleted');
});
