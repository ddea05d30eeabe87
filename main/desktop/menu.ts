import { Menu, type MenuItemConstructorOptions } from 'electron';
import { type CommandName, COMMANDS } from '../../shared/commands';

export function installMenu({ run, showLog }: { run: (name: CommandName) => void; showLog: () => void }): void {
  const itemsOf = (menu: string): MenuItemConstructorOptions[] =>
    Object.entries(COMMANDS)
      .filter(([, command]) => command.menu === menu)
      .map(([name, { title, keys }]) => ({
        label: title,
        accelerator: keys ? keys.replace('Mod', 'CmdOrCtrl') : undefined,
        // The page handles the keys, as it must in a browser. The menu only shows them, except on macOS, where it
        // also gets any key that the page does not claim.
        registerAccelerator: false,
        click: () => run(name as CommandName),
      }));
  const isMac = process.platform === 'darwin';
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' as const }] : []),
      { label: 'File', submenu: [...itemsOf('File'), { type: 'separator' }, { role: isMac ? 'close' : 'quit' }] },
      { role: 'editMenu' },
      {
        label: 'View',
        submenu: [
          ...itemsOf('View'),
          { type: 'separator' },
          { role: 'resetZoom' },
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'togglefullscreen' },
          { role: 'toggleDevTools' },
        ],
      },
      { label: 'Phone', submenu: itemsOf('Phone') },
      { label: 'Agent', submenu: itemsOf('Agent') },
      { role: 'windowMenu' },
      { role: 'help', submenu: [...itemsOf('Help'), { label: 'Show log file in folder', click: showLog }] },
    ]),
  );
}
