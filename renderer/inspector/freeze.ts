import { api, useConnection } from '../platform/connection';
import { livePicture } from '../mirror/mirror-store';
import { usePhones } from '../phones/phones-store';
import { attempt } from '../platform/notices-store';
import { guardUnsavedWork } from '../platform/unsaved-work';
import type { Capture } from '../../shared/capture/capture';
import { TapscopeError } from '../../shared/errors';
import { pin, type Pinned, unpin, useScreen } from './screen-store';
import { stillPictureOf } from './still-picture';

/** A tree and a full screenshot of the phone that belong together. */
export async function captureWithPicture(): Promise<Pinned> {
  const phone = usePhones.getState().viewed;
  if (!phone) throw new TapscopeError('no-phone', 'Open a phone first.');
  const { screenshot, ...capture } = await api.call('phone.capture', { phone, screenshot: true });
  return {
    kind: 'frozen',
    title: frozenTitle(),
    capture,
    display: capture.size,
    picture: screenshot && (await stillPictureOf(screenshot)),
  };
}

function frozenTitle(): string {
  return `Frozen at ${new Date().toLocaleTimeString()}`;
}

export async function toggleFreeze(): Promise<void> {
  const { pinned, live, freshness, pictureVersion } = useScreen.getState();
  if (pinned) return unpin();
  await attempt(async () => {
    // A passing state may be gone before the phone could be read again, so what is on show is kept if it is in sync.
    const frame =
      live && freshness !== 'stale' && (await new Promise<Blob | null>((done) => livePicture.canvas.toBlob(done)));
    if (!frame) return pin(await captureWithPicture());
    pin({
      kind: 'frozen',
      title: frozenTitle(),
      capture: live,
      display: live.size,
      pictureVersion,
      picture: await stillPictureOf(frame, true),
    });
  });
}

const saved = new WeakSet<Capture>();

export function noteSaved(capture: Capture): void {
  saved.add(capture);
}

function wouldLoseFrozen(): boolean {
  const { pinned } = useScreen.getState();
  return pinned?.kind === 'frozen' && !saved.has(pinned.capture) && useConnection.getState().state !== 'lost';
}

const NOT_SAVED = 'The frozen capture has not been saved.';

guardUnsavedWork(() => (wouldLoseFrozen() ? [NOT_SAVED] : []));

/** Closes what is on show, where there is no phone to go back to. */
export function closePinned(): void {
  if (!wouldLoseFrozen() || confirm(`${NOT_SAVED} Close it anyway?`)) unpin();
}
