import { join, sep } from 'node:path';
import { bin } from '../../package.json';
import type { McpLaunch } from '../../shared/mcp/setup';
import { desktopPackageOf } from '../app/desktop-package';
import { PACKAGE_ROOT } from '../app/paths';
import { homeFrom } from '../storage/home';

/** Clients start a server with little of the user's environment, and without these it would not find this app. */
const ADB_VARIABLES = ['ADB_SERVER_SOCKET', 'ANDROID_ADB_SERVER_PORT', 'ANDROID_ADB_SERVER_ADDRESS'];

export function mcpLaunch(ours: NodeJS.ProcessEnv, root = PACKAGE_ROOT): McpLaunch {
  const env = Object.fromEntries(ADB_VARIABLES.flatMap((name) => (ours[name] ? [[name, ours[name]]] : [])));
  if (ours.TAPSCOPE_HOME || ours.XDG_DATA_HOME) env.TAPSCOPE_HOME = homeFrom(ours);
  // An AppImage is mounted at a new path each time. A terminal inside another AppImage has that one's variables.
  if (ours.APPIMAGE && ours.APPDIR && root.startsWith(ours.APPDIR + sep)) {
    return { command: ours.APPIMAGE, args: ['mcp'], env };
  }
  // Not the package's script, since many clients cannot start a .cmd file.
  const packaged = desktopPackageOf(root);
  if (packaged) return { command: packaged.node, args: [packaged.cli, 'mcp'], env };
  const node = process.versions.electron ? 'node' : process.execPath;
  return { command: node, args: [join(root, bin.tapscope), 'mcp'], env };
}
