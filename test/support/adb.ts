import delay from 'delay';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { connect, createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Adb } from '@devicefarmer/adbkit';
import which from 'which';
import { available } from './available';

const ADB = which.sync('adb', { nothrow: true }) ?? '';

export const hasAdb = available('adb', ADB);

export interface AdbResult {
  stdout: Buffer;
  stderr: string;
  status: number;
}

/** Keeps adb from the user's keys and settings, and from looking for phones on USB, emulator ports or the network. */
function isolated(home: string): NodeJS.ProcessEnv {
  return {
    PATH: process.env.PATH,
    HOME: home,
    TMPDIR: home,
    ADB_USB: '0',
    ADB_EMU: '0',
    ADB_MDNS: '0',
    ADB_LOCAL_TRANSPORT_MAX_PORT: '0',
  };
}

/** Runs the real adb as a client of the server on a loopback port. Given a host, adb never starts a server itself. */
export async function runAdb(port: number, ...args: string[]): Promise<AdbResult> {
  const home = await mkdtemp(join(tmpdir(), 'tapscope-adb-'));
  const options = { env: isolated(home), encoding: 'buffer', maxBuffer: 64 << 20 } as const;
  return new Promise<AdbResult>((resolve) => {
    const child = execFile(ADB, ['-H', '127.0.0.1', '-P', String(port), ...args], options, (_, stdout, stderr) => {
      resolve({ stdout, stderr: stderr.toString(), status: child.exitCode ?? -1 });
    });
    child.stdin?.end();
  }).finally(() => rm(home, { recursive: true, force: true }));
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address() as AddressInfo;
  await new Promise((resolve) => probe.close(resolve));
  return port;
}

async function isListening(port: number): Promise<boolean> {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

export interface RealAdbServer {
  port: number;
  /** Its scratch home, which holds its key. */
  home: string;
  stop(): Promise<void>;
}

/** A real adb server of the test's own, on a free loopback port. */
export async function startAdbServer(): Promise<RealAdbServer> {
  const home = await mkdtemp(join(tmpdir(), 'tapscope-adb-'));
  const port = await freePort();
  const child = spawn(ADB, ['-L', `tcp:${port}`, 'server', 'nodaemon'], { env: isolated(home), stdio: 'ignore' });
  const exited = once(child, 'exit');
  const stop = async () => {
    child.kill('SIGKILL');
    await exited;
    await rm(home, { recursive: true, force: true });
  };
  while (!(await isListening(port))) {
    if (child.exitCode !== null || child.signalCode !== null) {
      await stop();
      throw new Error(`The adb server did not start on port ${port}.`);
    }
    await delay(20);
  }
  // It answers only once it has made its key.
  await runAdb(port, 'devices');
  return { port, home, stop };
}

export interface BridgedPhone {
  /** The real adb server's port. */
  port: number;
  /** The phone's serial on that server. */
  serial: string;
  stop(): Promise<void>;
}

/** Puts a demo phone behind a real adb server, as `adb connect` does a phone on Wi-Fi. The link has no shell v2. */
export async function behindRealAdb(phone: { port: number; serial: string }): Promise<BridgedPhone> {
  const server = await startAdbServer();
  const key = await Adb.util.parsePublicKey(await readFile(join(server.home, '.android', 'adbkey.pub'), 'utf8'));
  // With `false` for its binary, adbkit cannot start an adb server when the demo phone's is down.
  const client = Adb.createClient({ host: '127.0.0.1', port: phone.port, bin: 'false' });
  const bridge = client.createTcpUsbBridge(phone.serial, { knownPublicKeys: [key] });
  // The bridge reports each service that the phone refuses, and the client has been told already.
  bridge.on('error', () => undefined);
  const bridgePort = await freePort();
  await once(bridge.listen(bridgePort, '127.0.0.1'), 'listening');
  const stop = async () => {
    await server.stop();
    bridge.end().close();
  };

  const serial = `127.0.0.1:${bridgePort}`;
  const reply = (await runAdb(server.port, 'connect', serial)).stdout.toString();
  if (!reply.startsWith('connected')) {
    await stop();
    throw new Error(`adb could not connect to the demo phone: ${reply}`);
  }
  await runAdb(server.port, '-s', serial, 'wait-for-device');
  return { port: server.port, serial, stop };
}
