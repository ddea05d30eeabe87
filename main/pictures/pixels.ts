import type { Pixels } from '../../shared/audit/measure-text';
import type { Capture } from '../../shared/capture/capture';
import type { Version } from '../../shared/target/versions/controls';
import { loadScreenshot } from './screenshot';

/** The decoded screenshot of a capture, or why it cannot be used. */
export async function pixelsOf(capture: Capture, screenshot: Uint8Array): Promise<Pixels | { why: string }> {
  const loaded = await loadScreenshot(capture, screenshot);
  if ('why' in loaded) return loaded;
  const { image, display } = loaded;
  const { width, height } = image;
  const { createCanvas } = await import('@napi-rs/canvas');
  const context = createCanvas(width, height).getContext('2d');
  context.drawImage(image, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  return { data, width, height, display };
}

export interface Pictured {
  capture: Capture;
  screenshot?: Uint8Array;
}

/** Two screens, ready to be matched. Looks count only where both have a screenshot that fits. */
export async function decodeVersions(was: Pictured, now: Pictured): Promise<[Version, Version]> {
  const decode = async ({ capture, screenshot }: Pictured): Promise<Version> => {
    const pixels = screenshot && was.screenshot && now.screenshot && (await pixelsOf(capture, screenshot));
    return { capture, pixels: pixels && 'data' in pixels ? pixels : undefined };
  };
  return Promise.all([decode(was), decode(now)]);
}
