import { create } from 'zustand';

export type DialogName = 'settings' | 'connect' | 'reader' | 'doctor' | 'launch' | 'memory' | 'help' | 'log' | 'export';

export const useDialog = create<{ open?: DialogName }>(() => ({}));

export function openDialog(open: DialogName): void {
  useDialog.setState({ open });
}

export function closeDialog(): void {
  useDialog.setState({ open: undefined });
}
