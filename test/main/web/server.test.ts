import { once } from 'node:events';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { get, type IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { findRunningApp } from '../../../main/app/running';
import { openSocket, socketChannel } from '../../../main/web/socket-channel';
import { connectApi } from '../../../shared/rpc/client';
import { decodeWithinLimits } from '../../../shared/rpc/message-pack';
import { encodeMessage, SOCKET_PATH } from '../../../shared/rpc/wire';
import { startCli } from '../../support/cli';
import { ROOT } from '../../support/programs';
import { phoneAndEnv } from '../../support/window';

async function serve() {
  const { env } = await phoneAndEnv();
  return { url: new URL(await startCli(['serve'], env).firstLine()), env };
}

async function statusOf(url: URL, path: string, headers = {}) {
  const [response] = await once(get({ host: url.hostname, port: url.port, path, headers }), 'response');
  return (response as IncomingMessage).resume().statusCode;
}

const opens = (url: URL, search: string, options: object) => {
  const socket = new WebSocket(`ws://${url.host}${SOCKET_PATH}${search}`, options);
  return once(socket, 'open').then(
    () => (socket.close(), true),
    () => false,
  );
};

test('the page and the socket need the token, our own Origin and our own Host', async () => {
  const { url, env } = await serve();
  const { search, origin, port } = url;
  const rebound = `other.example:${port}`;
  expect(url.hostname).toBe('127.0.0.1');
  expect(await statusOf(url, `/${search}`)).toBe(200);
  expect(await statusOf(url, '/')).toBe(403);
  expect(await statusOf(url, `/${search.slice(0, -1)}`)).toBe(403);
  expect(await statusOf(url, '/assets/../index.html')).toBe(403);
  expect(await statusOf(url, `/${search}`, { host: rebound })).toBe(403);
  expect(await statusOf(url, `/${search}`, { origin: 'https://other.example' })).toBe(403);

  expect(await opens(url, search, { origin })).toBe(true);
  expect(await opens(url, '', { origin })).toBe(false);
  expect(await opens(url, search, {})).toBe(false);
  expect(await opens(url, search, { origin: 'https://other.example' })).toBe(false);
  expect(await opens(url, search, { origin: `http://${rebound}`, headers: { host: rebound } })).toBe(false);

  const announcement = join(env.TAPSCOPE_HOME!, 'running.json');
  expect(readFileSync(announcement, 'utf8')).toContain(search);
  if (process.platform !== 'win32') expect(statSync(announcement).mode & 0o077).toBe(0);
  expect((await serve()).url.search).not.toBe(search);
});

test('what arrives is parsed, and nonsense ends nothing', async () => {
  const socket = await openSocket((await serve()).url.href);
  onTestFinished(() => socket.close());
  const api = connectApi(socketChannel(socket));
  socket.send('not a message');
  socket.send(Uint8Array.of(0xc1, 0xff));
  await expect(api.call('constructor' as never, {} as never)).rejects.toThrow(/constructor/);
  await expect(api.call('settings.change', { change: { approval: 'sometimes' as never } })).rejects.toThrow(/approval/);
  expect(await api.call('memory.read', {})).toHaveProperty('path');
});

test('a backwards range ends nothing, and a second app leaves the first one findable', async () => {
  const { url, env } = await serve();
  const [asset] = readdirSync(join(ROOT, 'out/renderer/assets'));
  expect(await statusOf(url, `/assets/${asset}`, { range: 'bytes=9-1' })).toBe(200);

  const second = startCli(['serve'], env);
  await second.firstLine();
  expect(findRunningApp(env)).toBe(url.href);
  second.child.kill();
  await second.closed;
  expect([findRunningApp(env), await statusOf(url, `/${url.search}`)]).toEqual([url.href, 200]);
});

test('a message is refused when it claims more values than it has bytes', () => {
  const listOfMillions = [0xdd, 0x01, 0xff, 0xff, 0xff];
  for (const bytes of [
    Array(3).fill(listOfMillions).flat(),
    Array(5000).fill([0xdc, 0x20, 0]).flat(),
    Array(2e6).fill(0x91),
  ])
    expect(() => decodeWithinLimits(Uint8Array.from(bytes))).toThrow('more values than it may hold');
  const message = { list: [[], [1, 2], { a: null }] };
  expect(decodeWithinLimits(encodeMessage(message))).toEqual(message);
});

test('a message is refused when it holds millions of empty runs of bytes', () => {
  const bytes = Buffer.concat([Buffer.from('dd00f00000', 'hex'), Buffer.alloc(2 * 0xf00000, 'c400', 'hex')]);
  expect(() => decodeWithinLimits(bytes)).toThrow('more values than it may hold');
  expect(decodeWithinLimits(encodeMessage(new Uint8Array(20e6)))).toHaveLength(20e6);
});
