import { useEffect } from 'react';
import { create } from 'zustand';
import { type Audit, auditCapture, type AuditOptions, SECURE_SCREEN, VIDEO_FRAME } from '../../shared/audit/audit';
import type { Capture } from '../../shared/capture/capture';
import { sameScreenAndIndexes } from '../../shared/diff/same-screen';
import { messageOf } from '../../shared/errors';
import { api } from '../platform/connection';
import { type Pinned, useCapture, useDensity, useScreen } from '../inspector/screen-store';
import { pixelsOf, type StillPicture, stillPictureOf } from '../inspector/still-picture';
import { usePhones } from '../phones/phones-store';

interface Subject {
  capture: Capture;
  pinned?: Pinned;
  densityDpi?: number;
  /** For the live phone, whose colours can change while its tree does not. */
  pictureVersion?: number;
}

const useAudited = create<{ subject?: Subject; audit?: Audit; picture?: StillPicture }>(() => ({}));

/** Contrast is measured on a real screenshot. For a frozen frame, the phone has one until its picture changes. */
async function pictureFor({
  capture,
  pinned,
}: Subject): Promise<{ picture?: StillPicture; pixels?: AuditOptions['pixels'] }> {
  if (pinned?.warning) return { pixels: { why: pinned.warning } };
  const { freshness, pictureVersion } = useScreen.getState();
  const isOnPhone = !pinned || (pinned.pictureVersion === pictureVersion && freshness !== 'stale');
  const phone = isOnPhone ? usePhones.getState().viewed : undefined;
  if (phone && (await api.call('phone.system', { phone })).isSecure) return { pixels: SECURE_SCREEN };
  const picture = phone ? await stillPictureOf(await api.call('phone.screenshot', { phone })) : pinned?.picture;
  if (!picture || picture.isVideoFrame) return { picture, pixels: picture && VIDEO_FRAME };
  const { data, width, height } = await pixelsOf(picture);
  return { picture, pixels: { data, width, height, display: pinned?.display ?? capture.size } };
}

async function audit(subject: Subject): Promise<void> {
  const known = useAudited.getState().subject;
  const isSameTree =
    known &&
    known.pinned === subject.pinned &&
    known.densityDpi === subject.densityDpi &&
    sameScreenAndIndexes(known.capture, subject.capture);
  if (isSameTree && known.pictureVersion === subject.pictureVersion) return;
  // While only the colours are measured again the list stays, or a blinking cursor would keep emptying it.
  useAudited.setState(isSameTree ? { subject } : { subject, audit: undefined, picture: undefined });
  const { picture, pixels } = await pictureFor(subject).catch((error: unknown) => ({
    picture: undefined,
    pixels: { why: messageOf(error) },
  }));
  if (useAudited.getState().subject !== subject) return;
  useAudited.setState({ picture, audit: auditCapture(subject.capture, { densityDpi: subject.densityDpi, pixels }) });
}

/** The picture that the last audit was made on. */
export function auditedPicture(): StillPicture | undefined {
  return useAudited.getState().picture;
}

/** The audit of what is on show, once that is at rest. Nothing is measured unless it `isWanted`. */
export function useAudit(isWanted = true): Audit | undefined {
  const capture = useCapture();
  const densityDpi = useDensity();
  const pinned = useScreen((state) => state.pinned);
  const isStale = useScreen(({ freshness }) => freshness === 'stale') && !pinned;
  const pictureVersion = useScreen((state) => (isWanted && !pinned ? state.pictureVersion : undefined));
  useEffect(() => {
    if (isWanted && capture && !isStale) void audit({ capture, pinned, densityDpi, pictureVersion });
  }, [isWanted, capture, pinned, densityDpi, pictureVersion, isStale]);
  return useAudited(({ subject, audit }) =>
    isWanted && capture && subject && sameScreenAndIndexes(subject.capture, capture) ? audit : undefined,
  );
}
