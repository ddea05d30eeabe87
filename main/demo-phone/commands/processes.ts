import delay from 'delay';
import { hasFlag, operandsOf, optionOf, type Command, type Invocation } from '../sh/command';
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
  NAME: ({ argv }) => argv[0]!,
  ARGS: ({ argv }) => argv.join(' '),
};

function everyProcess({ handset }: Invocation): Listed[] {
  return [...RESIDENT, ...handset.system.processes.list()];
}

export const PROCESS_COMMANDS: Record<string, Command> = {
  true: () => 0,
  false: () => 1,
  date: ({ args, print }) => print(args[0] === '+%s' ? String(Math.floor(Date.now() / 1000)) : new Date().toString()),
  sleep: ({ args, process }) => delay(Number(args[0]) * 1000, { signal: process.signal }),
  ps(invocation) {
    const { args, print, fail } = invocation;
    const names = (optionOf(args, '-o') ?? 'USER,PID,NAME').toUpperCase().split(',');
    const unknown = names.find((name) => !Object.hasOwn(COLUMNS, name));
    if (unknown) return fail(`ps: bad -o '${unknown}'`);
    const all = hasFlag(args, 'A') || hasFlag(args, 'e');
    const listed = everyProcess(invocation).filter(({ user }) => all || user === 'shell');
    const line = (cells: (string | number)[]): string =>
      cells
        .map((cell, at) => (names[at] === 'PID' ? `${cell}`.padStart(5) : `${cell}`.padEnd(8)))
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
  pgrep({ handset, args, process, print }) {
    const pattern = new RegExp(operandsOf(args)[0] ?? '$^');
    const nameOf = ({ argv }: Process): string => (hasFlag(args, 'f') ? argv.join(' ') : argv[0]!);
    const found = handset.system.processes.list().filter((each) => each !== process && pattern.test(nameOf(each)));
    print(...found.map(({ pid }) => String(pid)));
    return Number(found.length === 0);
  },
};
