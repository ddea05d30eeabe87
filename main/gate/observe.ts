import { randomUUID } from 'node:crypto';
import type { Observation } from '../../shared/device/phones';
import { failureOf, type ErrorCode } from '../../shared/errors';
import { isLandscape } from '../../shared/geometry';
import type { CaptureOptions, Phone } from '../device/phone';

/** Failures that a screenshot would not get around, or that only the user can mend. */
const FINAL: ErrorCode[] = ['disconnected', 'offline', 'unauthorized', 'reader-held'];

/** The screen, and the crash that led to it if one did. */
export async function observe(phone: Phone, options: CaptureOptions, signal: AbortSignal): Promise<Observation> {
  const screen = await readScreen(phone, options, signal);
  const crash = phone.log.crash();
  return crash ? { ...screen, crash } : screen;
}

/** A capture; or, when no tree can be read, the screenshot with no nodes and the reason. */
async function readScreen(phone: Phone, options: CaptureOptions, signal: AbortSignal): Promise<Observation> {
  const times = { readAtMs: Date.now(), monotonicMs: performance.now() };
  try {
    return await phone.capture(options, signal);
  } catch (error) {
    const { code, message } = failureOf(error);
    if (signal.aborted || FINAL.includes(code)) throw error;
    const [{ size, ...facts }, screenshot] = await Promise.all([
      phone.facts.system(signal),
      phone.screenshot(signal),
    ]).catch(() => Promise.reject(error as Error));
    return {
      id: randomUUID(),
      format: 'uiautomator',
      reader: phone.info().reader.inUse,
      nodes: [],
      windows: [],
      toasts: [],
      size,
      rotation: isLandscape(size) ? 1 : 0,
      facts,
      settled: false,
      ...times,
      screenshot,
      readFailure: message,
    };
  }
}
