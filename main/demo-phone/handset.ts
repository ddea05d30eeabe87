import { installApps, type Apps } from './apps';
import type { ShopVersion } from './apps/shop/version-2';
import { KEYBOARD_PACKAGE } from './screen/keyboard';
import { AppScreen } from './screen/app-screen';
import type { RecordedScreen } from './screen/recorded-folder';
import { RecordedScreens } from './screen/recorded-screens';
import type { Screen } from './screen/screen';
import { SYSTEM_UI } from './screen/system-ui';
import { Tasks } from './screen/tasks';
import { Input, type InputRecord } from './system/input';
import type { InstalledPackage } from './system/packages';
import type { System } from './system/system';

/** The whole phone, as adb's services see it. */
export interface Handset {
  system: System;
  tasks: Tasks;
  apps: Apps;
  screen: Screen;
  input: Input;
  packages: Map<string, InstalledPackage>;
}

export function assembleHandset(
  system: System,
  recorded: RecordedScreen[] | undefined,
  onInput: (input: InputRecord) => void,
  shopVersion: ShopVersion = 1,
): Handset {
  const tasks = new Tasks(system);
  const apps = installApps(tasks, shopVersion);
  const screen = recorded ? new RecordedScreens(recorded, system.display) : new AppScreen(tasks);
  const platform = ['android', 'com.android.shell', SYSTEM_UI, KEYBOARD_PACKAGE].map((packageName) => ({
    packageName,
    system: true,
  }));
  const packages = new Map<string, InstalledPackage>();
  for (const { packageName: name, system } of [...platform, ...tasks.apps]) {
    packages.set(name, { name, system, versionName: system ? '14' : '1.0', versionCode: system ? 34 : 1 });
  }
  for (const { packageName, permissions = [] } of tasks.apps)
    packages.get(packageName)!.permissions = new Map(permissions.map((permission) => [permission, false]));
  const input = new Input(system, screen, onInput);
  return { system, tasks, apps, screen, input, packages };
}
