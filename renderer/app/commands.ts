import { type CommandName, COMMANDS } from '../../shared/commands';
import { approve, hold, stop } from '../console/controls';
import { toggleFreeze } from '../inspector/freeze';
import { chooseFiles } from '../inspector/open-files';
import { saveShownCapture, saveShownScreenshot } from '../inspector/save-files';
import { useMirror } from '../mirror/mirror-store';
import { closePhone, resetDemo, viewDemo } from '../phones/phones-store';
import { toggleNarration, toggleRecording } from '../replay/record-store';
import { attempt } from '../platform/notices-store';
import { api } from '../platform/connection';
import { openDialog, useDialog } from '../platform/dialog-store';
import { showPage, turnToPage, usePage } from '../platform/page-store';

const isMac = navigator.userAgent.includes('Mac');

const ACTIONS: Record<CommandName, () => unknown> = {
  open: chooseFiles,
  save: saveShownCapture,
  screenshot: saveShownScreenshot,
  settings: () => openDialog('settings'),
  find: () => document.querySelector<HTMLInputElement>('#search')?.select(),
  freeze: toggleFreeze,
  connect: () => openDialog('connect'),
  demo: () => viewDemo().then(() => showPage('Inspect')),
  resetDemo: () => resetDemo().then(() => showPage('Inspect')),
  closePhone,
  toggleMode: () => useMirror.setState(({ mode }) => ({ mode: mode === 'inspect' ? 'control' : 'inspect' })),
  refresh: () => attempt(() => api.call('view.refresh', {})),
  launch: () => openDialog('launch'),
  doctor: () => openDialog('doctor'),
  record: toggleRecording,
  narrate: toggleNarration,
  runs: () => turnToPage(usePage.getState().page === 'Runs' ? 'Inspect' : 'Runs'),
  approve: approveIfInSight,
  hold,
  stop,
  memory: () => openDialog('memory'),
  log: () => openDialog('log'),
  help: () => openDialog('help'),
};

/** What halts a run must work whatever is open. */
const OVER_DIALOGS: CommandName[] = ['hold', 'stop'];

function approveIfInSight(): void {
  if (useDialog.getState().open) return;
  if (usePage.getState().page === 'Inspect') approve();
  else showPage('Inspect');
}

export function runCommand(name: CommandName): void {
  void ACTIONS[name]();
}

export function keysOf(name: CommandName): string {
  return COMMANDS[name].keys.replace('Mod', isMac ? '⌘' : 'Ctrl');
}

/** Its title, without the ellipsis that belongs in a menu. */
export function labelOf(name: CommandName): string {
  return COMMANDS[name].title.replace('…', '');
}

/** A tooltip for a button that runs a command. */
export function titleOf(name: CommandName): string {
  return `${labelOf(name)}${keysOf(name) && ` (${keysOf(name)})`}`;
}

export function listenForShortcuts(): void {
  window.addEventListener('keydown', (event) => {
    if (!(isMac ? event.metaKey : event.ctrlKey) || event.altKey) return;
    const pressed = `Mod+${event.shiftKey && /^[a-z]$/i.test(event.key) ? 'Shift+' : ''}${event.key}`.toLowerCase();
    const name = (Object.keys(COMMANDS) as CommandName[]).find((it) => COMMANDS[it].keys.toLowerCase() === pressed);
    const hasDialog = useDialog.getState().open !== undefined;
    // The browser's own search serves a dialog's text.
    if (!name || (hasDialog && name === 'find')) return;
    // Even a key that does nothing is claimed, or macOS would hand it to the menu.
    event.preventDefault();
    // A held key must not approve one step after another, nor may a key replace a dialog that has unsaved text.
    if (!event.repeat && (!hasDialog || OVER_DIALOGS.includes(name))) runCommand(name);
  });
}
