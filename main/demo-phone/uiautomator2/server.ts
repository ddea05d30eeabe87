import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { ZodError } from 'zod';
import { messageOf } from '../../../shared/errors';
import type { Handset } from '../handset';
import { readAll } from '../sh/command';
import type { InstalledPackage } from '../system/packages';
import type { Process } from '../system/processes';
import { DriverError } from './errors';
import { SESSION_ROUTES } from './routes';
import { Session } from './session';

/** Appium's UiAutomator2 server, on the phone's port 6790. */
export class DriverServer {
  private session: Session | undefined;

  constructor(
    private readonly handset: Handset,
    private readonly process: Process,
    private readonly build: InstalledPackage,
  ) {}

  listen(): void {
    const { ports, unplugged, display } = this.handset.system;
    const { signal, end } = this.process;
    const http = createServer(
      { keepAliveTimeout: 0, requireHostHeader: false },
      (request, response) => void this.respond(request, response),
    );
    ports.listen(
      'tcp:6790',
      (socket) => {
        const hangUp = (): void => void socket.end();
        signal.addEventListener('abort', hangUp);
        socket.once('close', () => signal.removeEventListener('abort', hangUp));
        http.emit('connection', socket);
      },
      signal,
    );
    unplugged.add(() => this.session?.settings.shutdownOnPowerDisconnect === false || end(), signal);
    display.wake();
  }

  private async respond(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = request.url ?? '';
    const reply = { sessionId: /^\/session\/([^/]+)/.exec(path)?.[1] ?? 'None', value: null as unknown };
    try {
      const text = (await readAll(request)).toString();
      reply.value = (await this.route(request.method ?? '', path, JSON.parse(text || '{}'))) ?? null;
      if (path === '/session') reply.sessionId = this.session!.id;
      if (request.method === 'DELETE') response.once('finish', this.process.end);
    } catch (cause) {
      const isBadBody = cause instanceof ZodError || cause instanceof SyntaxError;
      const { status, error, message } =
        cause instanceof DriverError
          ? cause
          : new DriverError(isBadBody ? 'invalid argument' : 'unknown error', messageOf(cause));
      response.statusCode = status;
      reply.value = {
        error,
        message,
        stacktrace: `io.appium.uiautomator2.common.exceptions.UiAutomator2Exception: ${message}`,
      };
    }
    if (!this.process.signal.aborted) response.setHeader('Content-Type', 'application/json').end(JSON.stringify(reply));
  }

  private route(method: string, path: string, body: unknown): unknown {
    if (method === 'GET' && path === '/status') {
      const build = { version: this.build.versionName, versionCode: this.build.versionCode };
      return { ready: true, message: 'UiAutomator2 Server is ready to accept commands', build };
    }
    if (method === 'POST' && path === '/session') {
      const { capabilities } = (body ?? {}) as { capabilities?: unknown };
      if (!capabilities)
        throw new DriverError('session not created', "'capabilities' are mandatory for session creation");
      this.session = new Session(this.handset, this.process);
      return { capabilities, sessionId: this.session.id };
    }

    const [, sessionId, rest = ''] = /^\/session\/([^/]+)(.*)$/.exec(path) ?? [];
    const id = /^\/element\/([^/]+)\//.exec(rest)?.[1];
    const name = `${method} ${id ? rest.replace(`/element/${id}`, '/element/:id') : rest}`;
    const route = name === 'DELETE ' ? () => null : SESSION_ROUTES[name];
    if (!sessionId || !route) throw new DriverError('unknown command', 'The requested resource could not be found');
    if (sessionId !== this.session?.id)
      throw new DriverError('invalid session id', `The session identified by ${sessionId} is not known`);
    return route({ handset: this.handset, session: this.session, body, id: id ?? '' });
  }
}
