import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { adbAddressFrom } from '../../../main/device/adb/address';
import { clientFor } from '../../../main/device/adb/client';
import { adbFailure } from '../../../main/device/adb/failures';
import { findAdb } from '../../../main/device/adb/find-adb';
import { parseIdentity } from '../../../main/device/adb/identity';
import { commandLine } from '../../../main/device/adb/quote';
import { connectionStateOf } from '../../../main/device/adb/states';
import { parseListing } from '../../../main/device/adb/tracking';
import { textPieces } from '../../../main/device/input/shell-input';
import { hostileText, temporaryFolder } from './helpers';

const onWindows = process.platform === 'win32';

describe('the server’s address', () => {
  test.each([
    [{}, { host: '127.0.0.1', port: 5037, local: true }],
    [{ ANDROID_ADB_SERVER_PORT: '5040' }, { host: '127.0.0.1', port: 5040, local: true }],
    [{ ANDROID_ADB_SERVER_ADDRESS: 'farm.test' }, { host: 'farm.test', port: 5037, local: false }],
    [
      { ADB_SERVER_SOCKET: 'tcp:5041', ANDROID_ADB_SERVER_PORT: '1' },
      { host: '127.0.0.1', port: 5041, local: true },
    ],
    [{ ADB_SERVER_SOCKET: 'tcp:localhost:5042' }, { host: '127.0.0.1', port: 5042, local: true }],
    [{ ADB_SERVER_SOCKET: 'tcp:[2001:db8::1]:5037' }, { host: '2001:db8::1', port: 5037, local: false }],
  ])('%j', (env, address) => expect(adbAddressFrom(env)).toEqual(address));

  test.each([
    [{ ADB_SERVER_SOCKET: 'localfilesystem:/tmp/adb' }, /ADB_SERVER_SOCKET .* tcp:HOST:PORT/],
    [{ ADB_SERVER_SOCKET: 'tcp:farm.test' }, /ADB_SERVER_SOCKET names the port "farm.test"/],
    [{ ANDROID_ADB_SERVER_PORT: '70000' }, /ANDROID_ADB_SERVER_PORT .* 1 to 65535/],
  ])('refuses %j', (env, message) => expect(() => adbAddressFrom(env)).toThrow(message));
});

test.each([0, NaN])('the port %d is refused, not taken for the default', (port) => {
  expect(() => clientFor({ host: '127.0.0.1', port }, AbortSignal.abort())).toThrow(/not the address of an adb server/);
});

describe.skipIf(onWindows)('finding adb', () => {
  const program = (path: string) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, '', { mode: 0o755 });
    return path;
  };

  test('with the bare PATH of an app started from Finder', async () => {
    const home = temporaryFolder();
    const adb = program(join(home, 'Library/Android/sdk/platform-tools/adb'));
    expect(await findAdb(undefined, { env: { PATH: join(home, 'bin') }, platform: 'darwin', home })).toBe(adb);
  });

  test('the setting comes before PATH, and PATH before the SDK', async () => {
    const home = temporaryFolder();
    const [own, onPath, inSdk] = ['own', 'bin', 'sdk/platform-tools'].map((dir) => program(join(home, dir, 'adb')));
    const env = { PATH: join(home, 'bin'), ANDROID_HOME: join(home, 'sdk') };
    expect(await findAdb(join(home, 'own'), { env, platform: 'linux', home })).toBe(own);
    expect(await findAdb(undefined, { env, platform: 'linux', home })).toBe(onPath);
    expect(await findAdb(undefined, { env: { ...env, PATH: home }, platform: 'linux', home })).toBe(inSdk);
  });

  test('says where to get it', async () => {
    const home = temporaryFolder();
    await expect(findAdb(undefined, { env: { PATH: home }, platform: 'win32', home })).rejects.toMatchObject({
      code: 'no-adb',
      message: expect.stringContaining('Platform-Tools'),
    });
  });
});

test('serials and states keep their spaces', () => {
  const listing = ' 0123\tdevice\nadb-4c753791-lL2him (2)._adb-tls-connect._tcp\toffline\nX\tno permissions (udev)\n';
  expect([...parseListing(listing)]).toEqual([
    [' 0123', 'device'],
    ['adb-4c753791-lL2him (2)._adb-tls-connect._tcp', 'offline'],
    ['X', 'no permissions (udev)'],
  ]);
});

test.each([
  ['unauthorized', 'unauthorized', /Allow USB debugging/],
  ['offline', 'offline', /Plug it in again/],
  ['authorizing', 'connecting', /still connecting/],
  ['no permissions (user in plugdev group; are your udev rules wrong?)', 'unusable', /udev rules/],
  ['recovery', 'unusable', /recovery mode/],
  ['host', 'unusable', /"host"/],
])('adb’s state "%s" comes with advice', (adbState, state, advice) => {
  expect(connectionStateOf(adbState)).toEqual({ state, advice: expect.stringMatching(advice) });
});

test.each([
  ["device 'X' not found", 'disconnected'],
  ['device offline', 'offline'],
  ['device still connecting', 'offline'],
  ['device still authorizing', 'unauthorized'],
  ["device unauthorized.\nThis adb server's $ADB_VENDOR_KEYS is not set", 'unauthorized'],
  ['closed', 'refused'],
])('the failure %j has the code %s', (refusal, code) => {
  expect(adbFailure(new Error(`Failure: '${refusal}'`)).code).toBe(code);
});

test.each([
  ['R58M12ABCDE', 'R58M12ABCDE'],
  ['EMULATOR35X1X4X0', 'adb-serial'],
  ['0123456789ABCDEF', 'adb-serial'],
  ['', 'adb-serial'],
])('a phone whose serial number is %j is known by %s', (serialNumber, key) => {
  expect(parseIdentity(`[ro.serialno]: [${serialNumber}]\n`, 'adb-serial').key).toBe(key);
});

describe('quoting', () => {
  test.skipIf(onWindows)('a real sh gets each word back as it was', () => {
    fc.assert(
      fc.property(fc.array(hostileText, { minLength: 1, maxLength: 20 }), (words) => {
        const line = commandLine(['printf', '%s\\0', ...words]);
        const printed = execFileSync('/bin/sh', ['-c', line], { cwd: temporaryFolder(), encoding: 'utf8' });
        expect(printed.split('\0').slice(0, -1)).toEqual(words);
      }),
      { seed: 20240611, numRuns: 40 },
    );
  });

  test('a NUL is refused', () => expect(() => commandLine(['echo', 'a\0b'])).toThrow(/NUL/));

  test('no piece of typed text holds the %s that would become a space', () => {
    expect(textPieces('100%sure %%s')).toEqual(['100%', 'sure %%', 's']);
    expect(textPieces('x'.repeat(450)).map((piece) => piece.length)).toEqual([200, 200, 50]);
  });
});
