import { create } from 'zustand';

export type DialogName =
  | 'settings'
  | 'connect'
  | 'reader'
  | 'doctor'
  | 'launch'
  | 'memory'
  | 'help'
  | 'log'
  | 'report'
  | 'export'
  | 'saveFlow';

export const useDialog = create<{ open?: DialogName }>(() => ({}));

/** What had the focus before the first of a chain of dialogs. */
let opener: Element | null = null;

export function openDialog(open: DialogName): void {
  if (!useDialog.getState().open) opener = document.activeElement;
  useDialog.setState({ open });
}

export function closeDialog(): void {
  useDialog.setState({ open: undefined });
}

/** Gives the focus back to where it was, unless another dialog has opened. */
export function returnFocus(): void {
  if (!useDialog.getState().open && opener instanceof HTMLElement) opener.focus();
}
