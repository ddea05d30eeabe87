import { auditCapture, type Audit, type AuditOptions } from '../../shared/audit/audit';
import type { Capture } from '../../shared/capture/capture';
import { loadScreenshot } from './screenshot';

async function pixelsOf(capture: Capture, screenshot: Uint8Array): Promise<AuditOptions['pixels']> {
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

export async function auditWithScreenshot(
  capture: Capture,
  screenshot?: Uint8Array,
  densityDpi?: number,
): Promise<Audit> {
  return auditCapture(capture, { densityDpi, pixels: screenshot && (await pixelsOf(capture, screenshot)) });
}
