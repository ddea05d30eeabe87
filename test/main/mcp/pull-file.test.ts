import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Caller } from '../../../main/mcp/client-run';
import { PULL_FILE } from '../../../main/mcp/pull-file';
import { Session } from '../../../main/mcp/session';
import type { Review } from '../../../shared/agent/session';
import { shellOn } from '../../support/phone-shell';
import { scratchDir } from '../../support/scratch';
import { phoneAndEnv } from '../../support/window';

test('pull_file waits for the user outside its own folder and the working directory, and always under "every"', async () => {
  const { phone, env } = await phoneAndEnv();
  const root = scratchDir();
  const [work, outside] = ['work', 'work-too'].map((name) => join(root, name)) as [string, string];
  for (const folder of [work, outside, join(work, 'swapped')]) mkdirSync(folder);
  symlinkSync(outside, join(work, 'link'), 'junction');
  for (const name of ['TAPSCOPE_HOME', 'ADB_SERVER_SOCKET', 'SCRCPY_SERVER_PATH']) vi.stubEnv(name, env[name]);
  const cwd = vi.spyOn(process, 'cwd').mockReturnValue(work);
  const session = new Session({ approve: 'risky', idle: 30 });
  onTestFinished(async () => {
    await session.close();
    cwd.mockRestore();
    vi.unstubAllEnvs();
  });
  await shellOn(phone, 'echo tea > /sdcard/a.txt');

  const asked: string[] = [];
  let answer = (): Review => ({ kind: 'unattended' });
  const review = async (question: string) => (asked.push(question), answer());
  const caller: Caller = { name: 'Test', isShell: true, signal: new AbortController().signal, tell() {}, review };
  const pull = (to?: string) =>
    PULL_FILE.call({ path: '/sdcard/a.txt', to }, session, caller).then(
      (text) => readFileSync(JSON.parse(text as string).path, 'utf8'),
      (error) => error.code,
    );

  for (const to of [undefined, 'a.txt', 'new/..a.txt/../b.txt', join(env.TAPSCOPE_HOME!, 'pulled/a.txt')])
    expect(await pull(to), to).toBe('tea\n');
  expect(asked).toEqual([]);

  const settings = join(env.TAPSCOPE_HOME!, 'memory.md');
  for (const to of [join(outside, 'a'), '../work-too/b', 'link/c', 'link/new/d', '.git/config', settings])
    expect(await pull(to), to).toBe('needs-approval');
  expect(asked[2]).toContain(join('work-too', 'c'));
  answer = () => ({ kind: 'reject' });
  expect(await pull('link/c')).toBe('rejected');
  expect([readdirSync(outside), existsSync(settings), existsSync(join(work, '.git'))]).toEqual([[], false, false]);

  session.options.approve = 'every';
  for (const to of [undefined, 'c.txt']) expect(await pull(to)).toBe('rejected');
  answer = () => {
    rmSync(join(work, 'swapped'), { recursive: true });
    symlinkSync(outside, join(work, 'swapped'), 'junction');
    return { kind: 'approve' };
  };
  expect(await pull('swapped/e')).toBe('changed');
  expect(await pull('link/f')).toBe('tea\n');

  session.options.approve = 'never';
  answer = () => ({ kind: 'reject' });
  expect(await pull('link/g')).toBe('tea\n');
  expect(readdirSync(outside)).toEqual(['f', 'g']);
});
