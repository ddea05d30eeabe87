import { hasCode, TapscopeError } from '../../../../shared/errors';
import type { Driver } from './driver';

/** In the order in which they are put back, so that the display turns back before the sensor takes over. */
const NAMES = ['user_rotation', 'accelerometer_rotation'] as const;

/** The phone's rotation settings. One that is not set reads as `null`. */
type RotationSettings = Record<(typeof NAMES)[number], string>;

const denied = (): TapscopeError =>
  new TapscopeError(
    'settings-denied',
    'The phone does not let adb change its settings. In Developer options, switch on "USB debugging (Security ' +
      'settings)" or "Disable permission monitoring", where it has them.',
  );

export async function readRotation(driver: Driver): Promise<RotationSettings> {
  const read = async (name: string): Promise<string> => {
    const value = (await driver.shell(`settings get system ${name}`)).trim();
    if (/^(\d+|null)$/.test(value)) return value;
    throw new TapscopeError('refused', `The phone did not tell its ${name}, so it was not turned.`);
  };
  return { user_rotation: await read('user_rotation'), accelerometer_rotation: await read('accelerometer_rotation') };
}

async function write(driver: Driver, name: string, value: string): Promise<void> {
  await driver
    .shell(value === 'null' ? `settings delete system ${name}` : `settings put system ${name} ${value}`)
    .catch((error: unknown) => Promise.reject(hasCode(error, 'command-failed') ? denied() : (error as Error)));
  if ((await driver.shell(`settings get system ${name}`)).trim() !== value) throw denied();
}

export async function turnTo(driver: Driver, rotation: number): Promise<void> {
  await write(driver, 'accelerometer_rotation', '0');
  await write(driver, 'user_rotation', String(rotation));
}

export async function restoreRotation(driver: Driver, before: RotationSettings): Promise<void> {
  const now = await readRotation(driver);
  for (const name of NAMES) if (now[name] !== before[name]) await write(driver, name, before[name]);
}
