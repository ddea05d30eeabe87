import type { Handlers } from '../../shared/rpc/server';
import { fromStored } from '../../shared/saved/stored-capture';
import { readRecording } from '../recording/open';
import type { App } from './app';

/** Reports are made in main, because only main knows the secrets to keep out of them. */
export function reportHandlers({
  hub,
  secrets,
  recordingManager,
}: App): Pick<Handlers, 'report.bug' | 'report.picture'> {
  return {
    'report.bug': async ({ capture, phone, recording, ...rest }, signal) => {
      const { makeBugReport } = await import('../report/make-bug-report');
      const dir = recording ?? (phone && recordingManager.now(phone)?.dir);
      const subject = {
        ...rest,
        capture: fromStored(capture),
        phone: phone ? hub.phone(phone).facts : undefined,
        recording: dir ? () => readRecording(dir) : undefined,
      };
      return makeBugReport(subject, secrets, signal);
    },
    'report.picture': async ({ capture: stored, screenshot, marks }) => {
      const { markPicture } = await import('../pictures/marked');
      const read = fromStored(stored);
      const capture = secrets.scrubCapture(read);
      return (await markPicture(capture, capture === read ? screenshot : undefined, marks)).png;
    },
  };
}
