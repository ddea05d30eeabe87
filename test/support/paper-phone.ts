import type { Phone } from '../../main/device/phone';
import type { PhoneAction } from '../../shared/device/actions';
import type { Crash } from '../../shared/device/crash';
import type { PhoneCapture } from '../../shared/device/phones';
import { LiveTracker } from '../../shared/diff/live-tracker';
import { captureOf } from '../shared/capture/build';

/** Its own time passes only with reads, each as long as a dump. */
const READ_MS = 2000;

/** A phone with no wire: it shows the nodes that the test gives it, and notes what it is sent. */
export function paperPhone(first: string[], react: (action: PhoneAction) => string[] | void = () => {}) {
  const listeners = new Set<(capture: PhoneCapture) => void>();
  const paper = {
    nodes: first,
    sent: [] as PhoneAction[],
    log: [] as string[],
    crash: undefined as Crash | undefined,
    reads: 0,
    /** Called before each read, for a screen that changes by itself. */
    onRead: () => {},
    readFailure: undefined as Error | undefined,
  };
  const tracker = new LiveTracker();
  const nowMs = () => paper.reads * READ_MS;
  const phone = {
    id: 'paper',
    info: () => ({ reader: { inUse: 'dump' } }),
    async capture(options?: { settle?: boolean }): Promise<PhoneCapture> {
      paper.onRead();
      paper.reads++;
      if (paper.readFailure) throw paper.readFailure;
      const capture: PhoneCapture = {
        ...captureOf(...paper.nodes),
        id: `capture-${paper.reads}`,
        reader: 'dump',
        settled: true,
        readAtMs: Date.now(),
        monotonicMs: performance.now(),
      };
      capture.live = tracker.see(capture, nowMs());
      listeners.forEach((listener) => listener(capture));
      // As a real phone is, it is watched a little after a text has changed by itself.
      return options?.settle && tracker.hasDoubtSince(nowMs() - 2 * READ_MS) ? phone.capture({}) : capture;
    },
    onCapture(listener: (capture: PhoneCapture) => void) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    async perform(action: PhoneAction) {
      paper.sent.push(action);
      tracker.noteInput(nowMs() + 1);
      paper.nodes = react(action) ?? paper.nodes;
      return {};
    },
    log: { follow: () => () => {}, crash: () => paper.crash, noteCrashReported() {}, take: () => [] },
    input: async () => {},
    keepAwake: async () => async () => {},
    cleanStatusBar: async () => async () => {},
    mayUseScrcpy: () => false,
    screenshot: async () => new Uint8Array(),
    facts: { clock: async () => undefined, media: async () => [], logcat: async () => paper.log },
  };
  return Object.assign(paper, { phone: phone as unknown as Phone });
}
