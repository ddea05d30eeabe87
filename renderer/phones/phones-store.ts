import { create } from 'zustand';
import type { PhoneStep } from '../../shared/agent/steps/steps';
import { choosePhone } from '../../shared/device/choose-phone';
import type { MirrorInput } from '../../shared/device/mirror';
import type { PhoneId, PhoneInfo, PhoneList } from '../../shared/device/phones';
import { messageOf } from '../../shared/errors';
import { api } from '../platform/connection';
import { useRun } from '../console/run-store';
import { forgetLiveScreen, unpin, useScreen } from '../inspector/screen-store';
import { resetMirror, useMirror } from '../mirror/mirror-store';
import { attempt, dismissFileNotices, dismissLinkNotices, notify } from '../platform/notices-store';

interface PhonesState {
  list: PhoneList;
  viewed?: PhoneId;
  /** Why the phone that the command line named is not open. */
  whyNotOpened?: string;
}

export const usePhones = create<PhonesState>(() => ({ list: { servers: [], phones: [] } }));

export function useViewedPhone(): PhoneInfo | undefined {
  return usePhones(({ list, viewed }) => list.phones.find(({ id }) => id === viewed));
}

export function isReady({ list, viewed }: PhonesState): boolean {
  return list.phones.some(({ id, state }) => id === viewed && state === 'ready');
}

usePhones.subscribe((now, before) => isReady(now) && !isReady(before) && dismissLinkNotices());
useMirror.subscribe(
  (now, before) => now.status.state === 'live' && before.status.state !== 'live' && dismissLinkNotices(),
);

const isEmpty = (): boolean => !usePhones.getState().viewed && !useScreen.getState().pinned;

/** The phones that were there when the user closed one. None of them opens by itself. */
const passedOver = new Set<PhoneId>();

/** With `wanted`, an empty window opens the phone that has its serial, or else the first that is ready. */
export function takePhoneList(list: PhoneList, wanted?: { serial?: string }): void {
  usePhones.setState({ list, whyNotOpened: undefined });
  if (!wanted || !isEmpty()) return;
  const open = (phone?: PhoneId): unknown => phone && isEmpty() && !passedOver.has(phone) && viewPhone(phone);
  if (!wanted.serial) open(list.phones.find(({ id, state }) => state === 'ready' && !passedOver.has(id))?.id);
  else if (list.phones.length > 0) {
    choosePhone(api, wanted.serial).then(open, (error: unknown) =>
      usePhones.setState({ whyNotOpened: messageOf(error) }),
    );
  }
}

export async function viewPhone(phone: PhoneId): Promise<void> {
  dismissFileNotices();
  if (phone === usePhones.getState().viewed) return unpin();
  if (useRun.getState().isDriving) return notify('A run is going on this phone. Stop it before you open another.');
  await changeView(phone);
}

/** Ends this window's mirror and its reads, so that the phone is left to other tools. */
export async function viewNoPhone(): Promise<void> {
  for (const { id } of usePhones.getState().list.phones) passedOver.add(id);
  await changeView(undefined);
}

async function changeView(phone: PhoneId | undefined): Promise<void> {
  usePhones.setState({ viewed: phone });
  // A frozen capture cannot be taken again, so it outlasts the closing of its phone.
  if (phone || useScreen.getState().pinned?.kind !== 'frozen') unpin();
  await attempt(async () => {
    // Once this is answered, no more events of the last phone will arrive.
    await api.call('view.close', {});
    forgetLiveScreen();
    resetMirror();
    if (phone) await api.call('view.open', { phone });
  });
}

export async function viewBySerial(serial: string): Promise<void> {
  await attempt(async () => viewPhone(await choosePhone(api, serial)));
}

export async function viewDemo(): Promise<void> {
  await attempt(async () => viewPhone(await api.call('phones.startDemo', {})));
}

export async function resetDemo(): Promise<void> {
  await attempt(async () => viewPhone(await api.call('phones.startDemo', { reset: true })));
}

/** The user's hand comes first: touching the phone pauses this window's run, which Step, Run or Approve then resumes. */
function takeInHand(): PhoneId | undefined {
  const { isDriving, decider, session } = useRun.getState();
  const { viewed: phone } = usePhones.getState();
  if (phone && isDriving && decider !== 'person' && session?.pace !== 'paused')
    void attempt(() => api.call('phone.pauseForTouch', { phone }));
  return phone;
}

export function sendInput(input: MirrorInput): void {
  const phone = takeInHand();
  if (phone) void attempt(() => api.call('phone.input', { phone, input }));
}

/** One step outside any run, on the live capture. Returns what the phone said of it. */
export async function act(step: PhoneStep): Promise<string | undefined> {
  const phone = takeInHand() ?? '';
  return (await api.call('phone.act', { phone, captureId: useScreen.getState().live?.id ?? '', step })).note;
}
