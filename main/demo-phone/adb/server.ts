import type { Server, Socket } from 'node:net';
import { messageOf, TapscopeError } from '../../../shared/errors';
import type { Handset } from '../handset';
import { Forwards } from './forwards';
import { parseHostRequest, switchTarget } from './host-request';
import { serveHost } from './host-services';
import { listenOnLoopback } from './listen';
import { serveShell } from './shell-service';
import { serveSync } from './sync-service';
import { Transports, type Transport } from './transports';
import { framed, readRequest, Refusal, StreamEnded, uint32s } from './wire';
import { Wireless, WIRELESS } from './wireless';

/** An adb server with one phone, which it may list more than once, and any others that are plugged in beside it. */
export class AdbServer {
  readonly transports = new Transports();
  readonly forwards = new Forwards(this.transports, (socket, transport, remote) => {
    this.track(socket, remote);
    this.attach(socket, transport);
    // A forwarded port accepts whether or not anything listens on the phone, and then closes.
    const accept = this.handsetOf(transport).system.ports.find(remote);
    if (accept) accept(socket);
    else socket.end().resume();
  });
  readonly wireless: Wireless;
  /** Every open connection, with the service that it last asked for. */
  readonly connections = new Map<Socket, string>();
  readonly others: Handset[] = [];
  private listener: Server | undefined;

  constructor(
    readonly handset: Handset,
    public port: number,
  ) {
    this.wireless = new Wireless(this.transports, handset.system.serial);
  }

  async start(): Promise<void> {
    if (this.listener) return;
    try {
      const { server, port } = await listenOnLoopback(this.port, (socket) => void this.serve(socket));
      this.listener = server;
      this.port = port;
    } catch (cause) {
      const message = `The demo phone cannot listen on port ${this.port} (${messageOf(cause)}). Choose another port.`;
      throw new TapscopeError('port-unavailable', message, { cause });
    }
  }

  async stop(): Promise<void> {
    const { listener } = this;
    this.listener = undefined;
    this.forwards.removeAll();
    this.transports.set(WIRELESS.connectAddress, undefined);
    const closing = [...this.connections.keys()].map(
      (socket) => new Promise((done) => socket.destroy().once('close', done)),
    );
    await Promise.all([...closing, listener && new Promise((done) => listener.close(done))]);
  }

  private async serve(socket: Socket): Promise<void> {
    this.track(socket, '');
    let transport: Transport | undefined;
    try {
      for (;;) {
        const request = await readRequest(socket);
        this.connections.set(socket, request);
        const host = parseHostRequest(request);
        if (!host) {
          if (!transport) throw new Refusal('device offline (no transport)');
          return await this.servePhone(this.handsetOf(transport), socket, request);
        }
        const target = switchTarget(host);
        if (!target) {
          await serveHost(this, socket, transport ? { ...host, selector: { id: transport.id } } : host);
          return void socket.resume();
        }
        transport = this.transports.acquire(target);
        this.attach(socket, transport);
        socket.write('OKAY');
        if (host.service.startsWith('tport:')) socket.write(uint32s(transport.id, 0));
      }
    } catch (error) {
      if (error instanceof StreamEnded) socket.end().resume();
      else socket.end(`FAIL${framed(messageOf(error))}`).resume();
    }
  }

  private handsetOf({ serial }: Transport): Handset {
    return this.others.find(({ system }) => system.serial === serial) ?? this.handset;
  }

  private async servePhone(handset: Handset, socket: Socket, request: string): Promise<void> {
    const { system } = handset;
    if (request === 'sync:') return serveSync(system.files, socket);
    if (/^(shell[,:]|exec:)/.test(request)) return serveShell(handset, socket, request);
    const accept = system.ports.find(request);
    if (!accept) throw new Refusal('closed');
    socket.write('OKAY');
    accept(socket);
  }

  private track(socket: Socket, service: string): void {
    this.connections.set(socket, service);
    socket.once('close', () => this.connections.delete(socket));
  }

  private attach(socket: Socket, transport: Transport): void {
    transport.sockets.add(socket);
    socket.once('close', () => transport.sockets.delete(socket));
  }
}
