import { useEffect } from 'react';
import { create } from 'zustand';
import { type Audit, auditCapture, type AuditOptions, SECURE_SCREEN, VIDEO_FRAME } from '../../shared/audit/audit';
import type { Capture } from '../../shared/capture/capture';
import { sameScreen, sameScreenAndIndexes } from '../../shared/diff/same-screen';
import { messageOf } from '../../shared/errors';
import { api } from '../platform/connection';
import { type Pinned, useCapture, useDensity, useScreen } from '../inspector/screen-store';
import { pixelsOf, stillPictureOf } from '../inspector/still-picture';
import { usePhones } from '../phones/phones-store';

interface Subject {
  capture: Capture;
  pinned?: Pinned;
  densityDpi?: number;
}

const useAudited = create<{ subject?: Subject; audit?: Audit }>(() => ({}));

/** Contrast is measured on a real screenshot. For a frozen frame, the phone has one while it still shows that screen. */
async function pixelsFor({ capture, pinned }: Subject): Promise<AuditOptions['pixels']> {
  if (pinned?.warning) return { why: pinned.warning };
  const phone = usePhones.getState().viewed;
  const { live, freshness } = useScreen.getState();
  const isOnPhone =
    !pinned ||
    (pinned.kind === 'frozen' &&
      pinned.picture?.isVideoFrame &&
      live &&
      freshness !== 'stale' &&
      sameScreen(capture, live));
  if (isOnPhone && phone && (await api.call('phone.system', { phone })).isSecure) return SECURE_SCREEN;
  const picture =
    isOnPhone && phone ? await stillPictureOf(await api.call('phone.screenshot', { phone })) : pinned?.picture;
  if (!picture) return undefined;
  if (picture.isVideoFrame) return VIDEO_FRAME;
  const { data, width, height } = await pixelsOf(picture);
  return { data, width, height, display: pinned?.display ?? capture.size };
}

async function audit(subject: Subject): Promise<void> {
  const known = useAudited.getState().subject;
  const isKnown = known && known.pinned === subject.pinned && known.densityDpi === subject.densityDpi;
  if (isKnown && sameScreenAndIndexes(known.capture, subject.capture)) return;
  useAudited.setState({ subject, audit: undefined });
  const pixels = await pixelsFor(subject).catch((error: unknown) => ({ why: messageOf(error) }));
  if (useAudited.getState().subject !== subject) return;
  useAudited.setState({ audit: auditCapture(subject.capture, { densityDpi: subject.densityDpi, pixels }) });
}

/** The audit of what is on show, once that is at rest. Nothing is measured unless it `isWanted`. */
export function useAudit(isWanted = true): Audit | undefined {
  const capture = useCapture();
  const densityDpi = useDensity();
  const pinned = useScreen((state) => state.pinned);
  const isStale = useScreen(({ freshness }) => freshness === 'stale') && !pinned;
  useEffect(() => {
    if (isWanted && capture && !isStale) void audit({ capture, pinned, densityDpi });
  }, [isWanted, capture, pinned, densityDpi, isStale]);
  return useAudited(({ subject, audit }) =>
    isWanted && capture && subject && sameScreenAndIndexes(subject.capture, capture) ? audit : undefined,
  );
}
