import type { FaultName } from '../faults';
import { appProcess } from '../scrcpy/server';
import type { Command } from '../sh/command';
import { am, monkey } from './am';
import { screencap, screenrecord } from './capture';
import { content } from './content';
import { date } from './date';
import { dumpsys, listDisplays } from './dumpsys';
import { FILE_COMMANDS } from './files';
import { input } from './input';
import { logcat } from './logcat';
import { pm } from './pm';
import { PROCESS_COMMANDS } from './processes';
import { getprop, settings, svc, wm } from './settings';
import { TEXT_COMMANDS } from './text';
import { uiautomator } from './uiautomator';

const SERVICES: Record<string, Command> = { display: listDisplays, package: pm };

const cmd: Command = (invocation) => {
  const [service = '', ...args] = invocation.args;
  if (!Object.hasOwn(SERVICES, service)) return invocation.fail(`cmd: Can't find service: ${service}`, 20);
  return SERVICES[service]!({ ...invocation, args });
};

const COMMANDS: Record<string, Command> = {
  ...FILE_COMMANDS,
  ...PROCESS_COMMANDS,
  ...TEXT_COMMANDS,
  am,
  app_process: appProcess,
  cmd,
  content,
  date,
  dumpsys,
  getprop,
  input,
  logcat,
  monkey,
  pm,
  screencap,
  screenrecord,
  settings,
  svc,
  uiautomator,
  wm,
};

export function findCommand(name: string, faults: Set<FaultName>): Command | undefined {
  if (name === 'screenrecord' && faults.has('no-screenrecord')) return undefined;
  return Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
}
