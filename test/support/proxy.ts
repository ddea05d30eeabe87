import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { available } from './available';
import { onPath } from './programs';
import { scratchDir } from './scratch';

export const hasOpenssl = available('openssl', onPath('openssl'));

/** A reserved name, which only the proxy below answers for. */
export const OUTSIDE_HOST = 'models.test';

/** Clears whatever proxy the machine itself has. */
export const NO_PROXIES = Object.fromEntries(
  ['http_proxy', 'https_proxy', 'all_proxy', 'no_proxy'].flatMap((name) => [
    [name, undefined],
    [name.toUpperCase(), undefined],
  ]),
);

/** A company's proxy that inspects HTTPS with a certificate of its own. It answers every request itself. */
export async function startProxy(answer: RequestListener, login?: string) {
  const [keyFile, certificateFile] = ['key.pem', 'certificate.pem'].map((name) => join(scratchDir(), name));
  const request = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=${OUTSIDE_HOST}`;
  const names = ['-addext', `subjectAltName=DNS:${OUTSIDE_HOST}`];
  execFileSync('openssl', [...request.split(' '), ...names, '-keyout', keyFile!, '-out', certificateFile!], {
    stdio: 'ignore',
  });
  const inspector = createSecureServer({ key: readFileSync(keyFile!), cert: readFileSync(certificateFile!) }, answer);
  const asked: string[] = [];
  const proxy: Server = createServer((request, response) => {
    asked.push(`${request.method} ${request.url}`);
    answer(request, response);
  });
  proxy.on('connect', ({ url, headers }, socket) => {
    asked.push(`CONNECT ${url}`);
    socket.on('error', () => {});
    if (login && headers['proxy-authorization'] !== `Basic ${btoa(login)}`) {
      return void socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    }
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    inspector.emit('connection', socket);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  return { address: `127.0.0.1:${(proxy.address() as AddressInfo).port}`, certificateFile: certificateFile!, asked };
}
