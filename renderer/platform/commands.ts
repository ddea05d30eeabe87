import { type CommandName, COMMANDS } from '../../shared/commands';
import { useDialog } from './dialog-store';

export type CommandActions = Record<CommandName, () => unknown>;

const isMac = navigator.userAgent.includes('Mac');

/** The commands that halt a run work even while a dialog is open. */
const OVER_DIALOGS: CommandName[] = ['hold', 'stop'];

let actions: CommandActions | undefined;

/** The app says at its start what each command does, so that a panel can run one without importing the others. */
export function registerCommands(all: CommandActions): void {
  actions = all;
}

export function runCommand(name: CommandName): void {
  void actions?.[name]();
}

export function keysOf(name: CommandName): string {
  return COMMANDS[name].keys.replace('Mod', isMac ? '⌘' : 'Ctrl');
}

/** A command's title, without the ellipsis that belongs in a menu. */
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
    // While a dialog is open, the browser's own search finds text in it.
    if (!name || (hasDialog && name === 'find')) return;
    // Even a key that does nothing is claimed, or macOS would hand it to the menu.
    event.preventDefault();
    // A repeating key must not approve one step after another, and no key may replace a dialog that has unsaved text.
    if (!event.repeat && (!hasDialog || OVER_DIALOGS.includes(name))) runCommand(name);
  });
}
