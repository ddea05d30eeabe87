import { create } from 'zustand';
import type { RecordingNow } from '../../shared/api';
import type { PhoneId } from '../../shared/device/phones';
import { count } from '../../shared/text/amounts';
import { api } from '../platform/connection';
import { type Page, showPage } from '../platform/page-store';
import { unpin } from '../inspector/screen-store';
import { setMode } from '../mirror/mirror-store';
import { usePhones } from '../phones/phones-store';
import { attempt, notify } from '../platform/notices-store';
import { closeMicrophone, openMicrophone, voiceRecorder } from './microphone';
import { libraryChanged, load, openRecording } from './runs-store';

interface RecordState {
  now: Record<PhoneId, RecordingNow | undefined>;
  /** Open while narration is switched on. It is recorded only while the phone is. */
  microphone?: MediaStream;
}

export const useRecord = create<RecordState>(() => ({ now: {} }));

/** At most this much of a narration is lost when its recording ends without warning. */
const VOICE_PIECE_MS = 500;

/** A recording with no step that ends sooner was begun by mistake. */
const SHORTEST_EMPTY_MS = 2000;

const PICTURES_WITHHELD =
  'A password may be on screen, so no pictures are recorded for now. They go on once it is gone, and the steps are kept.';

const viewedRecording = (): RecordingNow | undefined => useRecord.getState().now[usePhones.getState().viewed ?? ''];

let take: { dir: string; end(): Promise<unknown> } | undefined;

function beginTake(dir: string, microphone: MediaStream): NonNullable<typeof take> {
  const recorder = voiceRecorder(microphone);
  const startedAtMs = Date.now();
  let sending: Promise<unknown> = Promise.resolve();
  recorder.addEventListener('dataavailable', ({ data }) => {
    const send = async (): Promise<void> =>
      api.call('record.voice', { dir, startedAtMs, piece: new Uint8Array(await data.arrayBuffer()) });
    if (data.size > 0) sending = sending.then(() => attempt(send));
  });
  const stopped = new Promise((resolve) => recorder.addEventListener('stop', resolve));
  recorder.start(VOICE_PIECE_MS);
  return {
    dir,
    end() {
      if (recorder.state !== 'inactive') recorder.stop();
      return stopped.then(() => sending);
    },
  };
}

function followWithVoice(): void {
  const { microphone } = useRecord.getState();
  const now = viewedRecording();
  const dir = microphone && now?.gap !== 'paused' ? now?.dir : undefined;
  if (dir === take?.dir) return;
  void take?.end();
  take = dir && microphone ? beginTake(dir, microphone) : undefined;
}

export function watchRecordings(): void {
  api.on('recording', ({ phone, now }) => {
    const before = useRecord.getState().now[phone];
    if (now?.failure && !before?.failure) notify(now.failure);
    if (now?.warning && !before?.warning) notify(now.warning);
    const isViewed = phone === usePhones.getState().viewed;
    if (now?.gap === 'secret' && before?.gap !== 'secret' && isViewed) notify(PICTURES_WITHHELD, 'good');
    if (before?.isByHand && !now && !isViewed)
      notify(`The recording ended as you left its phone. It is in Runs, with ${count(before.steps, 'step')}.`, 'good');
    useRecord.setState((state) => ({ now: { ...state.now, [phone]: now } }));
    if (now?.dir !== before?.dir) libraryChanged();
  });
  for (const store of [useRecord, usePhones]) store.subscribe(() => void attempt(followWithVoice));
}

let isToggling = false;

/** The page that the recording by hand began on. Flows takes its steps, and any other leads to the player. */
let begunOn: Page = 'Inspect';

export async function toggleRecording(page: Page = 'Inspect'): Promise<void> {
  const phone = usePhones.getState().viewed;
  if (!phone) return notify('Open a phone first.');
  if (isToggling) return;
  isToggling = true;
  await attempt(() => (viewedRecording()?.isByHand ? endRecording(phone) : beginRecording(phone, page)));
  isToggling = false;
}

async function beginRecording(phone: PhoneId, page: Page): Promise<void> {
  await api.call('record.start', { phone });
  unpin();
  showPage((begunOn = page));
  setMode('control');
}

async function endRecording(phone: PhoneId): Promise<void> {
  const isForFlow = begunOn === 'Flows';
  begunOn = 'Inspect';
  await take?.end();
  const { recording: dir } = await api.call('record.stop', { phone });
  if (!dir) return;
  const { steps, durationMs } = (await load(dir)).recording;
  if (steps.length > 0 || durationMs >= SHORTEST_EMPTY_MS) return isForFlow ? showPage('Flows') : openRecording(dir);
  await api.call('recordings.delete', { dir });
  libraryChanged();
}

export async function togglePause(): Promise<void> {
  const phone = usePhones.getState().viewed ?? '';
  await attempt(() => api.call('record.pause', { phone, isPaused: viewedRecording()?.gap !== 'paused' }));
}

export async function toggleNarration(): Promise<void> {
  const { microphone } = useRecord.getState();
  if (microphone) {
    useRecord.setState({ microphone: undefined });
    return closeMicrophone(microphone);
  }
  await attempt(async () => useRecord.setState({ microphone: await openMicrophone() }));
}
