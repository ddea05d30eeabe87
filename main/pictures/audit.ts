import { auditCapture, type Audit, type AuditOptions } from '../../shared/audit/audit';
import type { Capture } from '../../shared/capture/capture';
import { fitScreenshot } from '../../shared/saved/fit-screenshot';

/** Twice an 8K display. A small file can claim far more, and each pixel takes four bytes. */
const MAX_PIXELS = 66_000_000;

async function pixelsOf(capture: Capture, screenshot: Uint8Array): Promise<AuditOptions['pixels']> {
  const { createCanvas, loadImage } = await import('@napi-rs/canvas');
  const image = await loadImage(Buffer.from(screenshot)).catch(() => undefined);
  if (!image) return { why: 'The screenshot cannot be read as a picture.' };
  const { width, height } = image;
  if (width * height > MAX_PIXELS) return { why: 'The screenshot is far larger than any display.' };
  const { display, mismatch } = fitScreenshot(capture, { width, height });
  if (mismatch) return { why: mismatch };
  const context = createCanvas(width, height).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  return { data, width, height, display };
}

export async function auditWithScreenshot(
  capture: Capture,
  screenshot?: Uint8Array,
  densityDpi?: number,
): Promise<Audit> {
  return auditCapture(capture, { densityDpi, pixels: screenshot && (await pixelsOf(capture, screenshot)) });
}
