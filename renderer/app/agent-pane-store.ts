import { create } from 'zustand';
import { isGoing, useRun } from '../console/run-store';
import { useScreen } from '../inspector/screen-store';
import { changeSettings, useSettings } from '../platform/settings-store';

/** `isOpen` overrides the user's stored choice: while a file is on show, or since a run needed the user. */
const useAgentPane = create<{ isOpen?: boolean }>(() => ({}));

const showsFile = ({ pinned } = useScreen.getState()): boolean => pinned?.kind === 'file';

useScreen.subscribe((now, before) => {
  // A run that is going keeps its Stop button and its card in view.
  if (showsFile(now) !== showsFile(before) && !isGoing(useRun.getState()))
    useAgentPane.setState({ isOpen: showsFile(now) ? false : undefined });
});

useRun.subscribe((now, before) => now.isDriving && !before.isDriving && openAgentPane());

export function useIsAgentPaneOpen(): boolean {
  const isCollapsed = useSettings((settings) => settings.isAgentCollapsed);
  return useAgentPane((state) => state.isOpen) ?? !isCollapsed;
}

export function openAgentPane(): void {
  useAgentPane.setState({ isOpen: true });
}

/** The choice is stored, unless it is made for a file. */
export async function toggleAgentPane(): Promise<void> {
  const isOpen = !(useAgentPane.getState().isOpen ?? !useSettings.getState().isAgentCollapsed);
  useAgentPane.setState({ isOpen });
  if (!showsFile()) await changeSettings({ isAgentCollapsed: !isOpen });
}
