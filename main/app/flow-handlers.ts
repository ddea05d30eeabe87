import { mkdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, parse, resolve } from 'node:path';
import type { MethodName } from '../../shared/api';
import { messageOf, TapscopeError } from '../../shared/errors';
import { ENV_PREFIX } from '../../shared/flow/scope';
import type { Emit, Handlers } from '../../shared/rpc/server';
import type { App } from './app';
import type { FlowFolder } from './flow-folder';

type FlowHandlers = Pick<Handlers, Extract<MethodName, `flows.${string}`>>;

/** A folder as people type or paste it: with `~`, or in the quotes of Windows' "Copy as path". */
function folderAt(typed: string, isToBeMade: boolean): string {
  const folder = resolve(typed.replace(/^(["'])(.*)\1$/, '$2').replace(/^~(?=$|[\\/])/, () => homedir()));
  let isFolder: boolean | undefined;
  try {
    if (isToBeMade) mkdirSync(folder, { recursive: true });
    isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  } catch (error) {
    throw new TapscopeError('storage', `${folder} cannot be used (${messageOf(error)}). Choose another folder.`);
  }
  if (isFolder === undefined) throw new TapscopeError('not-found', `There is no folder ${folder}.`);
  if (!isFolder) throw new TapscopeError('bad-input', `${folder} is a file. Choose the folder that it is in.`);
  return folder;
}

/** The `flows.*` methods of one connection, which has one folder open at most. */
export function flowHandlers(app: App, emit: Emit): { handlers: FlowHandlers; close(): void } {
  let open: FlowFolder | undefined;
  let isClosed = false;
  const opened = (): FlowFolder => {
    if (open) return open;
    throw new TapscopeError('usage', 'Choose a folder for your flows first.');
  };

  const handlers: FlowHandlers = {
    'flows.suggestFolder': () => {
      // An app that is started from a desktop has the disk's root for its folder.
      const here = process.cwd();
      return join(here === parse(here).root ? homedir() : here, 'flows');
    },
    'flows.open': async ({ folder: typed, create = false }) => {
      // It brings the YAML parser, which most commands do without.
      const { FlowFolder } = await import('./flow-folder');
      if (isClosed) throw new TapscopeError('closed', 'The window has closed.');
      const folder = folderAt(typed, create);
      const next = open?.folder === folder ? open : new FlowFolder(folder, (listing) => emit('flows', listing));
      const listing = next.list();
      if (listing.failure && next !== open) throw new TapscopeError('storage', listing.failure);
      if (next !== open) open?.close();
      open = next;
      return listing;
    },
    'flows.read': ({ path }) => ({ text: opened().read(path) }),
    'flows.write': ({ path, base, text }) => opened().write(path, base, text),
    'flows.environment': () =>
      Object.fromEntries(Object.entries(app.env).filter(([name]) => name.startsWith(ENV_PREFIX))),
  };
  return {
    handlers,
    close() {
      isClosed = true;
      open?.close();
    },
  };
}
