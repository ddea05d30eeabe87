import type { App } from '../../../shared/device/facts';
import { TapscopeError } from '../../../shared/errors';
import { nearestWord } from '../../../shared/flow/nearest-word';
import { JobQueue } from '../../waiting';
import { errorLine } from '../adb/failures';
import type { Link } from '../adb/link';
import { startScrcpy, type ServerSource } from '../mirror/scrcpy-server';
import { normalizeName } from './normalize-name';
import { readWorkProfiles, userOption } from './profiles';

export const LAUNCHER_INTENT = ['-a', 'android.intent.action.MAIN', '-c', 'android.intent.category.LAUNCHER'];

export function isPackageName(text: string): boolean {
  return /^[A-Za-z]\w*(\.\w+)+$/.test(text);
}

export async function isInstalled(link: Link, packageName: string, signal?: AbortSignal): Promise<boolean> {
  const { output } = await link.run(['pm', 'list', 'packages', packageName], { signal });
  return output.toString().split(/\s+/).includes(`package:${packageName}`);
}

export function packageOf(component: string): string {
  return component.slice(0, component.indexOf('/'));
}

/** The `package/class` lines of `resolve-activity --brief` and `query-activities --brief`. */
export function parseComponents(output: string): string[] {
  return [...output.matchAll(/^\s*([\w.]+\/\S+)\s*$/gm)].map(([, component = '']) => component);
}

function listAppsWithScrcpy(link: Link, source: ServerSource, signal?: AbortSignal): Promise<string> {
  return link.within('Listing the apps', { signal, limitMs: 2 * link.limits.commandMs }, async (scope) => {
    const { process } = await startScrcpy(link, source, { listApps: true }, scope);
    await process.ended;
    return process.output;
  });
}

/** scrcpy's list. A long name pushes the package to the next line. */
export function parseAppNames(output: string): Map<string, string> {
  const lines = output.replace(/\n {20,}/g, '  ').matchAll(/^ [*-] (.*?) {2,}([\w.]+)$/gm);
  return new Map([...lines].map(([, name = '', packageName = '']) => [packageName, name]));
}

export interface Destination {
  component: string;
  /** A user id. Absent for the personal profile. */
  workProfile?: number;
}

/** The activity behind each icon, those of the personal profile first. */
export async function readLaunchers(link: Link, signal?: AbortSignal): Promise<Destination[]> {
  const query = (workProfile?: number): Promise<string> =>
    link.text(['cmd', 'package', 'query-activities', '--brief', ...userOption(workProfile), ...LAUNCHER_INTENT], {
      signal,
    });
  const [output, workProfiles] = await Promise.all([query(), readWorkProfiles(link, signal)]);
  const launchers: Destination[] = parseComponents(output).map((component) => ({ component }));
  if (launchers.length === 0 && !output.includes('No activities found')) {
    throw new TapscopeError(
      'refused',
      `The phone did not list its apps (${errorLine(output)}). Open the app by its icon.`,
    );
  }
  // A profile that is closed to adb, as Samsung's Secure Folder is, answers with an exception and so adds nothing.
  for (const workProfile of workProfiles) {
    launchers.push(...parseComponents(await query(workProfile)).map((component) => ({ component, workProfile })));
  }
  return launchers;
}

/** The list of a phone's launchable apps. Their names are cached, because only scrcpy's server can list them, and slowly. */
export class AppList {
  private readonly names = new Map<string, string | undefined>();
  private readonly jobs = new JobQueue();

  constructor(private readonly scrcpyServer: ServerSource) {}

  /** Calls are queued, so that the names are fetched only once. */
  read(link: Link, signal?: AbortSignal): Promise<App[]> {
    return this.jobs.take(() => this.readNow(link, signal), signal);
  }

  private async readNow(link: Link, signal?: AbortSignal): Promise<App[]> {
    const packages = [...new Set((await readLaunchers(link, signal)).map(({ component }) => packageOf(component)))];
    if (packages.some((packageName) => !this.names.has(packageName))) {
      try {
        const named = parseAppNames(await listAppsWithScrcpy(link, this.scrcpyServer, signal));
        if (named.size > 0) for (const packageName of packages) this.names.set(packageName, named.get(packageName));
      } catch {
        // The packages are still returned, without names.
        signal?.throwIfAborted();
      }
    }
    return packages
      .map((packageName) => ({ packageName, name: this.names.get(packageName) }))
      .sort((a, b) => (a.name ?? a.packageName).localeCompare(b.name ?? b.packageName));
  }
}

/** The one app that `wanted` names. Throws if none or several match. */
export function appNamed(apps: App[], wanted: string): App {
  const name = normalizeName(wanted);
  const squeezed = name.replaceAll(' ', '');
  const tests: ((app: App) => boolean)[] = [
    (app) => normalizeName(app.name ?? '') === name || normalizeName(app.packageName) === name,
    (app) => ` ${normalizeName(app.name ?? '')}`.includes(` ${name}`),
    (app) => normalizeName(app.packageName).endsWith(`.${squeezed}`),
    (app) => normalizeName(app.packageName).split('.').slice(1).includes(squeezed),
  ];
  const [match, ...others] = tests.map((test) => apps.filter(test)).find((found) => found.length > 0) ?? [];
  if (!match || !name) {
    const hint = apps.some((app) => app.name) ? '' : ' Names are unknown without the scrcpy server.';
    const nearest = nearestWord(
      wanted,
      apps.flatMap((app) => [app.name ?? [], app.packageName].flat()),
    );
    const nextMove = nearest ? `Did you mean "${nearest}"?` : 'List the apps, and pick one.';
    throw new TapscopeError('not-found', `No app on the phone is called "${wanted}".${hint} ${nextMove}`);
  }
  if (others.length === 0) return match;
  const choices = [match, ...others].map((app) => (app.name ? `${app.name} (${app.packageName})` : app.packageName));
  throw new TapscopeError('ambiguous', `"${wanted}" could be ${choices.slice(0, 8).join(' or ')}. Give the package.`);
}
