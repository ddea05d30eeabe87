import type { ActionResult } from '../../../shared/device/actions';
import { TapscopeError } from '../../../shared/errors';
import { pollUntil } from '../../waiting';
import { tellingLine } from '../adb/failures';
import type { Words } from '../adb/link';
import { appNamed, LAUNCHER_INTENT, packageOf, parseComponents, readLaunchers } from '../facts/apps';
import { readFocus } from '../facts/display';
import type { Acting } from './acting';

/** NEW_TASK and RESET_TASK_IF_NEEDED, as a launcher sets them, so that a running app resumes where it was left. */
const LAUNCHER_FLAGS = '0x10200000';

/** Vendors have choosers of their own, under other packages. */
export function isChooser(component: string): boolean {
  return /^(android|com\.android\.intentresolver)\/|\.internal\.app\b.*(Resolver|Chooser)Activity$/.test(component);
}

/** `am start` exits 0 on an error up to Android 10 at least, and its "Warning: Activity not started" is a success. */
export function startFailure(output: string): string | undefined {
  return /^(?:Error: |[\w.]*Exception: |Security exception: ).*/m.exec(output)?.[0] ?? /^Error.*/m.exec(output)?.[0];
}

export async function launchApp(acting: Acting, app: string): Promise<ActionResult> {
  const { link, signal, apps } = acting;
  const launchers = await readLaunchers(link, signal);
  // Names are slow to come by, and a package needs none.
  const component =
    launchers.get(app.trim()) ?? launchers.get(appNamed(await apps.read(link, signal), app).packageName);
  if (!component) throw new TapscopeError('not-found', `"${app}" has no icon to launch. List the apps, and pick one.`);
  return start(acting, [...LAUNCHER_INTENT, '-f', LAUNCHER_FLAGS], component);
}

export async function openLink(acting: Acting, url: string): Promise<ActionResult> {
  if (!/^[a-z][a-z\d+.-]*:./i.test(url)) {
    throw new TapscopeError('bad-input', `"${url}" is not a link. Begin it with its scheme, such as https://.`);
  }
  const intent = ['-a', 'android.intent.action.VIEW', '-d', url];
  const resolve = ['cmd', 'package', 'resolve-activity', '--brief', ...intent];
  const [component] = parseComponents(await acting.link.text(resolve, { signal: acting.signal }));
  if (!component) {
    throw new TapscopeError(
      'not-found',
      `No app on the phone opens ${url}. Check the link, or launch the app instead.`,
    );
  }
  if (isChooser(component)) {
    throw new TapscopeError(
      'ambiguous',
      `Several apps open ${url} and none is the default, so it was not opened. Use the app's own scheme, or launch it.`,
    );
  }
  return start(acting, intent, component);
}

async function start({ link, signal, onSend }: Acting, intent: Words, component: string): Promise<ActionResult> {
  const wanted = packageOf(component);
  const before = await readFocus(link, signal);
  const options = { signal, onSend, limitMs: 2 * link.limits.commandMs };
  const { output, status } = await link.run(['am', 'start', '-W', ...intent, '-n', component], options);
  const failure = startFailure(output.toString()) ?? (status === 0 ? undefined : output.toString());
  if (failure !== undefined) {
    throw new TapscopeError(
      'launch-failed',
      `${wanted} did not start (${tellingLine(failure)}). Try its icon instead.`,
    );
  }

  const timing = { forMs: link.limits.focusMs, everyMs: link.limits.pollMs };
  const now = await pollUntil(
    () => readFocus(link, signal),
    (focus) => focus.packageName === wanted,
    timing,
    signal,
  );
  if (now.packageName === wanted) return { note: `${wanted} is in front.` };
  // A permission prompt or a sign-in page belongs to another package.
  if (now.packageName && now.packageName !== before.packageName) {
    return { note: `${wanted} was started, but ${now.packageName} is in front.` };
  }
  throw new TapscopeError(
    'launch-failed',
    `${wanted} was started but did not come to the front. Unlock the phone, or look in logcat for a crash.`,
  );
}
