import { TapscopeError } from '../../shared/errors';
import { saveCapture, SAVED_CAPTURE_EXTENSION } from '../../shared/saved/saved-capture';
import { semanticOf } from '../../shared/semantic/semantic';
import { api } from '../platform/connection';
import { usePhones } from '../phones/phones-store';
import { download } from '../ui/download';
import { attempt } from '../platform/notices-store';
import { captureWithPicture, noteSaved } from './freeze';
import { shownCapture, shownDensity, useScreen } from './screen-store';

/** Such as `com.example.shop-2026-03-01-142501.png`. */
export function fileNameFor(ending: string): string {
  const capture = shownCapture();
  const app = (capture && semanticOf(capture).app.replace(/[^\w.]/g, '')) || 'screen';
  return `${app}-${new Date().toLocaleString('sv').replaceAll(':', '').replace(' ', '-')}${ending}`;
}

export async function saveShownCapture(): Promise<void> {
  await attempt(async () => {
    const { pinned } = useScreen.getState();
    const { kind, capture, picture, display, warning } = pinned ?? (await captureWithPicture());
    const { list, viewed } = usePhones.getState();
    const saved = saveCapture({
      capture: {
        ...capture,
        // Around a picture that does not fit, `display` has that picture's shape, and would make it fit.
        size: warning ? capture.size : display,
        facts: { ...capture.facts, densityDpi: capture.facts.densityDpi ?? shownDensity() },
      },
      screenshot: picture && new Uint8Array(await picture.blob.arrayBuffer()),
      isVideoFrame: picture?.isVideoFrame,
      phoneName: kind === 'file' ? undefined : list.phones.find(({ id }) => id === viewed)?.name,
    });
    download(fileNameFor(SAVED_CAPTURE_EXTENSION), saved);
    noteSaved(capture);
  });
}

/** The type is read from the first bytes, since a picture inside a saved capture has no name or type. */
async function endingOf(picture: Blob | Uint8Array): Promise<string> {
  const start = new Uint8Array(await new Blob([picture.slice(0, 12)]).arrayBuffer());
  if (start[0] === 0xff && start[1] === 0xd8) return '.jpg';
  return String.fromCharCode(...start.subarray(8)) === 'WEBP' ? '.webp' : '.png';
}

export async function saveShownScreenshot(): Promise<void> {
  await attempt(async () => {
    const { pinned } = useScreen.getState();
    const phone = usePhones.getState().viewed;
    const picture = pinned ? pinned.picture?.blob : phone && (await api.call('phone.screenshot', { phone }));
    if (!picture)
      throw new TapscopeError('no-picture', 'There is no screenshot to save. Open a phone, or a capture that has one.');
    download(fileNameFor(await endingOf(picture)), picture);
  });
}
