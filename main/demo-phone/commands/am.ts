import { fullName, shortComponent, type Intent } from '../screen/activity';
import type { StartResult } from '../screen/tasks';
import { optionOf, type Command, type Invocation } from '../sh/command';
import { SECOND_DISPLAY } from '../system/display';
import { instrument } from '../uiautomator2/instrument';
import { throwFromService } from './exceptions';
import { BadIntent, describeIntent, parseIntent } from './intents';

const WARNINGS: Record<string, string> = {
  resumed: 'Warning: Activity not started, its current task has been brought to the front',
  delivered: 'Warning: Activity not started, intent has been delivered to currently running top-most instance.',
};
const LAUNCH_STATES: Record<string, string> = { cold: 'COLD', warm: 'WARM', resumed: 'HOT', delivered: 'UNKNOWN (0)' };

export const am: Command = async (invocation) => {
  const [verb, ...args] = invocation.args;
  if (verb === 'instrument') return instrument({ ...invocation, args });
  if (verb === 'force-stop') return invocation.handset.tasks.forceStop(args.at(-1) ?? '');
  if (verb === 'broadcast') return broadcast(invocation);
  if (verb !== 'start') return invocation.fail(`Unknown command: ${verb}`, 255);
  try {
    return await start(invocation, parseIntent(args));
  } catch (error) {
    if (!(error instanceof BadIntent)) throw error;
    return throwFromService(invocation, verb, `java.lang.IllegalArgumentException: ${error.message}`);
  }
};

/** Only System UI's demo mode has a receiver. It listens while its setting allows, and only its clock is drawn here. */
function broadcast({ handset: { system }, args, print }: Invocation): void {
  const action = optionOf(args, '-a');
  const { global } = system.settings;
  if (action === 'com.android.systemui.demo' && global.sysui_demo_allowed === '1')
    system.demoClock = optionOf(args, 'command') === 'exit' ? undefined : (optionOf(args, 'hhmm') ?? system.demoClock);
  system.display.changed.emit();
  print(`Broadcasting: ${describeIntent({ action }, '0x400000')}`, 'Broadcast completed: result=0');
}

async function start(invocation: Invocation, intent: Intent): Promise<number> {
  const { handset, args, process, print, fail } = invocation;
  const { system, tasks } = handset;
  const waits = args.includes('-W');
  const report = (line: string): unknown => (waits ? print(line) : fail(line));
  const isBroken = system.faults.has('am-start-exit-0');

  print(`Starting: ${describeIntent(intent, optionOf(args, '-f'))}`);
  system.log.write('I', 'ActivityTaskManager', `START u0 ${describeIntent(intent).slice(7)} from uid 2000`);
  await system.take(process.signal, 150);
  const result = isBroken ? (intent.className ? 'no-such-class' : 'unresolved') : startOnDisplay(invocation, intent);
  if (result === 'unexported') {
    const denial = `Permission Denial: starting ${describeIntent(intent)} from null (pid=${process.pid}, uid=2000) not exported from uid 1000`;
    return throwFromService(invocation, 'start', `java.lang.SecurityException: ${denial}`);
  }
  if (result === 'no-such-class' || result === 'unresolved') {
    if (result === 'unresolved')
      report(`Error: Activity not started, unable to resolve ${describeIntent(intent, '0x10000000')}`);
    else report(`Error type 3\nError: Activity class {${intent.packageName}/${intent.className}} does not exist.`);
    return isBroken ? 0 : 1;
  }

  if (WARNINGS[result]) report(WARNINGS[result]);
  if (!waits) return 0;
  const { app, className } = tasks.page;
  await system.take(process.signal, result === 'cold' ? 420 : 120);
  print(
    'Status: ok',
    `LaunchState: ${LAUNCH_STATES[result]}`,
    `Activity: ${shortComponent(app.packageName, className)}`,
  );
  print(...(result === 'delivered' ? [] : ['TotalTime: 412']), 'WaitTime: 420', 'Complete');
  return 0;
}

/** With no display named, an activity opens on the focused one, or on the one where its app already is. */
function startOnDisplay({ handset: { system, tasks }, args }: Invocation, intent: Intent): StartResult {
  const { display } = system;
  const { second } = display;
  const [match] = tasks.resolve(intent, true);
  const named = optionOf(args, '--display');
  const isDrawnThere = second?.hasFocus === true || second?.packageName === match?.app.packageName;
  if (!second || !match || !(named === undefined ? isDrawnThere : Number(named) === SECOND_DISPLAY)) {
    display.takeFocus();
    return tasks.start(intent);
  }
  const { packageName } = match.app;
  display.second = { packageName, className: fullName(packageName, match.entry.name), hasFocus: true };
  return 'cold';
}

/** Only as a way to launch an app. It leaves auto-rotate on, as the real one does. */
export const monkey: Command = ({ handset, args, print }) => {
  print(...args.map((arg) => `  bash arg: ${arg}`));
  if (handset.tasks.launch(optionOf(args, '-p') ?? '') === 'unresolved') {
    print('** No activities found to run, monkey aborted.');
    return 252;
  }
  handset.system.settings.system.accelerometer_rotation = '1';
  print('Events injected: 1');
};
