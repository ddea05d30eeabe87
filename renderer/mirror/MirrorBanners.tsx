import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { describeFailure } from '../../shared/capture/reading';
import { stop } from '../console/controls';
import { useRun } from '../console/run-store';
import { closePinned } from '../inspector/freeze';
import { unpin, useScreen } from '../inspector/screen-store';
import { FastReaderOffer } from '../phones/FastReaderOffer';
import { useViewedPhone } from '../phones/phones-store';
import { IconButton } from '../ui/IconButton';
import { useMirror } from './mirror-store';

/** Banners that say when the picture is not live, the phone is driven by another, or the video is degraded. */
export function MirrorBanners(): ReactNode {
  const pinned = useScreen((state) => state.pinned);
  const phone = useViewedPhone();
  const otherDriver = useRun((state) => state.otherDriver);
  const notice = useMirror(({ decodeFailure, status }) => decodeFailure ?? status.notice);
  const [dismissed, setDismissed] = useState<string>();

  if (pinned) {
    return (
      <>
        <div className="callout banner row" data-tone="accent">
          <span className="grow clip" title={pinned.title}>
            {pinned.title}
          </span>
          <button onClick={phone ? unpin : closePinned}>{phone ? 'Back to live' : 'Close'}</button>
        </div>
        {pinned.failure && (
          <div className="callout banner clip" data-tone="bad" title={describeFailure(pinned.failure)}>
            {describeFailure(pinned.failure)}
          </div>
        )}
        {pinned.note && pinned.note !== dismissed && (
          <div className="callout banner row" data-tone="warn" role="status">
            <span className="grow">{pinned.note}</span>
            <IconButton icon={X} label="Dismiss" onClick={() => setDismissed(pinned.note)} />
          </div>
        )}
        {pinned.warning && (
          <div className="callout banner" data-tone="warn" role="alert">
            {pinned.warning}
          </div>
        )}
      </>
    );
  }
  return (
    <>
      {phone && otherDriver && (
        <div className="callout banner row" data-tone="accent" role="status">
          <span className="grow">A run from {otherDriver} is driving. You are watching.</span>
          <button onClick={stop}>Take over</button>
        </div>
      )}
      {phone && !otherDriver && <FastReaderOffer phone={phone} />}
      {phone?.state === 'ready' && notice && notice !== dismissed && (
        <div className="callout banner row" data-tone="warn" role="status">
          <span className="grow">{notice}</span>
          <IconButton icon={X} label="Dismiss" onClick={() => setDismissed(notice)} />
        </div>
      )}
    </>
  );
}
