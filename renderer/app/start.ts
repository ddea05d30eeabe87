import type { CommandName } from '../../shared/commands';
import { tellOfLostRun } from '../console/lost-run';
import { followSessions } from '../console/follow-sessions';
import { openPath } from '../inspector/open-files';
import { listenForPaste } from '../inspector/paste';
import { takePhoneList, viewBySerial, viewDemo } from '../phones/phones-store';
import { watchRecordings } from '../replay/record-store';
import { takeEdits } from '../replay/runs-store';
import { takeSettings } from '../platform/settings-store';
import { attempt, dismissFileNotices, notify } from '../platform/notices-store';
import { listenForShortcuts, registerCommands, runCommand } from '../platform/commands';
import { api, markConnected } from '../platform/connection';
import { showPage } from '../platform/page-store';
import { COMMAND_ACTIONS } from './commands';
import { restoreOpenFiles } from './kept-files';

/** Greets main, and opens what the command line asked for. */
export async function start(): Promise<void> {
  registerCommands(COMMAND_ACTIONS);
  await attempt(async () => {
    const { version, settings, phones, open, warnings } = await api.call('app.hello', {});
    // A phone that turns up is opened by itself, unless something else was asked for.
    const wanted = open.path || open.demo ? undefined : { serial: open.serial };
    takeSettings(settings);
    takePhoneList(phones, wanted);
    api.on('settings', takeSettings);
    api.on('edits', takeEdits);
    api.on('phones', (list) => takePhoneList(list, wanted));
    api.on('openFile', ({ path }) => {
      dismissFileNotices();
      void openPath(path);
    });
    api.on('openPhone', ({ serial }) => void viewBySerial(serial).then(() => showPage('Inspect')));
    api.on('command', ({ name }) => runCommand(name as CommandName));
    followSessions();
    tellOfLostRun();
    watchRecordings();
    listenForShortcuts();
    listenForPaste();
    warnings.forEach((warning) => notify(warning));
    if (open.demo && !open.path) await viewDemo();
    const isFileBack = await restoreOpenFiles();
    if (open.path && !isFileBack) await openPath(open.path);
    markConnected(version);
  });
}
