import { auditCapture, type Audit } from '../../shared/audit/audit';
import type { Capture } from '../../shared/capture/capture';
import { pixelsOf } from './pixels';

export async function auditWithScreenshot(
  capture: Capture,
  screenshot?: Uint8Array,
  densityDpi?: number,
): Promise<Audit> {
  return auditCapture(capture, { densityDpi, pixels: screenshot && (await pixelsOf(capture, screenshot)) });
}
