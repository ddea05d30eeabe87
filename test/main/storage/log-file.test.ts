import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { logged } from '../../../main/app/logged-channel';
import { LogFile } from '../../../main/storage/log-file';
import { TapscopeError } from '../../../shared/errors';
import { channelPair } from '../../../shared/rpc/channel';
import { connectApi } from '../../../shared/rpc/client';
import { type Handlers, serveApi } from '../../../shared/rpc/server';
import { scratchDir } from '../../support/scratch';

function served(handlers: Partial<Handlers>) {
  const log = new LogFile(scratchDir(), {});
  const { ends } = channelPair();
  serveApi(logged(ends[0], log), handlers as Handlers, () => {});
  return { log, api: connectApi(ends[1]) };
}

test('a failure is written once, with its time, for the owner alone', () => {
  const log = new LogFile(join(scratchDir(), 'new'), {});
  expect(log.read()).toBe('');
  log.write('tree', new TapscopeError('offline', 'The phone is\noffline.'));
  log.write('tree', new TapscopeError('offline', 'The phone is\noffline.'));
  expect(log.read()).toMatch(/^\d{4}-\S+Z tree: The phone is\n {4}offline\.\n$/);
  if (process.platform !== 'win32') expect(statSync(log.path).mode & 0o777).toBe(0o600);
});

test('the log stays within 1 MB, and keeps the latest', () => {
  const home = scratchDir();
  const log = new LogFile(home, {});
  for (let at = 0; at < 600; at++) log.write('call', `${at} ${'long '.repeat(2000)}`);
  expect(readdirSync(home).sort()).toEqual(['tapscope.log', 'tapscope.old.log']);
  for (const name of readdirSync(home)) expect(statSync(join(home, name)).size).toBeLessThanOrEqual(2 ** 19);
  expect(log.read()).toContain('call: 599 ');
});

test('keys, tokens and passwords in addresses are hidden', () => {
  const log = new LogFile(scratchDir(), { TAPSCOPE_API_KEY: 'from-the-env ' });
  log.write('model', 'from-the-env, Bearer abc.def, http://me:pw@host/?token=t0k&a=1, sk-0123456789abcdefgh');
  expect(log.read()).toContain('[hidden], Bearer [hidden], http://[hidden]@host/?token=[hidden]&a=1, [hidden]\n');
});

test("a local server's made-up key is an ordinary word", () => {
  const log = new LogFile(scratchDir(), { TAPSCOPE_API_KEY: 'x' });
  log.write('model', 'The next text');
  expect(log.read()).toContain('The next text');
});

test('a log that cannot be written does not throw', () => {
  const file = join(scratchDir(), 'file');
  writeFileSync(file, '');
  expect(() => new LogFile(file, {}).write('call', 'failed')).not.toThrow();
});

test("a call's failure is logged with its stack, and without what the user confided or typed", async () => {
  const { log, api } = served({
    'keys.set': () => {},
    'run.addSecret': () => '{{secret_1}}',
    'memory.read': () => Promise.reject(new Error('saw typed-key and hunter2')),
    'phone.input': () => Promise.reject(new TapscopeError('cannot-type', 'Could not type "pässword".')),
  });
  await api.call('keys.set', { url: 'http://localhost', key: 'typed-key' });
  await api.call('run.addSecret', { run: 'run', value: 'hunter2' });
  await expect(api.call('memory.read', {})).rejects.toThrow();
  await expect(api.call('phone.input', { phone: 'p', input: { type: 'text', text: 'pässword' } })).rejects.toThrow();
  expect(log.read()).toMatch(/memory\.read \(unexpected\): saw \[hidden\] and \[hidden\]\n {4}at .*log-file\.test/);
  expect(log.read()).toMatch(/phone\.input \(cannot-type\): failed\n$/);
});

test('a cancelled call is no failure', async () => {
  const { log, api } = served({
    'phone.apps': (_, signal) => new Promise((_, reject) => (signal.onabort = () => reject(signal.reason))),
    'view.close': () => {},
  });
  await expect(api.call('phone.apps', { phone: 'p' }, AbortSignal.timeout(5))).rejects.toThrow();
  await api.call('view.close', {});
  expect(log.read()).toBe('');
});
