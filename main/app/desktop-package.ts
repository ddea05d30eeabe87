import { basename, dirname, join, sep } from 'node:path';

/** The files that start Tapscope in a desktop package. */
export interface DesktopPackage {
  /** Electron, with the window's code in its archive. */
  desktop: string;
  /** The `tapscope` script. */
  launcher: string;
  /** A copy of the app outside the archive, which only Electron can read. */
  cliRoot: string;
  cli: string;
  /** The command line's own Node. The fuses keep Electron from running as one. */
  node: string;
}

const UNPACKED = 'app.asar.unpacked';

/** The layout of the package whose resources folder is `resourcesDir`. */
export function desktopPackageAt(resourcesDir: string, platform: string = process.platform): DesktopPackage {
  // Here Node finds the native modules that electron-builder has unpacked for the window.
  const cliRoot = join(resourcesDir, UNPACKED, 'cli');
  const files = (desktop: string, launcher: string, node: string): DesktopPackage => ({
    desktop: join(resourcesDir, desktop),
    launcher: join(resourcesDir, launcher),
    cliRoot,
    cli: join(cliRoot, 'out/main/cli.cjs'),
    node: join(cliRoot, node),
  });
  // Beside Tapscope.exe, Windows would take the word `tapscope` to mean that.
  if (platform === 'win32') return files('../Tapscope.exe', '../bin/tapscope.cmd', 'node.exe');
  if (platform === 'darwin') return files('../MacOS/Tapscope', 'tapscope', 'node');
  return files('../tapscope-desktop', '../tapscope', 'node');
}

/** The package that holds the app at `root`, as its archive or as its command line. A clone or an npm install has none. */
export function desktopPackageOf(root: string): DesktopPackage | undefined {
  if (basename(root) === 'app.asar') return desktopPackageAt(dirname(root));
  return root.endsWith(sep + join(UNPACKED, 'cli')) ? desktopPackageAt(join(root, '../..')) : undefined;
}
