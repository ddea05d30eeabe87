import type { LogFilter } from '../../../shared/device/facts';
import { TapscopeError } from '../../../shared/errors';
import type { Link } from '../adb/link';
import { parseLogLine, processIn } from '../log/log-line';
import { isPackageName } from './apps';

const LEVELS = 'VDIWEF';
const DEFAULT_LIMIT = 200;
/** logcat counts lines before it filters them, so it is asked for many and they are filtered here. */
const LINES_SEARCHED = 5000;

/** `livePids` are the app's processes now. Those that died, often the ones that matter, are found in the log itself. */
export function filterLog(log: string, filter: LogFilter, livePids: string[]): string[] {
  const { packageName, minLevel = 'V', text = '', limit = DEFAULT_LIMIT } = filter;
  const all = log.split('\n').flatMap((line) => parseLogLine(line) ?? []);
  const pids = new Set(livePids);
  for (const process of all.map(processIn)) if (process && process.packageName === packageName) pids.add(process.pid);
  const lines = all.filter(({ whole, pid, level }) => {
    if (LEVELS.indexOf(level) < LEVELS.indexOf(minLevel)) return false;
    if (packageName && !pids.has(pid) && !whole.includes(packageName)) return false;
    return whole.toLowerCase().includes(text.toLowerCase());
  });
  return lines.slice(Math.max(0, lines.length - limit)).map(({ whole }) => whole);
}

export async function readPids(link: Link, packageName: string, signal?: AbortSignal): Promise<string[]> {
  return (await link.text(['pidof', packageName], { signal })).match(/\b\d+\b/g) ?? [];
}

export async function readLog(link: Link, filter: LogFilter, signal?: AbortSignal): Promise<string[]> {
  const { packageName } = filter;
  if (packageName && !isPackageName(packageName)) {
    throw new TapscopeError('bad-input', `"${packageName}" is not a package name. Give one such as com.example.shop.`);
  }
  const [log, pids] = await Promise.all([
    link.text(['logcat', '-d', '-v', 'threadtime', '-t', LINES_SEARCHED], { signal }),
    packageName ? readPids(link, packageName, signal) : [],
  ]);
  return filterLog(log, filter, pids);
}
