import { create } from 'zustand';
import type { HiddenItem } from '../../shared/redaction/hidden';
import { MAX_HIDDEN } from '../../shared/redaction/hidden-limits';
import { useRuns } from '../replay/runs-store';
import { editDemo } from './edits-store';
import { pausePreview } from './preview-store';

/** Whether the editor shows the recording's screens to click on, in place of its preview. */
export const useIsPicking = create<boolean>(() => false);

export function setPicking(isPicking: boolean): void {
  pausePreview();
  useIsPicking.setState(isPicking, true);
}

const hiddenNow = (): HiddenItem[] => useRuns.getState().opened?.recording.edits?.hidden ?? [];

export function addHidden(...items: HiddenItem[]): void {
  const all = new Map([...hiddenNow(), ...items].map((item) => [JSON.stringify(item), item]));
  if (all.size > hiddenNow().length) editDemo({ hidden: [...all.values()].slice(0, MAX_HIDDEN) });
}

export function removeHidden(item: HiddenItem): void {
  editDemo({ hidden: hiddenNow().filter((other) => other !== item) });
}
