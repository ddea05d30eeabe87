import type { ActionResult } from '../../../shared/device/actions';
import { TapscopeError } from '../../../shared/errors';
import { pollUntil } from '../../waiting';
import { errorLine } from '../adb/failures';
import type { Link, Words } from '../adb/link';
import { appNamed, LAUNCHER_INTENT, packageOf, parseComponents, readLaunchers, type Destination } from '../facts/apps';
import { readFocus } from '../facts/display';
import { readWorkProfiles, userOption } from '../facts/profiles';
import type { ActionContext } from './action-context';

/** NEW_TASK and RESET_TASK_IF_NEEDED, as a launcher sets them, so that a running app resumes where it was left. */
const LAUNCHER_FLAGS = '0x10200000';
/** From Android 12, a verified app link resolves to its app only with both of these, and otherwise to the chooser. */
const WEB_CATEGORIES = ['-c', 'android.intent.category.BROWSABLE', '-c', 'android.intent.category.DEFAULT'];
/** "Gmail (work)" asks for the work profile's copy of an app that is in both profiles. */
const WORK_COPY = /\(work\)\s*$/i;
/** Android 7's `am start` refuses `--display`. */
export const DISPLAY_OPTION_SDK = 26;

/** Vendors have choosers of their own, under other packages. */
export function isChooser(component: string): boolean {
  return /^(android|com\.android\.intentresolver)\/|\.internal\.app\b.*(Resolver|Chooser)Activity$/.test(component);
}

/** `am start` exits 0 on an error up to Android 10 at least, and its "Warning: Activity not started" is a success. */
export function startFailure(output: string): string | undefined {
  return /^(?:Error: |[\w.]*Exception: |Security exception: ).*/m.exec(output)?.[0] ?? /^Error.*/m.exec(output)?.[0];
}

export function withoutWorkCopy(app: string): string {
  return app.replace(WORK_COPY, '').trim();
}

export async function launchApp(context: ActionContext, icon: Destination): Promise<ActionResult> {
  return start(context, [...LAUNCHER_INTENT, '-f', LAUNCHER_FLAGS], icon);
}

/** The activity behind the icon of an app that is given by its package or its name. */
export async function findIcon({ link, signal, apps }: ActionContext, app: string): Promise<Destination> {
  const name = withoutWorkCopy(app);
  const wantsWorkCopy = WORK_COPY.test(app);
  const launchers = await readLaunchers(link, signal);
  const iconsOf = (packageName: string): Destination[] =>
    launchers.filter(({ component }) => packageOf(component) === packageName);
  // Names are slow to come by, and a package needs none.
  const packageName = iconsOf(name).length > 0 ? name : appNamed(await apps.read(link, signal), name).packageName;
  const icon = iconsOf(packageName).find(({ workProfile }) => !wantsWorkCopy || workProfile !== undefined);
  if (icon) return icon;
  throw new TapscopeError(
    'not-found',
    wantsWorkCopy
      ? `"${name}" is in no work profile that adb can reach. Switch work apps on, or leave out "(work)".`
      : `"${name}" has no icon to launch. List the apps, and pick one.`,
  );
}

interface Asking {
  link: Link;
  signal?: AbortSignal;
}

/** What opens an intent in the personal profile, or else in a work profile. */
async function resolve({ link, signal }: Asking, intent: Words): Promise<Destination | undefined> {
  const resolveIn = async (workProfile?: number): Promise<Destination | undefined> => {
    const command = ['cmd', 'package', 'resolve-activity', '--brief', ...userOption(workProfile), ...intent];
    const [component] = parseComponents(await link.text(command, { signal }));
    return component ? { component, workProfile } : undefined;
  };
  const personal = await resolveIn();
  return personal ?? (await Promise.all((await readWorkProfiles(link, signal)).map(resolveIn))).find(Boolean);
}

export async function openLink(context: ActionContext, url: string): Promise<ActionResult> {
  const { intent, destination } = await resolveLink(context, url);
  return start(context, intent, destination);
}

/** A link's intent, and the one activity that opens it. */
export async function resolveLink(context: Asking, url: string): Promise<{ intent: Words; destination: Destination }> {
  if (!/^[a-z][a-z\d+.-]*:./i.test(url)) {
    throw new TapscopeError('bad-input', `"${url}" is not a link. Begin it with its scheme, such as https://.`);
  }
  const intent = ['-a', 'android.intent.action.VIEW', '-d', url, ...(/^https?:/i.test(url) ? WEB_CATEGORIES : [])];
  const destination = await resolve(context, intent);
  if (!destination) {
    throw new TapscopeError(
      'not-found',
      `No app on the phone opens ${url}. Check the link, or launch the app instead.`,
    );
  }
  if (isChooser(destination.component)) {
    throw new TapscopeError(
      'ambiguous',
      `Several apps open ${url} and none is the default, so it was not opened. Use the app's own scheme, or launch it.`,
    );
  }
  return { intent, destination };
}

async function start(
  context: ActionContext,
  intent: Words,
  { component, workProfile }: Destination,
): Promise<ActionResult> {
  const { link, sdk, signal, onSend } = context;
  const wanted = packageOf(component);
  const before = await readFocus(link, signal);
  const options = { signal, onSend, limitMs: 2 * link.limits.commandMs };
  // Left to itself, `am` picks the focused display or the app's last one, while taps go to the main one.
  const where = [...userOption(workProfile), ...(sdk >= DISPLAY_OPTION_SDK ? ['--display', 0] : [])];
  const { output, status } = await link.run(['am', 'start', '-W', ...where, ...intent, '-n', component], options);
  const failure = startFailure(output.toString()) ?? (status === 0 ? undefined : output.toString());
  if (failure !== undefined) {
    throw new TapscopeError('launch-failed', `${wanted} did not start (${errorLine(failure)}). Try its icon instead.`);
  }

  const timing = { forMs: link.limits.focusMs, everyMs: link.limits.pollMs };
  const now = await pollUntil(
    () => readFocus(link, signal),
    (focus) => focus.packageName === wanted,
    timing,
    signal,
  );
  if (now.packageName === wanted) {
    return { note: `${wanted} is in front${workProfile === undefined ? '' : ', in the work profile'}.` };
  }
  if (now.errorDialog) {
    throw new TapscopeError(
      'launch-failed',
      `${wanted} was started, but Android shows "${now.errorDialog}". Answer that dialog, and look in logcat for the cause.`,
    );
  }
  // A permission prompt or a sign-in page belongs to another package.
  if (now.packageName && now.packageName !== before.packageName) {
    return { note: `${wanted} was started, but ${now.packageName} is in front.` };
  }
  throw new TapscopeError(
    'launch-failed',
    `${wanted} was started but did not come to the front. Unlock the phone, or look in logcat for a crash.`,
  );
}
