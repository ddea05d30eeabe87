import delay from 'delay';
import type { Command } from '../sh/command';
import { aborted } from '../system/listeners';
import { ALREADY_REGISTERED } from '../system/system';
import { DriverServer } from './server';

export const SERVER_PACKAGE = 'io.appium.uiautomator2.server';
export const TEST_PACKAGE = `${SERVER_PACKAGE}.test`;
const RUNNER = `${TEST_PACKAGE}/androidx.test.runner.AndroidJUnitRunner`;

/**
 * `am instrument`. The server is a process of its own app, so it outlives the command that started it: only a
 * force-stop, the end of its session or the loss of power ends it.
 */
export const instrument: Command = async ({ handset, args, print, fail }) => {
  const { system, packages, tasks } = handset;
  const component = args.at(-1) ?? '';
  const build = packages.get(SERVER_PACKAGE);
  if (component !== RUNNER || !build || !packages.has(TEST_PACKAGE)) {
    const isKnown = component === RUNNER && packages.has(TEST_PACKAGE);
    const cause = isKnown ? `target package: ${SERVER_PACKAGE}` : `info for: ComponentInfo{${component}}`;
    print(
      'INSTRUMENTATION_STATUS: id=ActivityManagerService',
      `INSTRUMENTATION_STATUS: Error=Unable to find instrumentation ${cause}`,
      'INSTRUMENTATION_STATUS_CODE: -1',
    );
    return fail(`android.util.AndroidException: INSTRUMENTATION_FAILED: ${component}`);
  }

  tasks.forceStop(SERVER_PACKAGE);
  const server = system.processes.start([SERVER_PACKAGE], 'u0_a231', system.on);
  const run = async (): Promise<string[]> => {
    await delay(system.latencyMs(1800, 30), { signal: server.signal }).catch(() => undefined);
    if (!server.signal.aborted && !system.connectAutomation(server)) {
      server.end();
      return [
        '',
        'There was 1 failure:',
        '1) startServer(io.appium.uiautomator2.server.test.AppiumUiAutomator2Server)',
        ALREADY_REGISTERED,
        '',
        'FAILURES!!!',
      ];
    }
    if (!server.signal.aborted) new DriverServer(handset, server, build).listen();
    await aborted(server.signal);
    return ['INSTRUMENTATION_RESULT: shortMsg=Process crashed.', 'INSTRUMENTATION_CODE: 0'];
  };
  const ending = run();
  if (!args.includes('-w')) return;
  print('', 'io.appium.uiautomator2.server.test.AppiumUiAutomator2Server:');
  print(...(await ending));
};
