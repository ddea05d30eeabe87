import { join } from 'node:path';
import { bin } from '../../package.json';
import type { McpLaunch } from '../../shared/mcp/setup';
import { PACKAGE_ROOT } from '../app/paths';
import { homeFrom } from '../storage/home';

/** Clients start a server with little of the user's environment, and without these it would not find this app. */
const ADB_VARIABLES = ['ADB_SERVER_SOCKET', 'ANDROID_ADB_SERVER_PORT', 'ANDROID_ADB_SERVER_ADDRESS'];

export function mcpLaunch(ours: NodeJS.ProcessEnv): McpLaunch {
  const env = Object.fromEntries(ADB_VARIABLES.flatMap((name) => (ours[name] ? [[name, ours[name]]] : [])));
  if (ours.TAPSCOPE_HOME || ours.XDG_DATA_HOME) env.TAPSCOPE_HOME = homeFrom(ours);
  if (PACKAGE_ROOT.endsWith('.asar')) return { command: 'tapscope', args: ['mcp'], env, needsInstall: true };
  const node = process.versions.electron ? 'node' : process.execPath;
  return { command: node, args: [join(PACKAGE_ROOT, bin.tapscope), 'mcp'], env };
}
