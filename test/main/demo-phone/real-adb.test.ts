import { randomBytes } from 'node:crypto';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parseCapture } from '../../../shared/capture/parse';
import { behindRealAdb, hasAdb, runAdb } from '../../support/adb';
import { drive } from './driver';

async function scratchFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'tapscope-test-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

async function pushAndPull(port: number) {
  const folder = await scratchFolder();
  const content = randomBytes(300_000);
  await writeFile(join(folder, 'sent'), content);
  expect((await runAdb(port, 'push', join(folder, 'sent'), '/sdcard/new/a b.bin')).status).toBe(0);
  expect((await runAdb(port, 'pull', '/storage/emulated/0/new/a b.bin', join(folder, 'back'))).status).toBe(0);
  expect((await readFile(join(folder, 'back'))).equals(content)).toBe(true);
}

describe.skipIf(!hasAdb)('the real adb, as a client of the demo server', () => {
  test('lists the phone', async () => {
    const { phone } = await drive();
    expect((await runAdb(phone.port, 'devices', '-l')).stdout.toString()).toMatch(
      /^DEMO0001 +device usb:1-1 product:demo model:Demo_Phone__simulated_ device:demo transport_id:1$/m,
    );
  });

  test('gets stdout, stderr and the exit status apart', async () => {
    const { phone } = await drive();
    const { stdout, stderr, status } = await runAdb(phone.port, 'shell', 'getprop ro.product.model; nonsense');
    expect(stdout.toString()).toBe('Demo Phone (simulated)\n');
    expect(stderr).toBe('/system/bin/sh: nonsense: inaccessible or not found\n');
    expect(status).toBe(127);
  });

  test('gets a dump through exec-out, but only the success line through shell v2', async () => {
    const { phone } = await drive();
    const dump = (await runAdb(phone.port, 'exec-out', 'uiautomator', 'dump', '/dev/tty')).stdout.toString();
    expect(dump).toMatch(/^<\?xml .*text="Settings".*<\/hierarchy>UI hierchary dumped to: \/dev\/tty\n$/);
    const lost = await runAdb(phone.port, 'shell', 'uiautomator dump /dev/tty');
    expect(lost.stdout.toString()).toBe('UI hierchary dumped to: /dev/tty\n');
  });

  test('reads the log', async () => {
    const { phone } = await drive();
    expect((await runAdb(phone.port, 'logcat', '-d')).stdout.toString()).toMatch(/I ActivityTaskManager: Displayed/);
  });

  test('pushes and pulls a file', async () => {
    await pushAndPull((await drive()).phone.port);
  });

  test('is told why a push or a pull fails', async () => {
    const { phone } = await drive();
    const folder = await scratchFolder();
    await writeFile(join(folder, 'file'), 'text');
    const said = async (...args: string[]) => Object.values(await runAdb(phone.port, ...args)).join();
    expect(await said('push', join(folder, 'file'), '/system/file')).toContain('Read-only file system');
    expect(await said('pull', '/sdcard/missing', folder)).toContain('No such file or directory');
  });

  test('opens, lists and removes a forward', async () => {
    const { phone } = await drive();
    const port = (await runAdb(phone.port, 'forward', 'tcp:0', 'tcp:6790')).stdout.toString().trim();
    expect((await runAdb(phone.port, 'forward', '--list')).stdout.toString()).toContain(
      `DEMO0001 tcp:${port} tcp:6790`,
    );
    expect((await runAdb(phone.port, 'forward', '--remove', `tcp:${port}`)).status).toBe(0);
    expect((await runAdb(phone.port, 'forward', '--list')).stdout.toString().trim()).toBe('');
  });

  test('falls back to the old shell, with CRLF, on a phone without v2', async () => {
    const { phone } = await drive({ faults: ['no-shell-v2'] });
    expect(await runAdb(phone.port, 'shell', 'echo a; false')).toMatchObject({
      stdout: Buffer.from('a\r\n'),
      status: 0,
    });
    expect((await runAdb(phone.port, 'exec-out', 'echo a')).stdout.toString()).toBe('a\n');
  });
});

describe.skipIf(!hasAdb)('a real adb server in front of the demo phone', () => {
  test('carries a dump, a tap and files', async () => {
    const { phone, inputs } = await drive();
    const { port, serial, stop } = await behindRealAdb(phone);
    onTestFinished(stop);
    expect((await runAdb(port, 'devices')).stdout.toString()).toBe(`List of devices attached\n${serial}\tdevice\n\n`);
    const dump = await runAdb(port, 'exec-out', 'uiautomator dump /dev/tty');
    expect(parseCapture(dump.stdout).nodes.map((node) => node.text)).toContain('Settings');
    await runAdb(port, 'shell', 'input tap 540 892');
    expect(inputs).toEqual([{ input: 'tap', x: 540, y: 892 }]);
    await pushAndPull(port);
  });
});
