import { mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { failureOf, TapscopeError } from '../../../shared/errors';
import type { Caller } from '../../mcp/client-run';
import { type McpOptions, Session } from '../../mcp/session';
import { type Answer, contentOf, FailureOnScreen } from '../../mcp/tool';
import { ignore } from '../../waiting';
import { interrupted } from '../interrupt';
import { printable, reviewOnTerminal } from '../terminal-supervisor';
import { keepUnsaved, pickedSerial, pickSerial, ShellScreens, unsavedRecordings } from './shell-state';

export type PhoneOptions = Omit<McpOptions, 'idle'>;

/** A run ends with its command, long before this. */
const IDLE_SECONDS = 3600;

/** Does one call's work in a session that goes on from the earlier commands', and gives the phone back. */
export async function inShellSession<Result>(
  options: PhoneOptions,
  work: (session: Session, caller: Caller) => Promise<Result>,
): Promise<Result> {
  const stop = new AbortController();
  const cancel = (): void =>
    stop.abort(new TapscopeError('cancelled', 'Stopped. Look at the screen before you go on.'));
  void interrupted().then(cancel);
  const caller: Caller = {
    name: 'the shell',
    isShell: true,
    signal: stop.signal,
    tell: (news) => console.error(printable(news)),
    review: (question, signal) => reviewOnTerminal(question, signal, cancel),
  };
  const picked = options.demo || options.serial ? undefined : pickedSerial();
  const screens = new ShellScreens();
  const session = new Session({ ...options, idle: IDLE_SECONDS }, screens);
  session.serial ??= picked;
  const unsaved = unsavedRecordings();
  session.unsaved = [...unsaved];
  try {
    return await session.inTurn(async () => {
      const phone = await session.phone().catch(ignore);
      if (phone) screens.restore(phone);
      const { last } = screens;
      try {
        return await work(session, caller);
      } finally {
        if (session.picked) pickSerial(session.picked);
        else if (phone && screens.last !== last) screens.keep(phone);
      }
    }, stop.signal);
  } finally {
    await session.close('The command has ended.');
    if (String(session.unsaved) !== String(unsaved)) keepUnsaved(session.unsaved);
  }
}

/** A picture is written to a new file, and its path is printed. */
export async function printAnswer(answer: Answer): Promise<void> {
  for (const part of contentOf(answer)) {
    if (part.type === 'text') console.log(printable(part.text));
    if (part.type !== 'image') continue;
    const path = join(await mkdtemp(join(tmpdir(), 'tapscope-')), `screen.${part.mimeType.split('/')[1]}`);
    await writeFile(path, part.data, 'base64');
    console.log(path);
  }
  if (typeof answer === 'object' && 'hasFailed' in answer && answer.hasFailed) process.exitCode = 1;
}

/** The code and the cause go to standard error, and the screen, where there is one, to standard output. */
export function printFailure(error: unknown): void {
  const { code, message } = failureOf(error);
  console.error(printable(`tapscope: ${message} (${code})`));
  if (error instanceof FailureOnScreen) console.log(printable(`Screen now:\n${error.screen}`));
  process.exitCode = code === 'bad-input' || code === 'usage' ? 2 : 1;
}
