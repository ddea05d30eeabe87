// `pm clear` and `pm grant`.
import { operandsOf, type Command } from '../sh/command';
import { throwFromService } from './exceptions';

const denied = (permission: string): string =>
  `java.lang.SecurityException: Neither user 2000 nor current process has android.permission.${permission}.`;

export const clear: Command = (invocation) => {
  const { handset, args, print, fail } = invocation;
  const [name = ''] = operandsOf(args, ['--user']);
  const installed = handset.packages.get(name);
  if (handset.system.faults.has('settings-denied'))
    return throwFromService(invocation, 'clear', denied('CLEAR_APP_USER_DATA'));
  if (!installed) return fail('Failed', 1);
  handset.tasks.forceStop(name);
  handset.apps.clearData(name);
  for (const permission of installed.permissions?.keys() ?? []) installed.permissions?.set(permission, false);
  handset.system.display.changed.emit();
  print('Success');
};

/** As on recent Android, a permission that the app does not ask for is passed over in silence. */
export const grant: Command = (invocation) => {
  const { handset, args } = invocation;
  const [name = '', permission = ''] = operandsOf(args, ['--user']);
  const installed = handset.packages.get(name);
  if (handset.system.faults.has('settings-denied'))
    return throwFromService(invocation, 'grant', denied('GRANT_RUNTIME_PERMISSIONS'));
  if (!installed)
    return throwFromService(invocation, 'grant', `java.lang.IllegalArgumentException: Unknown package: ${name}`);
  if (installed.permissions?.has(permission)) installed.permissions.set(permission, true);
};
