import { PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Handset } from '../handset';
import { FileError } from '../system/files';
import { DISCARD, inputOf, readLine, type Sink, type Streams } from './command';
import { openSink } from './open';
import { parseScript } from './parse';
import { spawn } from './spawn';
import { ShellSyntaxError, type Part, type Redirect, type Script, type Statement, type Word } from './syntax';

/** A running `sh` on the phone, with its variables and traps. It does not expand patterns such as `*`. */
export class Shell {
  private status = 0;
  private exited = false;
  private readonly traps = new Map<string, string>();

  constructor(
    private readonly handset: Handset,
    private readonly signal: AbortSignal,
    private readonly variables: Record<string, string> = {},
  ) {}

  get hasExited(): boolean {
    return this.exited || this.signal.aborted;
  }

  async run(source: string, streams: Streams): Promise<number> {
    try {
      return await this.script(parseScript(source), streams);
    } catch (error) {
      if (!(error instanceof ShellSyntaxError)) throw error;
      streams.stderr.write(`/system/bin/sh: ${error.message}\n`);
      return 1;
    }
  }

  /** Ends the shell. A hang-up runs its HUP trap, or else kills it outright; an ordinary end runs its EXIT trap. */
  async close(streams: Streams): Promise<void> {
    const hungUp = this.signal.aborted;
    if (hungUp && !this.traps.has('HUP')) return;
    const shell = this.subshell(this.handset.system.on);
    for (const name of hungUp ? ['HUP', 'EXIT'] : ['EXIT']) await shell.run(this.traps.get(name) ?? '', streams);
  }

  private subshell(signal = this.signal): Shell {
    const shell = new Shell(this.handset, signal, { ...this.variables });
    shell.status = this.status;
    return shell;
  }

  private async script(script: Script, streams: Streams): Promise<number> {
    for (const { pipelines, background } of script) {
      if (background && !this.hasExited) {
        void this.subshell().script([{ pipelines, background: false }], { ...streams, stdin: inputOf() });
        // The job gets as far as its first wait before the shell goes on.
        await nextTurn();
        this.status = 0;
        continue;
      }
      for (const { after, negated, statements } of pipelines) {
        if (this.hasExited) return this.status;
        if (after && (after === '&&') !== (this.status === 0)) continue;
        const status = await this.pipeline(statements, streams);
        this.status = negated ? Number(status === 0) : status;
      }
    }
    return this.status;
  }

  private async pipeline([first, ...rest]: Statement[], streams: Streams): Promise<number> {
    if (rest.length === 0) return this.statement(first!, streams);
    const pipe = new PassThrough();
    const stdout: Sink = { write: (data) => void (pipe.writable && pipe.write(data)) };
    const brokenPipe = this.handset.system.processes.start(['sh'], 'shell', this.signal);
    const writer = this.subshell(brokenPipe.signal)
      .statement(first!, { ...streams, stdout })
      .finally(() => pipe.end());
    const status = await this.subshell().pipeline(rest, { ...streams, stdin: pipe });
    await nextTurn();
    brokenPipe.end();
    await writer;
    return status;
  }

  private async statement(statement: Statement, outer: Streams): Promise<number> {
    const argv = 'words' in statement ? await this.fields(statement.words, outer) : [];
    const streams = await this.redirected(statement.redirects, outer);
    if (!streams) return 1;
    switch (statement.kind) {
      case 'simple':
        return this.simple(statement.assignments, argv, streams);
      case 'group':
        return (statement.subshell ? this.subshell() : this).script(statement.body, streams);
      case 'if': {
        const branch = (await this.script(statement.condition, streams)) === 0 ? statement.then : statement.otherwise;
        return branch.length > 0 ? this.script(branch, streams) : 0;
      }
      case 'for':
        for (const value of argv) {
          this.variables[statement.name] = value;
          await this.script(statement.body, streams);
        }
        return this.status;
      case 'while':
        while (!this.hasExited && (await this.script(statement.condition, streams)) === 0) {
          await this.script(statement.body, streams);
          await nextTurn();
        }
        return this.exited ? this.status : 0;
    }
  }

