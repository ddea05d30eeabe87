import type { SettingsChange } from './temporary-settings';

/** A command of System UI's demo mode: frameworks/base/packages/SystemUI/docs/demo_mode.md in Android's source. */
function demoCommand(command: string, extras: Record<string, string> = {}): string[] {
  const words = Object.entries({ command, ...extras }).flatMap((extra) => ['-e', ...extra]);
  return ['am', 'broadcast', '-a', 'com.android.systemui.demo', ...words];
}

/** Gives the status bar a fixed time, a full battery and signal, and no notifications. */
export const CLEAN_STATUS_BAR: SettingsChange = {
  subject: 'status-bar',
  settings: [{ table: 'global', name: 'sysui_demo_allowed', value: '1' }],
  whenDenied:
    'The phone does not let adb switch on its demo mode, so the status bar is recorded as it is. Switch on ' +
    '"System UI demo mode" in Developer options.',
  afterChange: [
    demoCommand('enter'),
    demoCommand('clock', { hhmm: '1200' }),
    demoCommand('battery', { level: '100', plugged: 'false' }),
    demoCommand('network', { wifi: 'show', level: '4', fully: 'true' }),
    demoCommand('notifications', { visible: 'false' }),
  ],
  beforeRestore: [demoCommand('exit')],
};
