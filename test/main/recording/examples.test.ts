import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../../support/cli';
import { ROOT } from '../../support/programs';
import { phoneAndEnv } from '../../support/window';

test('the sign-in example finds a field that it recorded under another label, and asks for its secret', async () => {
  const { phone, env } = await phoneAndEnv();
  const example = join(ROOT, 'resources/examples/3-sign-in');
  const { json } = await runCli(['replay', example, '--approve', 'never', '--no-video', '--json'], env);
  expect([json().outcome, phone.state.apps.browser.form.user]).toEqual(['needs_user', 'student']);
});
