import { createHash } from 'node:crypto';
import { hasFlag, operandsOf, type Command, type Invocation } from '../sh/command';
import { FileError } from '../system/files';

/** Does something to each operand, and reports those that fail as toybox does. */
function eachPath(name: string, action: (path: string, invocation: Invocation) => void): Command {
  return (invocation) => {
    let status = 0;
    for (const path of operandsOf(invocation.args)) {
      try {
        action(path, invocation);
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
        status = invocation.fail(`${name}: ${path}: ${error.message}`);
      }
    }
    return status;
  };
}

export const FILE_COMMANDS: Record<string, Command> = {
  cat: eachPath('cat', (path, { handset, stdout }) => stdout.write(handset.system.files.read(path))),
  rm: eachPath('rm', (path, { handset, args }) => {
    const entry = handset.system.files.stat(path);
    if (entry && !entry.data && !hasFlag(args, 'r')) throw new FileError('Is a directory');
    if (entry || !hasFlag(args, 'f')) handset.system.files.remove(path);
  }),
  ls: eachPath('ls', (path, { handset, print }) => {
    const entry = handset.system.files.stat(path);
    if (!entry) throw new FileError('No such file or directory');
    print(...(entry.data ? [path] : handset.system.files.list(path)));
  }),
  touch: eachPath('touch', (path, { handset: { system } }) => {
    system.files.write(path, system.files.stat(path)?.data ?? Buffer.alloc(0));
  }),
  sha256sum: eachPath('sha256sum', (path, { handset, print }) => {
    print(`${createHash('sha256').update(handset.system.files.read(path)).digest('hex')}  ${path}`);
  }),
};
