import dns from 'node:dns';
import { createHash } from 'node:crypto';
import type { RequestListener } from 'node:http';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { SCRCPY_VERSION, scrcpyServerSource } from '../../../main/device/mirror/server-file';
import { Keys } from '../../../main/model/keys';
import { Models } from '../../../main/model/models';
import { followSystemProxy, proxiesFor } from '../../../main/network/proxies';
import { DEFAULT_SETTINGS } from '../../../shared/settings';
import { runCli } from '../../support/cli';
import { completion, startJsonServer } from '../../support/model-server';
import { hasOpenssl, NO_PROXIES, OUTSIDE_HOST, startProxy } from '../../support/proxy';
import { scratchDir } from '../../support/scratch';
import { expect as expectInPage, hasElectron, openInElectron, phoneAndEnv } from '../../support/window';

const { signal } = new AbortController();
const models = () => new Models(() => DEFAULT_SETTINGS, new Keys({ TAPSCOPE_HOME: scratchDir() }));
const list = (baseUrl: string) => models().list({ ...DEFAULT_SETTINGS.model, baseUrl }, signal);
const replyWith =
  (body: object): RequestListener =>
  (_, response) =>
    response.setHeader('content-type', 'application/json').end(JSON.stringify(body));
const BY_PROXY = replyWith({ data: [{ id: 'by-proxy' }] });
const BLOCKED = replyWith(completion('{"step":{"type":"blocked","reason":"Seen through the proxy"}}'));

beforeEach(() => {
  for (const name of Object.keys(NO_PROXIES)) vi.stubEnv(name, undefined);
  // A request that goes direct stays on this machine.
  const { lookup } = dns;
  vi.spyOn(dns, 'lookup').mockImplementation(((_: string, ...rest: [never]) => lookup('127.0.0.1', ...rest)) as never);
});
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  followSystemProxy(undefined);
});

test('loopback is direct, and the environment comes before the system', async () => {
  const proxyFor = async (url: string) => (await proxiesFor(new URL(url))).httpsProxy;
  followSystemProxy(async (url) => (url.includes('inside') ? 'DIRECT' : 'PROXY system.test:3128;DIRECT'));
  expect(await proxyFor('https://a.test')).toBe('http://system.test:3128');
  expect(await proxyFor('https://inside.test')).toBe('');
  vi.stubEnv('HTTPS_PROXY', ' named.test:8080 ');
  expect(await proxyFor('https://localhost.test')).toBe('http://named.test:8080');
  for (const host of ['localhost', 'a.localhost', '127.0.0.1', '127.8.9.1', '[::1]', '0.0.0.0', '[::ffff:127.0.0.1]'])
    expect(await proxyFor(`https://${host}:1`), host).toBe('');
});

describe.skipIf(!hasOpenssl)('behind a proxy', () => {
  test('outside servers go through it, but not loopback or those in NO_PROXY', async () => {
    const proxy = await startProxy(BY_PROXY);
    const { url } = await startJsonServer(() => ({ data: [{ id: 'direct' }] }));
    vi.stubEnv('HTTP_PROXY', proxy.address);
    vi.stubEnv('NO_PROXY', 'other.test, inside.test');
    expect(await list(`http://${OUTSIDE_HOST}/v1`)).toEqual(['by-proxy']);
    expect(await list(url)).toEqual(['direct']);
    expect(await list(url.replace('127.0.0.1', 'gpu.inside.test'))).toEqual(['direct']);
    expect(proxy.asked).toEqual([`GET http://${OUTSIDE_HOST}/v1/models`]);
  });

  test('the scrcpy server is downloaded through it, and a keyed request follows no redirect', async () => {
    const proxy = await startProxy(({ url }, response) =>
      url!.includes('files.test')
        ? response.end('server')
        : response.writeHead(302, { location: 'http://files.test/a' }).end(),
    );
    vi.stubEnv('http_proxy', `http://${proxy.address}`);
    await expect(list(`http://${OUTSIDE_HOST}/v1`)).rejects.toThrow('redirects to http://files.test');
    expect(proxy.asked).toHaveLength(1);
    const source = scrcpyServerSource({
      cacheDir: scratchDir(),
      configuredPath: () => undefined,
      env: {},
      downloadUrl: `http://${OUTSIDE_HOST}/server`,
      releases: { [createHash('sha256').update('server').digest('hex')]: SCRCPY_VERSION },
    });
    expect(Buffer.from((await source(signal)).bytes).toString()).toBe('server');
  });

  test('a refused login, a bad address and an unknown certificate are named, and the password is not', async () => {
    const proxy = await startProxy(BY_PROXY, 'ann:p@ss');
    const failure = (value: string) => {
      vi.stubEnv('HTTPS_PROXY', value);
      return list(`https://${OUTSIDE_HOST}/v1`).catch(({ message }) => message);
    };
    const refused = await failure(`http://ann:hunter2@${proxy.address}`);
    expect(refused).toMatch(new RegExp(`407.*The proxy ${proxy.address} is set`));
    const misspelt = await failure('http://ann:hunter2@no such:port');
    expect(misspelt).toContain('The proxy no such:port is set');
    expect(refused + misspelt).not.toContain('hunter2');
    expect(await failure(`http://ann:p%40ss@${proxy.address}`)).toMatch(/self.signed.*NODE_EXTRA_CA_CERTS/);
  });

  // OpenSSL's variable stands for the system's store, which is a keychain on the other systems.
  const stores = ['NODE_EXTRA_CA_CERTS', ...(process.platform === 'linux' ? ['SSL_CERT_FILE'] : [])];
  test.each(stores)('a command trusts the certificate in %s', async (store) => {
    const proxy = await startProxy(BLOCKED);
    const { env } = await phoneAndEnv();
    const args = ['run', 'Go', '--base-url', `https://${OUTSIDE_HOST}/v1`, '--model', 'm', '--approve', 'never'];
    const run = await runCli(args, { ...env, HTTPS_PROXY: proxy.address, [store]: proxy.certificateFile });
    expect(run.stdout + run.stderr).toContain('Seen through the proxy');
  });

  test.skipIf(!hasElectron)("the desktop app takes the system's proxy, and NODE_EXTRA_CA_CERTS", async () => {
    const proxy = await startProxy(BLOCKED);
    const { env } = await phoneAndEnv({}, { model: { baseUrl: `https://${OUTSIDE_HOST}/v1`, name: 'm' } });
    const { page } = await openInElectron({ ...env, NODE_EXTRA_CA_CERTS: proxy.certificateFile }, [
      `--proxy-server=${proxy.address}`,
    ]);
    await page.getByRole('button', { name: 'Settings', exact: true }).first().click();
    await page.getByRole('button', { name: 'Test', exact: true }).click();
    await expectInPage(page.getByRole('dialog')).toContainText('well-formed blocked step');
    expect(proxy.asked).toContain(`CONNECT ${OUTSIDE_HOST}:443`);
  });
});
