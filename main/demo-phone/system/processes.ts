import { setMaxListeners } from 'node:events';

export interface Process {
  pid: number;
  user: string;
  argv: string[];
  /** Aborts when the process ends, for whatever reason. */
  signal: AbortSignal;
  end: () => void;
}

/** The table of the phone's running processes. */
export class Processes {
  private readonly running = new Map<number, Process>();
  private nextPid = 4100;

  /** The process ends with `parent`, if it has one. */
  start(argv: string[], user: string, parent?: AbortSignal): Process {
    const life = new AbortController();
    setMaxListeners(0, life.signal);
    const pid = this.nextPid++;
    const end = (): void => {
      this.running.delete(pid);
      parent?.removeEventListener('abort', end);
      life.abort();
    };
    const process = { pid, user, argv, signal: life.signal, end };
    this.running.set(pid, process);
    if (parent?.aborted) end();
    else parent?.addEventListener('abort', end);
    return process;
  }

  list(): Process[] {
    return [...this.running.values()];
  }

  named(name: string): Process[] {
    return this.list().filter((process) => process.argv[0] === name);
  }
}
