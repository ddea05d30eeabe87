import delay from 'delay';
import { dumpXml } from '../accessibility/dump-xml';
import type { Handset } from '../handset';
import type { Command } from '../sh/command';
import { openSink } from '../sh/open';
import { FileError } from '../system/files';

const NULL_ROOT_EVERY = 5;
const MIUI_TRACE = [
  'java.io.FileNotFoundException: /data/system/theme_config/theme_compatibility.xml: open failed: ENOENT (No such file or directory)',
  'libcore.io.IoBridge.open(IoBridge.java:574)',
  'java.io.FileInputStream.<init>(FileInputStream.java:160)',
  'miui.content.res.ThemeCompatibilityLoader.getVersion(ThemeCompatibilityLoader.java:108)',
  'miui.content.res.ThemeCompatibility.<clinit>(ThemeCompatibility.java:31)',
  'com.android.commands.uiautomator.DumpCommand.run(DumpCommand.java:74)',
].join('\n\tat ');

/** `uiautomator dump`. Nearly every failure exits 0, and flags that it does not know are ignored. */
export const uiautomator: Command = async (invocation) => {
  const { handset, args, process, print, fail } = invocation;
  const { system, screen } = handset;
  if (args[0] !== 'dump') return print('Usage: uiautomator <subcommand> [options]');
  const path = args.slice(1).findLast((arg) => !arg.startsWith('-')) ?? '/sdcard/window_dump.xml';

  if (system.faults.has('miui-trace')) fail(MIUI_TRACE);
  if (!system.connectAutomation(process)) return process.end();
  if (system.faults.has('idle-timeout') || screen.isNeverIdle()) {
    await system.take(process.signal, 11_000, 100);
    return fail('ERROR: could not get idle state.', 0);
  }
  await system.take(process.signal, 2100, 15);
  while (screen.busyForMs() > 0) await delay(screen.busyForMs(), { signal: process.signal });
  system.lastCaptureMs = performance.now();

  const xml = hasNoRoot(handset) ? undefined : xmlOf(handset);
  if (!xml) return fail('ERROR: null root node returned by UiTestAutomationBridge.', 0);
  try {
    openSink(system.files, invocation, path).write(xml);
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    system.log.write(
      'E',
      'AccessibilityNodeInfoDumper',
      `failed to dump window to file: ${error.message}`,
      process.pid,
    );
  }
  print(`UI hierchary dumped to: ${path}`);
};

function hasNoRoot({ system }: Handset): boolean {
  if (system.faults.has('null-root')) return true;
  if (!system.faults.has('null-root-sometimes')) return false;
  const isDue = system.dumpsUntilNullRoot === 0;
  system.dumpsUntilNullRoot = (system.dumpsUntilNullRoot || NULL_ROOT_EVERY) - 1;
  return isDue;
}

function xmlOf({ screen, system }: Handset): Buffer | string | undefined {
  if (screen.recorded) return screen.recorded().xml;
  const root = screen
    .windows()
    .find((window) => window.active)
    ?.root();
  return root && dumpXml(root, system.display.rotation);
}
