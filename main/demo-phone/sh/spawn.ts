import { messageOf } from '../../../shared/errors';
import { findCommand } from '../commands';
import type { Handset } from '../handset';
import { aborted } from '../system/listeners';
import type { Invocation, Sink, Streams } from './command';

const KILLED = 137;

/** Runs one command as a process of the phone, and gives its exit status. */
export async function spawn(
  handset: Handset,
  argv: string[],
  env: Record<string, string>,
  streams: Streams,
  parent: AbortSignal,
): Promise<number> {
  const [path = '', ...args] = argv;
  handset.system.history.push(argv);
  const command = findCommand(path, handset.system.faults);
  if (!command) {
    streams.stderr.write(`/system/bin/sh: ${path}: inaccessible or not found\n`);
    return 127;
  }
  if (parent.aborted) return KILLED;

  const process = handset.system.processes.start(argv, 'shell', parent);
  const whileAlive = (sink: Sink): Sink => ({
    ...sink,
    write: (data) => void (process.signal.aborted || sink.write(data)),
  });
  const stdout = whileAlive(streams.stdout);
  const stderr = whileAlive(streams.stderr);
  const invocation: Invocation = {
    ...streams,
    stdout,
    stderr,
    handset,
    process,
    args,
    env,
    print: (...lines) => stdout.write(lines.map((line) => `${line}\n`).join('')),
    fail: (message, status = 1) => {
      stderr.write(`${message}\n`);
      return status;
    },
  };
  const run = async (): Promise<number> => {
    try {
      return (await command(invocation)) ?? 0;
    } catch (error) {
      return invocation.fail(`${path}: ${messageOf(error)}`);
    }
  };

  const status = await Promise.race([run(), aborted(process.signal)]);
  const killed = process.signal.aborted;
  process.end();
  if (killed && !parent.aborted) streams.stderr.write('Killed \n');
  return killed ? KILLED : (status ?? 0);
}