  private async simple(assignments: [string, Word][], argv: string[], streams: Streams): Promise<number> {
    const [name, ...args] = argv;
    const env = name === undefined ? this.variables : { ...this.variables };
    for (const [variable, word] of assignments) env[variable] = await this.joined(word, streams);
    switch (name) {
      case undefined:
        return assignments.some(([, word]) => word.some((part) => part.kind === 'output')) ? this.status : 0;
      case 'exit':
        this.exited = true;
        return args[0] === undefined ? this.status : Number(args[0]) & 0xff;
      case 'export':
        for (const [, variable, value] of args.map((arg) => /^(\w+)=([^]*)$/.exec(arg) ?? [])) {
          if (variable) this.variables[variable] = value!;
        }
        return 0;
      case 'trap':
        for (const signal of args.slice(1)) this.traps.set(signal, args[0]!);
        return 0;
      case 'read': {
        const line = await readLine(streams.stdin);
        this.variables[args.at(-1) ?? 'REPLY'] = line?.trim() ?? '';
        return Number(line === undefined);
      }
      case 'sh':
        if (args[0] === '-c') return new Shell(this.handset, this.signal, env).run(args[1] ?? '', streams);
        streams.stderr.write('sh: the demo phone runs only sh -c COMMAND\n');
        return 2;
      case 'exec':
        this.exited = args.length > 0;
        return this.exited ? spawn(this.handset, args, env, streams, this.signal) : 0;
      default:
        return spawn(this.handset, argv, env, streams, this.signal);
    }
  }

  private async redirected(redirects: Redirect[], outer: Streams): Promise<Streams | undefined> {
    const streams = { ...outer };
    const { files } = this.handset.system;
    for (const { fd, operator, target } of redirects) {
      const path = await this.joined(target, outer);
      const stream = fd === 2 ? 'stderr' : 'stdout';
      try {
        if (operator === '<') streams.stdin = path === '/dev/null' ? inputOf() : inputOf(files.read(path));
        else if (operator === '>&') streams[stream] = { 1: streams.stdout, 2: streams.stderr }[path] ?? DISCARD;
        else streams[stream] = openSink(files, streams, path);
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
        outer.stderr.write(`/system/bin/sh: can't ${operator === '<' ? 'open' : 'create'} ${path}: ${error.message}\n`);
        return undefined;
      }
    }
    return streams;
  }

  /** Expands words, and splits at white space what their unquoted expansions give. */
  private async fields(words: Word[], streams: Streams): Promise<string[]> {
    const fields: string[] = [];
    for (const word of words) {
      let field: string | undefined;
      for (const part of word) {
        const value = await this.valueOf(part, streams);
        const splits = part.kind !== 'text' && !part.quoted;
        for (const [at, piece] of (splits ? value.split(/[ \t\n]+/) : [value]).entries()) {
          if (at > 0 && field !== undefined) fields.push(field);
          if (at > 0) field = undefined;
          if (piece || !splits) field = (field ?? '') + piece;
        }
      }
      if (field !== undefined) fields.push(field);
    }
    return fields;
  }

  private async joined(word: Word, streams: Streams): Promise<string> {
    let text = '';
    for (const part of word) text += await this.valueOf(part, streams);
    return text;
  }

  private async valueOf(part: Part, streams: Streams): Promise<string> {
    if (part.kind === 'text') return part.text;
    if (part.kind === 'variable') {
      if (part.name === '?') return String(this.status);
      return (Object.hasOwn(this.variables, part.name) && this.variables[part.name]) || (part.fallback ?? '');
    }
    const chunks: Buffer[] = [];
    const stdout: Sink = { write: (data) => void chunks.push(Buffer.from(data)) };
    this.status = await this.subshell().script(part.script, { ...streams, stdout });
    return Buffer.concat(chunks).toString().replace(/\n+$/, '');
  }
}
