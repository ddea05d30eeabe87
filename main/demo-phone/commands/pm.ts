import { ACTION_VIEW, fullName, shortComponent, type Intent } from '../screen/activity';
import { CHOOSER_NAME, type Match } from '../screen/chooser';
import { operandsOf, optionOf, readAll, type Command, type Invocation } from '../sh/command';
import { readApk } from '../system/apk';
import { apkPathOf } from '../system/packages';
import { listUsers, refusalFor } from '../system/users';
import { SERVER_PACKAGE, TEST_PACKAGE } from '../uiautomator2/instrument';
import { clear, grant } from './app-data';
import { throwFromService } from './exceptions';
import { BadIntent, parseIntent } from './intents';

/** `pm` and `cmd package`. */
export const pm: Command = async (invocation) => {
  const [verb = '', ...args] = invocation.args;
  if (!Object.hasOwn(VERBS, verb)) return invocation.fail(`Unknown command: ${verb}`, 255);
  await invocation.handset.system.take(invocation.process.signal, verb === 'install' ? 2500 : 70);
  const refusal = refusalFor(Number(optionOf(args, '--user')));
  if (refusal) return throwFromService(invocation, verb, refusal);
  try {
    return await VERBS[verb]!({ ...invocation, args });
  } catch (error) {
    if (!(error instanceof BadIntent)) throw error;
    return throwFromService(invocation, verb, `java.lang.IllegalArgumentException: ${error.message}`);
  }
};

const VERBS: Record<string, Command> = {
  install,
  clear,
  grant,
  uninstall({ handset: { packages, tasks }, args, print }) {
    const name = args.at(-1) ?? '';
    if (packages.get(name)?.system !== false) {
      print('Failure [DELETE_FAILED_INTERNAL_ERROR]');
      return 1;
    }
    tasks.forceStop(name === TEST_PACKAGE ? SERVER_PACKAGE : name);
    packages.delete(name);
    const at = tasks.apps.findIndex((app) => app.packageName === name);
    if (at >= 0) tasks.apps.splice(at, 1);
    tasks.system.display.changed.emit();
    print('Success');
  },
  path({ handset, args, print }) {
    const installed = handset.packages.get(args.at(-1) ?? '');
    if (!installed) return 1;
    print(`package:${apkPathOf(installed)}`);
  },
  list({ handset: { packages, system }, args, print, fail }) {
    const [kind, filter = ''] = operandsOf(args, ['--user']);
    if (kind === 'users') return print(...listUsers(system));
    if (kind !== 'packages') return fail(`Error: unknown list type '${kind}'`, 255);
    for (const name of packages.keys()) if (name.includes(filter)) print(`package:${name}`);
  },
  'resolve-activity'({ handset, args, print }) {
    const intent = parseIntent(args);
    const [match, another] = handset.tasks.resolve(intent);
    if (!match) print('No activity found');
    else print(...describe(another ? ['android', CHOOSER_NAME] : componentOf(match), intent));
  },
  'query-activities'({ handset, args, print }) {
    const intent = parseIntent(args);
    const matches = handset.tasks.query(intent).map((match) => describe(componentOf(match), intent));
    if (matches.length === 0) print('No activities found');
    else {
      print(`${matches.length} activities found:`);
      matches.forEach((lines, at) => print(`  Activity #${at}:`, ...lines.map((line) => `    ${line}`)));
    }
  },
};

/** From a file on the phone, or with `-S <bytes>` from the standard input. */
async function install({ handset, args, stdin, print, fail }: Invocation): Promise<number> {
  const { packages, system, tasks } = handset;
  const size = optionOf(args, '-S');
  const [path = ''] = operandsOf(args, ['-S', '-i', '--user']);
  const apk = size ? await readAll(stdin, Number(size)) : system.files.stat(path)?.data;
  if (!apk) return fail(`Error: Unable to open file: ${path}\nConsider using a file under /data/local/tmp/`, 255);
  const found = readApk(apk);
  if (!found) print('Failure [INSTALL_PARSE_FAILED_NOT_APK: Failed to parse base.apk: Failed to load asset path]');
  else {
    if (packages.has(found.name)) tasks.forceStop(found.name);
    packages.set(found.name, found);
    print('Success');
    return 0;
  }
  return 1;
}

function componentOf({ app, entry }: Match): [packageName: string, className: string] {
  return [app.packageName, fullName(app.packageName, entry.name)];
}

/** A match, as `--brief` prints it. */
function describe([packageName, className]: [string, string], intent: Intent): string[] {
  const isChooser = className === CHOOSER_NAME;
  const match = isChooser ? '0x0' : intent.data ? '0x208000' : '0x108000';
  const head = `priority=0 preferredOrder=0 match=${match} specificIndex=-1 isDefault=${!isChooser && intent.action === ACTION_VIEW}`;
  return [head, shortComponent(packageName, className)];
}
