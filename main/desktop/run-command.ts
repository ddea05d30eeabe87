import { spawnSync } from 'node:child_process';
import type { DesktopPackage } from '../app/desktop-package';

/**
 * Runs the package's command line on this process's terminal, and returns its exit status. An AppImage can start
 * nothing but Electron, so this is its way in. It blocks, since Electron would otherwise go on to look for a display.
 */
export function runCommand({ node, cli }: DesktopPackage, args: string[]): number {
  // Ctrl+C reaches both processes, and the command needs time to put the phone back as it was.
  process.on('SIGINT', () => undefined);
  const { status, error } = spawnSync(node, [cli, ...args], { stdio: 'inherit' });
  if (error) console.error(`tapscope: ${error.message}`);
  return status ?? 1;
}
