// The system's notification that a run is waiting, for when the window is in the background.
import type { Request, WatchedRun } from '../../shared/agent/session';
import type { PhoneId } from '../../shared/device/phones';
import { usePhones, viewPhone } from '../phones/phones-store';
import { desktop } from '../platform/connection';
import { showCard } from './show-card';

/** Fixed words only. The system keeps notifications and shows them on a locked screen, and a step may hold a secret. */
const TITLES: Partial<Record<Request['kind'], string>> = {
  review: 'A step is waiting for your approval',
  ask: 'The agent has a question',
  confirm: 'Is the goal met?',
  unblock: 'The run is blocked',
  handOver: 'The replay cannot go on',
};

const raised = new Map<PhoneId, Notification>();

/** For a click that begins or answers a run: a browser asks only then, and the user can tell what it is for. */
export function askToNotify(): void {
  if (Notification.permission === 'default') void Notification.requestPermission();
}

/** Takes down the notification of a phone's last request, and raises one for the request that now waits, if any. */
export function notifyOfRequest(phone: PhoneId, request: WatchedRun['request']): void {
  raised.get(phone)?.close();
  raised.delete(phone);
  const title = request && TITLES[request.kind];
  if (!title || document.hasFocus() || Notification.permission !== 'granted') return;
  // With one tag, several tabs raise one notification between them.
  const notification = new Notification(title, { body: 'Click to answer in Tapscope.', tag: request.id });
  notification.addEventListener('click', () => {
    if (desktop) desktop.bringForward();
    else window.focus();
    if (usePhones.getState().viewed !== phone) void viewPhone(phone);
    showCard();
    notification.close();
  });
  raised.set(phone, notification);
}
