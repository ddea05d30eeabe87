import type { FaultName } from './faults';
import type { Handset } from './handset';

const OTHER_TOOL = 'dev.mobile.maestro';
const CLOCK = { packageName: 'com.example.clock', className: 'com.example.clock.ClockActivity' };
const PANEL_SCALE = 4 / 3;

/** Switches a fault. Most are only looked up where they matter; these also change the phone at once. */
export function applyFault({ system, packages, tasks }: Handset, name: FaultName, on: boolean): void {
  const { faults, display, processes } = system;
  const wasOn = faults.has(name);
  if (on) faults.add(name);
  else faults.delete(name);

  if (name === 'null-root-sometimes') system.dumpsUntilNullRoot = 0;
  if (name === 'reader-held') tasks.forceStop(OTHER_TOOL);
  if (name === 'reader-held' && on) {
    for (const each of [OTHER_TOOL, `${OTHER_TOOL}.test`]) {
      packages.set(each, { name: each, versionName: '1.0', versionCode: 1, system: false });
    }
    const tool = processes.start([OTHER_TOOL], 'u0_a240');
    const runner = `${OTHER_TOOL}.test/androidx.test.runner.AndroidJUnitRunner`;
    processes.start(
      ['app_process', '/system/bin', 'com.android.commands.am.Am', 'instrument', '-w', runner],
      'shell',
      tool.signal,
    );
    system.connectAutomation(tool);
  }
  if (name === 'app-not-responding' && on && !wasOn) tasks.logNotResponding();
  if (name === 'second-display') display.second = on ? { ...CLOCK, hasFocus: true } : undefined;
  if (name === 'size-override' && on !== wasOn) {
    const shown = { size: display.naturalSize, densityDpi: display.densityDpi };
    const scaled = (value: number): number => Math.round(value * PANEL_SCALE);
    const size = { width: scaled(shown.size.width), height: scaled(shown.size.height) };
    display.update(
      on ? { panel: { size, densityDpi: scaled(shown.densityDpi) }, override: shown } : { panel: shown, override: {} },
    );
  }
  display.changed.emit();
}
