import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { App } from '../../../main/app/app';
import { startOwnApp } from '../../../main/app/connection';
import { startCli } from '../../support/cli';
import { CHECKOUT, exported } from '../../support/recordings';
import { phoneAndEnv } from '../../support/window';

test('an archive that the command line named is imported once, and the next page gets its folder', async () => {
  const { env } = await phoneAndEnv();
  const { out: path } = await exported(CHECKOUT, 'archive');
  const connection = startOwnApp(new App(env, { path }));
  onTestFinished(() => connection.close());
  const dir = await connection.api.call('recordings.import', { path });
  expect((await connection.api.call('app.hello', {})).open.path).toBe(dir);
  expect(readdirSync(join(env.TAPSCOPE_HOME!, 'recordings'))).toHaveLength(1);
});

test.runIf(process.platform === 'linux')('the app opens on a recording that is named by its manifest', async () => {
  const app = startCli([join(CHECKOUT, 'recording.json')], (await phoneAndEnv()).env);
  expect(await app.firstLine()).toMatch(/^http:/);
});
