import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createPhoneHub } from '../../main/device/hub';
import type { ReaderKind } from '../../shared/device/phones';
import { CLI, type Env } from '../support/cli';
import { ROOT } from '../support/programs';
import { type Benchmark, median, takeTurns } from './measure';
import { envFor, own, startPhone } from './rig/programs';
import { isTreeRead, tapWire } from './rig/wire-tap';

const EXAMPLE = join(ROOT, 'resources/examples/1-checkout');

/** Agrees to the fast reader for the phone behind `port`, as the window's button does. */
async function chooseFastReader(env: Env, port: number) {
  const hub = createPhoneHub({ dataDir: env.TAPSCOPE_HOME! });
  await hub.follow({ name: 'bench', host: '127.0.0.1', port, start: false, scrcpyServer: () => Promise.reject() });
  await hub.choose().fastReader.enable();
  await hub.close();
}

/** The whole `tapscope replay` process on a new phone with real latency, and the tree reads that it made. */
async function timeReplay(reader: ReaderKind) {
  await using scope = new AsyncDisposableStack();
  const tap = await tapWire(scope, await startPhone(scope, '--fault', 'real-latency'));
  const env = envFor(scope, tap.port);
  if (reader === 'fast') await chooseFastReader(env, tap.port);
  const beganMs = Date.now();
  const args = [CLI, 'replay', EXAMPLE, '--approve', 'never'];
  const [status] = await once(own(scope, spawn(process.execPath, args, { env, stdio: 'ignore' })), 'close');
  if (status !== 0) throw new Error(`The replay by the ${reader} reader ended with ${status}.`);
  const readsMs = tap
    .since(beganMs)
    .filter(isTreeRead)
    .map(({ fromMs, toMs }) => toMs - fromMs);
  return { tookMs: Date.now() - beganMs, readsMs };
}

/** The four steps of the first example, against the time of one dump on the wire. */
export const replay: Benchmark = async () => {
  const [byDump, byFast] = await takeTurns(
    3,
    () => timeReplay('dump'),
    () => timeReplay('fast'),
  );
  const dumpMs = median(byDump!.flatMap(({ readsMs }) => readsMs));
  const figure = (what: string, rounds: typeof byDump) => {
    const tookMs = median(rounds!.map((round) => round.tookMs));
    const reads = median(rounds!.map(({ readsMs }) => readsMs.length));
    return { what, value: tookMs / dumpMs, detail: `${tookMs} / ${dumpMs} ms, with ${reads} reads` };
  };
  return [
    { ...figure('four steps by the default reader / one dump', byDump), atMost: 8 },
    figure('four steps by the fast reader / one dump', byFast),
  ];
};
