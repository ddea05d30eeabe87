import { closeSync, constants, fstatSync, openSync, rmSync, statSync } from 'node:fs';

export type Unlock = () => void;

/**
 * Locks a file, or gives undefined where another holds it. The system keeps the lock and ends it with the process, so
 * neither a crash nor a change of the clock needs any clean-up. Many may hold a `shared` lock at once.
 */
export async function tryLockFile(path: string, kind: 'shared' | 'exclusive'): Promise<Unlock | undefined> {
  const { tryLock } = await import('fs-native-extensions');
  const fd = openSync(path, constants.O_RDWR | constants.O_CREAT | constants.O_NOFOLLOW, 0o600);
  let isOpen = true;
  const close = (): void => {
    if (isOpen) closeSync(fd);
    isOpen = false;
  };
  try {
    // Its last holder may have deleted the file since it was opened here.
    const isLocked = tryLock(fd, { shared: kind === 'shared' });
    if (!isLocked || fstatSync(fd).ino !== statSync(path, { throwIfNoEntry: false })?.ino) return void close();
  } catch (error) {
    close();
    throw error;
  }
  return () => {
    try {
      // On Windows nobody can open a file that is deleted and still open.
      if (isOpen && kind === 'exclusive' && process.platform !== 'win32') rmSync(path, { force: true });
    } catch {
      // A file that stays behind locks nothing.
    }
    close();
  };
}
