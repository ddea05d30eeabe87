import { create } from 'zustand';
import { showPage } from '../platform/page-store';
import { useRun } from './run-store';

export const APPROVE_BUTTON_ID = 'approve';

const useCalls = create<{ count: number }>(() => ({ count: 0 }));

/** Brings the waiting card into view, from another page or from a collapsed pane. */
export function showCard(): void {
  showPage('Inspect');
  useCalls.setState(({ count }) => ({ count: count + 1 }));
}

/** Set while a card waits, and different each time that the Agent pane should open for it. */
export function useCardToShow(): string | undefined {
  const request = useRun(({ session }) => session?.request?.id);
  const count = useCalls((state) => state.count);
  return request && `${request} ${count}`;
}

/** The Approve command. It presses the card's button, so it does nothing that a click could not. A hidden card is shown first. */
export function approveIfInView(): void {
  const button = document.getElementById(APPROVE_BUTTON_ID);
  if (button && isInView(button)) button.click();
  else showCard();
}

function isInView(element: HTMLElement): boolean {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}
