// What a test does to an app before it begins: clearing its data, and granting it permissions.
import { type ActionResult, permissionNamed } from '../../../shared/device/actions';
import { TapscopeError } from '../../../shared/errors';
import { errorLine } from '../adb/failures';
import { type Destination, packageOf } from '../facts/apps';
import { userOption } from '../facts/profiles';
import type { ActionContext } from './action-context';
import { startFailure } from './launching';

const VENDOR_ADVICE =
  'Some phones let adb do this only with "USB debugging (Security settings)" or "Disable permission monitoring" switched on in Developer options.';

/** It also stops the app, and takes back the permissions that it was granted. */
export async function clearData({ link, signal, onSend }: ActionContext, app: Destination): Promise<void> {
  const name = packageOf(app.component);
  const options = { signal, onSend, limitMs: 2 * link.limits.commandMs };
  const said = (await link.run(['pm', 'clear', ...userOption(app.workProfile), name], options)).output.toString();
  if (/^Success/m.test(said)) return;
  const why = errorLine(startFailure(said) ?? said);
  throw new TapscopeError('refused', `The data of ${name} was not cleared (${why}). ${VENDOR_ADVICE}`);
}

/** Recent Android says nothing, and exits 0, for a permission that the app does not ask for. So each is read back. */
export async function grant(context: ActionContext, app: Destination, permissions: string[]): Promise<ActionResult> {
  const { link, signal, onSend } = context;
  const name = packageOf(app.component);
  const wanted = permissions.map(permissionNamed);
  const refusals = new Map<string, string | undefined>();
  for (const permission of wanted) {
    const command = ['pm', 'grant', ...userOption(app.workProfile), name, permission];
    refusals.set(permission, startFailure((await link.run(command, { signal, onSend })).output.toString()));
  }
  const states = permissionsIn(await link.text(['dumpsys', 'package', name], { signal }), app.workProfile);
  const missing = wanted.find((permission) => !states.get(permission));
  if (!missing) return { note: `${name} has ${wanted.join(', ')}.` };
  const refusal = refusals.get(missing);
  const open = [...states].flatMap(([permission, isGranted]) => (isGranted ? [] : [permission]));
  const advice = states.has(missing)
    ? VENDOR_ADVICE
    : `It does not ask for that on this phone. ${open.length > 0 ? `It asks for ${open.join(', ')}.` : ''}`;
  const why = refusal ? ` (${errorLine(refusal)})` : '';
  throw new TapscopeError('refused', `${name} was not granted ${missing}${why}. ${advice}`.trim());
}

/** Whether each permission in `dumpsys package` is granted. Those under "User 10:" are that profile's alone. */
export function permissionsIn(dump: string, user = 0): Map<string, boolean> {
  const states = new Map<string, boolean>();
  let section: number | undefined;
  for (const line of dump.split('\n')) {
    const [, number] = /^\s*User (\d+):/.exec(line) ?? [];
    if (number) section = Number(number);
    const [, name, isGranted] = /^\s*([\w.]+): granted=(true|false)/.exec(line) ?? [];
    if (name && (section ?? user) === user) states.set(name, states.get(name) === true || isGranted === 'true');
  }
  return states;
}
