import { app as electron, dialog, nativeTheme, session, shell } from 'electron';
import { join } from 'node:path';
import { messageOf } from '../../shared/errors';
import { type Emit, emitterFor } from '../../shared/rpc/server';
import { App } from '../app/app';
import { connect } from '../app/connect';
import { hostApp } from '../app/host';
import { OPEN_VARIABLE, openSchema, WINDOW_READY } from '../app/launch-protocol';
import { logged } from '../app/logged-channel';
import { DESKTOP_PACKAGE } from '../app/paths';
import { followSystemProxy } from '../network/proxies';
import { homeFrom } from '../storage/home';
import { commandFromArguments, openFromArguments } from './arguments';
import { onEachPage } from './ipc-channel';
import { installMenu } from './menu';
import { runCommand } from './run-command';
import { bringForward, createWindow } from './window';

const args = process.argv.slice(1);
const command = process.platform === 'linux' && commandFromArguments(args);
if (DESKTOP_PACKAGE && command) process.exit(runCommand(DESKTOP_PACKAGE, command));

const fromCommand = process.env[OPEN_VARIABLE];
const open =
  DESKTOP_PACKAGE && !fromCommand ? openFromArguments(args) : openSchema.parse(JSON.parse(fromCommand ?? '{}'));

async function start(): Promise<void> {
  followSystemProxy((url) => electron.whenReady().then(() => session.defaultSession.resolveProxy(url)));
  const app = new App(process.env, { serial: process.env.ANDROID_SERIAL, ...open });
  let emit: Emit | undefined;
  // macOS names a double-clicked file here and not in the arguments, often before there is a page.
  electron.on('open-file', (event, path) => {
    event.preventDefault();
    if (emit) emit('openFile', { path });
    else app.open.path = path;
  });
  const [host] = await Promise.all([hostApp(app, { port: 0 }), electron.whenReady()]);
  nativeTheme.themeSource = app.settings.current.theme;
  app.on('settings', ({ theme }) => (nativeTheme.themeSource = theme));

  const window = createWindow();
  onEachPage(window.webContents, (channel) => {
    connect(app, logged(channel, app.log));
    emit = emitterFor(channel);
    console.log(WINDOW_READY);
  });
  window.webContents.on('render-process-gone', (_, { reason }) => app.log.write('window', `The page ended: ${reason}`));
  installMenu({
    run: (name) => emit?.('command', { name }),
    showLog: () => shell.showItemInFolder(app.log.touch()),
  });

  electron.on('second-instance', (_event, _argv, _folder, asked) => {
    const { path, demo, serial } = openSchema.safeParse(asked).data ?? {};
    if (path) emit?.('openFile', { path });
    else if (demo) emit?.('command', { name: 'demo' });
    else if (serial) emit?.('openPhone', { serial });
    bringForward(window);
  });
  electron.on('window-all-closed', () => electron.quit());
  // Restore the phones' settings and stop their readers before exiting.
  electron.once('will-quit', (event) => {
    event.preventDefault();
    void host.close().finally(() => electron.exit());
  });
}

// Windows shows notifications only under the id of the installer's shortcut, which is electron-builder's `appId`.
if (process.platform === 'win32') electron.setAppUserModelId('app.tapscope.desktop');
electron.setPath('userData', join(homeFrom(process.env), 'electron'));
if (electron.requestSingleInstanceLock(open)) {
  start().catch((error: unknown) => {
    dialog.showErrorBox('Tapscope could not start', messageOf(error));
    electron.exit(1);
  });
} else {
  electron.exit();
}
