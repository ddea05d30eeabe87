import type { Capture } from '../capture/capture';
import { WHY_BLACK } from '../capture/secure-screen';
import { TapscopeError } from '../errors';
import { withoutPasswords } from '../redaction/without-passwords';
import { controlsOf } from './controls';
import { duplicateLabels } from './duplicate-label';
import type { Audit } from './finding';
import type { Pixels } from './measure-text';
import { lowContrast } from './low-contrast';
import { smallTargets } from './small-target';
import { statelessToggles } from './stateless-toggle';
import { unlabeledControls } from './unlabeled';

export type { Audit, AuditRule } from './finding';

export interface AuditOptions {
  /** Overrides the capture's own. It is never guessed. */
  densityDpi?: number;
  /** The screenshot's, or why there are none to measure. */
  pixels?: Pixels | { why: string };
}

/** Below this share of the display's pixels, thin strokes blend into their ground and read as paler than they are. */
const SMALLEST_SCALE = 0.5;
/** The most that a system bar takes of the display. */
const BAR_SHARE = 0.08;

export const VIDEO_FRAME = { why: 'The picture is a frame of the video, which blurs the colours of small text.' };

export const SECURE_SCREEN = { why: WHY_BLACK };

/** Whether a screenshot is black apart from the system's bars, as that of a secure screen is. */
function isBlack({ data, width, height }: Pixels): boolean {
  const [marginX, marginY] = [Math.floor(width * BAR_SHARE), Math.floor(height * BAR_SHARE)];
  for (let y = marginY; y < height - marginY; y++) {
    const row = data.subarray(4 * (y * width + marginX), 4 * ((y + 1) * width - marginX));
    if (row.some((value, at) => value !== 0 && at % 4 !== 3)) return false;
  }
  return true;
}

function measurable(pixels: AuditOptions['pixels']): Pixels | { why: string } {
  if (!pixels || 'why' in pixels) return pixels ?? { why: 'There is no screenshot to measure.' };
  const { data, width, display } = pixels;
  // A file that is cut off still decodes, and leaves the rows that it lacks transparent.
  if (data.at(-1 - 4 * (width >> 1)) === 0) return { why: 'The screenshot is cut off or transparent.' };
  if (width < SMALLEST_SCALE * display.width)
    return { why: 'The screenshot is less than half the size of the display.' };
  if (isBlack(pixels))
    return { why: 'The screenshot is black, as when the app forbids pictures (FLAG_SECURE) or the screen is off.' };
  return pixels;
}

export function auditCapture(original: Capture, options: AuditOptions = {}): Audit {
  const { densityDpi = original.facts.densityDpi } = options;
  if (densityDpi !== undefined && !(densityDpi > 0 && Number.isFinite(densityDpi))) {
    throw new TapscopeError('usage', 'The density must be a number of dpi above 0, such as 420.');
  }
  // Findings quote the screen, and are made to be passed on.
  const capture = withoutPasswords(original);
  const controls = controlsOf(capture);
  const skipped: Audit['skipped'] = [];
  if (densityDpi === undefined) {
    skipped.push({ rule: 'small-target', why: `The phone's density is not known. "adb shell wm density" prints it.` });
  }
  const pixels = measurable(capture.facts.isSecure ? SECURE_SCREEN : options.pixels);
  const contrast = 'why' in pixels ? pixels : lowContrast(capture, pixels, densityDpi);
  if ('why' in contrast) skipped.push({ rule: 'low-contrast', why: contrast.why });
  const findings = [
    ...unlabeledControls(capture, controls),
    ...(densityDpi === undefined ? [] : smallTargets(capture, controls, densityDpi)),
    ...duplicateLabels(controls),
    ...('why' in contrast ? [] : contrast),
    ...statelessToggles(capture, controls),
  ];
  return { findings, skipped };
}
