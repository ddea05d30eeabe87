import type { Image } from '@napi-rs/canvas';
import type { Capture } from '../../shared/capture/capture';
import type { Size } from '../../shared/geometry';
import { fitScreenshot } from '../../shared/saved/fit-screenshot';

/** Twice an 8K display. A small file can claim far more, and each pixel takes four bytes. */
const MAX_PIXELS = 66_000_000;

/** A capture's screenshot and what it covers in the tree's pixels, or why it cannot be used. */
export async function loadScreenshot(
  capture: Capture,
  screenshot: Uint8Array,
): Promise<{ image: Image; display: Size } | { why: string }> {
  const { loadImage } = await import('@napi-rs/canvas');
  const image = await loadImage(Buffer.from(screenshot)).catch(() => undefined);
  if (!image) return { why: 'The screenshot cannot be read as a picture.' };
  const { width, height } = image;
  if (width * height > MAX_PIXELS) return { why: 'The screenshot is far larger than any display.' };
  const { display, mismatch } = fitScreenshot(capture, { width, height });
  return mismatch ? { why: mismatch } : { image, display };
}
