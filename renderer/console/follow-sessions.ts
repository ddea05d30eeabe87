import type { WatchedRun } from '../../shared/agent/session';
import type { Events } from '../../shared/api';
import type { PhoneId } from '../../shared/device/phones';
import { isReady, usePhones, viewPhone } from '../phones/phones-store';
import { api } from '../platform/connection';
import { notify } from '../platform/notices-store';
import { useRecord } from '../replay/record-store';
import { answer } from './controls';
import { notifyOfRequest } from './notifications';
import { showNoSession, showSession, useRun } from './run-store';

const latest = new Map<PhoneId, Events['driver']>();

/** Keeps the console on the run of the viewed phone, whoever drives it: this window, another, a command or MCP. */
export function followSessions(): void {
  api.on('driver', (event) => {
    const { phone, other } = event;
    const wasWaiting = latest.get(phone)?.other?.request !== undefined;
    if (requestOf(event)?.id !== requestOf(latest.get(phone))?.id) notifyOfRequest(phone, requestOf(event));
    latest.set(phone, event);
    const { viewed, list } = usePhones.getState();
    if (phone === viewed) return show(phone, false);
    if (other && !viewed) return void viewPhone(phone);
    const name = list.phones.find(({ id }) => id === phone)?.name;
    if (other?.request && !wasWaiting)
      notify(`A step from ${other.driver} is waiting for you on ${name}. Open that phone to see it.`);
  });
  usePhones.subscribe((now, before) => {
    if (now.viewed !== before.viewed) return show(now.viewed ?? '', true);
    // A run that has only lost its phone goes on when that is back, from a fresh look and with no approval left over.
    const { session, isDriving } = useRun.getState();
    const isBack = isDriving && isReady(now) && !isReady(before);
    if (isBack && session?.request?.kind === 'unblock' && !session.request.budget)
      answer({ kind: 'choice', isYes: true });
  });
}

function requestOf(event: Events['driver'] | undefined): WatchedRun['request'] {
  return (event?.own ?? event?.other)?.request;
}

function show(phone: PhoneId, isOtherPhone: boolean): void {
  const { own, other } = latest.get(phone) ?? {};
  const session = own ?? other;
  if (session) showSession(session, session === own, useRecord.getState().now[phone]?.dir);
  else showNoSession(isOtherPhone);
}
