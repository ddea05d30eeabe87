import type { Size } from '../../shared/geometry';
import type { AppStates } from './apps';
import type { Handset } from './handset';
import type { Rotation } from './system/display';
import type { SettingsTables } from './system/system';

/** What is true of the phone, for a test to judge by. */
export interface DemoPhoneState {
  foregroundPackage: string;
  /** The full class name. */
  foregroundActivity: string;
  /** The user that the app in front runs for: 0, or 10 in the work profile. */
  foregroundUser: number;
  apps: AppStates;
  settings: SettingsTables;
  packages: string[];
  files: string[];
  screenOn: boolean;
  locked: boolean;
  keyboardShown: boolean;
  rotation: Rotation;
  /** In the current rotation. */
  size: Size;
  clipboard: string;
  /** By the phone's own clock, as 2031-03-14. */
  today: string;
  /** Every argv that was run, as the phone's shell split it. */
  commands: string[][];
}

export function stateOf({ system, screen, tasks, apps, packages }: Handset): DemoPhoneState {
  const { display } = system;
  return structuredClone({
    foregroundPackage: screen.focus().packageName,
    foregroundActivity: screen.focus().activity,
    foregroundUser: tasks.userInFront,
    apps: apps.states,
    settings: system.settings,
    packages: [...packages.keys()],
    files: system.files.paths(),
    screenOn: display.awake,
    locked: display.keyguard !== 'none',
    keyboardShown: screen.keyboardBounds() !== undefined,
    rotation: display.rotation,
    size: display.size,
    clipboard: system.clipboard,
    today: system.clock.local.toLocaleDateString('sv-SE'),
    commands: system.history,
  });
}
