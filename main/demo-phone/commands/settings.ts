import type { Command } from '../sh/command';
import type { Rotation } from '../system/display';
import { propertiesOf } from '../system/properties';
import { throwFromService } from './exceptions';

const STAY_ON: Record<string, number> = { false: 0, ac: 1, usb: 2, wireless: 4, dock: 8, true: 15 };
const DENIED =
  'java.lang.SecurityException: Permission denial: writing to settings requires:android.permission.WRITE_SECURE_SETTINGS';

export const getprop: Command = ({ handset, args: [name, fallback = ''], print }) => {
  const properties = new Map(Object.entries(propertiesOf(handset.system.serial)));
  if (name === undefined) print(...[...properties].map(([key, value]) => `[${key}]: [${value}]`));
  else print(properties.get(name) ?? fallback);
};

export const settings: Command = (invocation) => {
  const { handset, args, print, fail } = invocation;
  const { settings, faults, display } = handset.system;
  const [verb = '', namespace = '', name, value] = args;
  if (!['get', 'put', 'delete'].includes(verb)) return fail(`Invalid command: ${verb}`, 255);
  if (!Object.hasOwn(settings, namespace)) return fail(`Invalid namespace '${namespace}'`, 255);
  const table = settings[namespace as keyof typeof settings];
  if (name === undefined || (verb === 'put' && value === undefined)) return fail('Bad arguments', 255);
  const isSet = Object.hasOwn(table, name);
  if (verb === 'get') return print(isSet ? table[name]! : 'null');
  if (faults.has('settings-denied')) return throwFromService(invocation, verb, DENIED);
  if (verb === 'put') table[name] = value!;
  else {
    delete table[name];
    print(`Deleted ${Number(isSet)} rows`);
  }
  const { accelerometer_rotation: followsSensor, user_rotation: wanted } = settings.system;
  const isAboutRotation = name === 'user_rotation' || name === 'accelerometer_rotation';
  // The phone is held upright.
  const rotation = (followsSensor === '0' ? Number(wanted) & 3 : 0) as Rotation;
  display.update(isAboutRotation ? { rotation } : {});
};

export const svc: Command = ({ handset: { system }, args: [service, verb, value = ''], process, fail }) => {
  if (service === 'power' && verb === 'stayon' && Object.hasOwn(STAY_ON, value)) {
    if (system.faults.has('settings-denied')) return process.end();
    system.settings.global.stay_on_while_plugged_in = String(STAY_ON[value]);
    if (value !== 'false') system.display.wake();
  } else if ((service === 'wifi' || service === 'bluetooth') && (verb === 'enable' || verb === 'disable')) {
    system.settings.global[`${service}_on`] = verb === 'enable' ? '1' : '0';
    system.display.changed.emit();
  } else return fail('usage: svc power stayon [true|false|usb|ac|wireless|dock]', 0);
};

/** Sizes are given as at rotation 0, whichever way the phone is turned. */
export const wm: Command = ({ handset, args: [verb, value], print, fail }) => {
  const { display } = handset.system;
  const { panel, override } = display;
  if (verb === 'dismiss-keyguard') return display.dismissKeyguard();
  if (verb !== 'size' && verb !== 'density') return fail(`Unknown command: ${verb}`, 255);
  if (value !== undefined) return fail(`The demo phone's ${verb} cannot be set.`, 255);
  const [physical, overridden] = [panel, override].map(({ size, densityDpi }) =>
    verb === 'size' ? size && `${size.width}x${size.height}` : densityDpi,
  );
  print(`Physical ${verb}: ${physical}`, ...(overridden ? [`Override ${verb}: ${overridden}`] : []));
};
