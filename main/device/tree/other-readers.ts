import { TapscopeError } from '../../../shared/errors';
import type { Link } from '../adb/link';

/** A process that may hold Android's one UiAutomation connection. */
interface OtherReader {
  tool: string;
  /** The command that stops it. */
  stop: string[];
}

const APPS = [
  { tool: 'Appium', packageName: 'io.appium.uiautomator2.server' },
  { tool: 'Maestro', packageName: 'dev.mobile.maestro' },
  { tool: 'openatx uiautomator2', packageName: 'com.github.uiautomator' },
];

/** From `ps -A -o PID,ARGS`. */
export function parseOtherReaders(processes: string): OtherReader[] {
  return [...processes.matchAll(/^\s*(\d+)\s+(.*?)\s*$/gm)].flatMap(([, pid = '', command = '']): OtherReader[] => {
    const app = APPS.find(({ packageName }) => command === packageName);
    if (app) return [{ tool: app.tool, stop: ['am', 'force-stop', app.packageName] }];
    const isJar = /^app_process\S* .*com\.wetest\.uia2\.Main/.test(command);
    return isJar ? [{ tool: 'openatx uiautomator2', stop: ['kill', pid] }] : [];
  });
}

export async function findOtherReaders(link: Link, signal?: AbortSignal): Promise<OtherReader[]> {
  return parseOtherReaders(await link.text(['ps', '-A', '-o', 'PID,ARGS'], { signal }));
}

export function readerBusy(otherReaders: OtherReader[]): TapscopeError {
  const tools = [...new Set(otherReaders.map(({ tool }) => tool))].join(' or ');
  return new TapscopeError(
    'reader-held',
    `${tools || 'Another tool (Appium, Maestro or a running UI test)'} is reading this phone, and Android allows ` +
      'one reader at a time. End its session, then try again.',
  );
}

export async function evictOtherReaders(link: Link, signal?: AbortSignal): Promise<void> {
  const otherReaders = await findOtherReaders(link, signal);
  if (otherReaders.length === 0) {
    throw new TapscopeError(
      'not-found',
      'No reader that Tapscope can stop is running. If reading still fails, quit the other tool or restart the phone.',
    );
  }
  for (const { stop } of otherReaders) await link.run(stop, { signal });
}
