import type { ActionResult } from '../../../shared/device/actions';
import { TapscopeError } from '../../../shared/errors';
import { errorLine } from '../adb/failures';
import { type Destination, packageOf } from '../facts/apps';
import { userOption } from '../facts/profiles';
import type { ActionContext } from './action-context';
import { startFailure } from './launching';

/** Only an app with an icon can be stopped, which leaves out the system's own services. */
export async function stopApp(context: ActionContext, { component, workProfile }: Destination): Promise<ActionResult> {
  const { link, signal, onSend } = context;
  const stoppedApp = packageOf(component);
  // With no user named, it would stop the app in every profile.
  const user = workProfile === undefined ? ['--user', 'current'] : userOption(workProfile);
  const { output, status } = await link.run(['am', 'force-stop', ...user, stoppedApp], { signal, onSend });
  if (status === 0 && !startFailure(output.toString())) return { note: `${stoppedApp} is stopped.`, stoppedApp };
  throw new TapscopeError(
    'refused',
    `${stoppedApp} was not stopped (${errorLine(output.toString())}). Try another way.`,
  );
}
