import { BrowserWindow, dialog, nativeTheme } from 'electron';
import { join } from 'node:path';
import { IPC_BRING_FORWARD, IPC_CHOOSE_FOLDER, IPC_UNSAVED } from '../../shared/rpc/bridge';
import { PRELOAD_SCRIPT, RENDERER_DIR, WINDOW_ICON } from '../app/paths';

/** What the page may do besides narrate: copy, and tell of a step that waits. Pasting by key needs no permission. */
const PERMISSIONS = ['clipboard-sanitized-write', 'notifications'];

/** Creates the window. It shows text from any app, so it gets no Node, no navigation and almost no permissions. */
export function createWindow(): BrowserWindow {
  const window = new BrowserWindow({
    title: 'Tapscope',
    icon: WINDOW_ICON,
    width: 1480,
    height: 900,
    minWidth: 1000,
    minHeight: 600,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181d' : '#ffffff',
    webPreferences: {
      preload: PRELOAD_SCRIPT,
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // The agent's loop runs in the page, and must go on while the window is minimised.
      backgroundThrottling: false,
      spellcheck: false,
    },
  });
  const { webContents } = window;
  webContents.on('will-navigate', (event) => event.preventDefault());
  webContents.on('will-attach-webview', (event) => event.preventDefault());
  askBeforeLosingWork(window);
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.session.setPermissionRequestHandler((_, permission, grant, details) => {
    const isNarration = permission === 'media' && 'mediaTypes' in details && details.mediaTypes?.join() === 'audio';
    grant(isNarration || PERMISSIONS.includes(permission));
  });
  // Most web APIs check before they ask, and with no handler Electron says yes to every check.
  webContents.session.setPermissionCheckHandler(
    (_, permission, _origin, { mediaType }) =>
      (permission === 'media' && mediaType === 'audio') || PERMISSIONS.includes(permission),
  );
  webContents.ipc.on(IPC_BRING_FORWARD, () => bringForward(window));
  webContents.ipc.handle(IPC_CHOOSE_FOLDER, async () => {
    const { filePaths } = await dialog.showOpenDialog(window, { properties: ['openDirectory', 'createDirectory'] });
    return filePaths[0];
  });
  void window.loadFile(join(RENDERER_DIR, 'index.html'));
  return window;
}

/** Unlike a browser, Electron does not ask by itself when the page objects to closing. */
function askBeforeLosingWork(window: BrowserWindow): void {
  let unsaved = '';
  window.webContents.ipc.on(IPC_UNSAVED, (event, what) => {
    unsaved = String(what);
    event.returnValue = true;
  });
  window.webContents.on('will-prevent-unload', (event) => {
    const choice = dialog.showMessageBoxSync(window, {
      type: 'question',
      message: 'Discard work that is not saved?',
      detail: unsaved,
      buttons: ['Cancel', 'Discard it'],
      defaultId: 0,
      cancelId: 0,
    });
    if (choice === 1) event.preventDefault();
  });
}

export function bringForward(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.show();
  window.focus();
}
