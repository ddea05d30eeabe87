import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openRecording } from '../../../main/recording/open';
import { runCli } from '../../support/cli';
import { ROOT } from '../../support/programs';
import { CHECKOUT } from '../../support/recordings';
import { phoneAndEnv } from '../../support/window';

test('the sign-in example finds a field that it recorded under another label, and asks for its secret', async () => {
  const { phone, env } = await phoneAndEnv();
  const example = join(ROOT, 'resources/examples/3-sign-in');
  const { json } = await runCli(['replay', example, '--approve', 'never', '--no-video', '--json'], env);
  expect([json().outcome, phone.state.apps.browser.form.user]).toEqual(['needs_user', 'student']);
});

test('a replay ends with the summary whose evidence it has checked again, and says each thing once', async () => {
  const { env } = await phoneAndEnv();
  const { json, stderr } = await runCli(['replay', CHECKOUT, '--approve', 'never', '--no-video', '--json'], env);
  expect(json()).toMatchObject({ outcome: 'completed', reason: openRecording(CHECKOUT).recording.result.reason });
  expect(stderr.match(/is in front/g)).toHaveLength(1);
});
