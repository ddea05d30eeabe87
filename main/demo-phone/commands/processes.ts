import delay from 'delay';
import { hasFlag, operandsOf, optionOf, type Command, type Invocation } from '../sh/command';
import { Shell } from '../sh/shell';
import { SYSTEM_SERVER_PID } from '../system/log';
import type { Process } from '../system/processes';

type Listed = Pick<Process, 'pid' | 'user' | 'argv'>;

const RESIDENT: Listed[] = [
  { pid: 1, user: 'root', argv: ['init', 'second_stage'] },
  { pid: 702, user: 'root', argv: ['zygote64'] },
  { pid: 988, user: 'shell', argv: ['adbd'] },
  { pid: SYSTEM_SERVER_PID, user: 'system', argv: ['system_server'] },
  { pid: 1714, user: 'u0_a90', argv: ['com.android.systemui'] },
];

const COLUMNS: Record<string, (process: Listed) => string | number> = {
  USER: ({ user }) => user,
  PID: ({ pid }) => pid,
  PPID: ({ user }) => (user === 'shell' ? 988 : 702),
  VSZ: () => 14523412,
  RSS: () => 98304,
  WCHAN: () => 0,
  ADDR: () => 0,
  S: () => 'S',
  NAME: ({ argv }) => argv[0]!,
  ARGS: ({ argv }) => argv.join(' '),
};

function everyProcess({ handset }: Invocation): Listed[] {
  return [...RESIDENT, ...handset.system.processes.list()];
}

/** The shell user may signal only its own processes. */
function signalEach(name: string, { fail }: Invocation, targets: Process[]): number {
  let status = Number(targets.length === 0);
  for (const target of targets) {
    if (target.user === 'shell') target.end();
    else status = fail(`${name}: ${target.pid}: Operation not permitted`);
  }
  return status;
}

function matching({ handset, args, process }: Invocation): Process[] {
  const pattern = new RegExp(operandsOf(args)[0] ?? '$^');
  const nameOf = ({ argv }: Process): string => (hasFlag(args, 'f') ? argv.join(' ') : argv[0]!);
  return handset.system.processes.list().filter((each) => each !== process && pattern.test(nameOf(each)));
}

function holds(args: string[], invocation: Invocation): boolean {
  const [first = '', second = '', third = ''] = args;
  if (first === '!') return !holds(args.slice(1), invocation);
  if (args.length < 2) return first !== '';
  if (args.length === 2) {
    const entry = invocation.handset.system.files.stat(second);
    const unary = {
      '-z': !second,
      '-n': second,
      '-e': entry,
      '-f': entry?.data,
      '-s': entry?.data?.length,
      '-d': entry && !entry.data,
    };
    return Boolean(unary[first as keyof typeof unary]);
  }
  const [a, b] = [Number(first), Number(third)];
  return (
    { '=': first === third, '!=': first !== third, '-eq': a === b, '-ne': a !== b, '-lt': a < b, '-gt': a > b }[
      second
    ] ?? false
  );
}

export const PROCESS_COMMANDS: Record<string, Command> = {
  true: () => 0,
  ':': () => 0,
  false: () => 1,
  test: (invocation) => Number(!holds(invocation.args, invocation)),
  '[': (invocation) => Number(!holds(invocation.args.slice(0, -1), invocation)),
  id: ({ print }) => print('uid=2000(shell) gid=2000(shell) groups=2000(shell) context=u:r:shell:s0'),
  whoami: ({ print }) => print('shell'),
  date: ({ args, print }) => print(args[0] === '+%s' ? String(Math.floor(Date.now() / 1000)) : new Date().toString()),
  sleep: ({ args, process }) => delay(Number(args[0]) * 1000, { signal: process.signal }),
  nohup: ({ args, handset, spawn }) => spawn(args, handset.system.on),
  which({ args, handset, print }) {
    const found = operandsOf(args).filter((name) => handset.findCommand(name));
    print(...found.map((name) => `/system/bin/${name}`));
    return Number(found.length === 0);
  },
  async sh(invocation) {
    const { handset, process, env, args } = invocation;
    const source = optionOf(args, '-c') ?? handset.system.files.read(args[0] ?? '').toString();
    const shell = new Shell(handset, process.signal, { ...env });
    const status = await shell.run(source, invocation);
    await shell.close(invocation);
    return status;
  },
  ps(invocation) {
    const { args, print, fail } = invocation;
    const names = (optionOf(args, '-o') ?? 'USER,PID,PPID,VSZ,RSS,WCHAN,ADDR,S,NAME').toUpperCase().split(',');
    const unknown = names.find((name) => !Object.hasOwn(COLUMNS, name));
    if (unknown) return fail(`ps: bad -o '${unknown}'`);
    const all = hasFlag(args, 'A') || hasFlag(args, 'e');
    const listed = everyProcess(invocation).filter(({ user }) => all || user === 'shell');
    const line = (cells: (string | number)[]): string =>
      cells
        .map((cell, at) => (names[at]!.endsWith('PID') ? `${cell}`.padStart(5) : `${cell}`.padEnd(8)))
        .join(' ')
        .trimEnd();
    print(line(names), ...listed.map((process) => line(names.map((name) => COLUMNS[name]!(process)))));
  },
  pidof(invocation) {
    const { args, print } = invocation;
    const pids = everyProcess(invocation)
      .filter(({ argv }) => operandsOf(args).includes(argv[0]!))
      .map(({ pid }) => pid);
    if (pids.length > 0) print((hasFlag(args, 's') ? pids.slice(0, 1) : pids).join(' '));
    return Number(pids.length === 0);
  },
  pgrep(invocation) {
    invocation.print(...matching(invocation).map(({ pid }) => String(pid)));
    return Number(matching(invocation).length === 0);
  },
  pkill: (invocation) => signalEach('pkill', invocation, matching(invocation)),
  kill(invocation) {
    const targets = invocation.handset.system.processes
      .list()
      .filter(({ pid }) => invocation.args.includes(String(pid)));
    return signalEach('kill', invocation, targets);
  },
};
