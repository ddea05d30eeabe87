import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { type DesktopPackage, desktopPackageAt } from '../main/app/desktop-package';

function launcherScript({ launcher, node, cli }: DesktopPackage, platform: string): string {
  const command = (folder: string): string =>
    [node, cli].map((file) => `"${folder}${relative(dirname(launcher), file)}"`).join(' ');
  if (platform === 'win32') return `@${command('%~dp0').replaceAll('/', '\\')} %*\r\n`;
  return `#!/bin/sh\nhere=$(dirname "$(readlink -f "$0")")\nexec ${command('$here/')} "$@"\n`;
}

/** Adds the command line to a packed app: a Node, a copy of the build, and the `tapscope` script that runs them. */
export function addCommandLine(projectDir: string, resourcesDir: string, platform: string): void {
  const files = desktopPackageAt(resourcesDir, platform);
  for (const name of ['out', 'resources']) {
    cpSync(join(projectDir, name), join(files.cliRoot, name), { recursive: true });
  }
  cpSync(join(projectDir, 'node_modules/node/bin', basename(files.node)), files.node);
  mkdirSync(dirname(files.launcher), { recursive: true });
  writeFileSync(files.launcher, launcherScript(files, platform), { mode: 0o755 });
}
