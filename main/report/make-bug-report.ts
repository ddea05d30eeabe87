import type { Capture } from '../../shared/capture/capture';
import { WHY_BLACK } from '../../shared/capture/secure-screen';
import { messageOf, TapscopeError } from '../../shared/errors';
import { explain, explainNode } from '../../shared/explain/explain';
import type { Explanation } from '../../shared/explain/explanation';
import type { Recording } from '../../shared/recording/recording';
import { withoutCredentials } from '../../shared/redaction/credentials';
import type { KnownSecrets } from '../../shared/redaction/known-secrets';
import { mentionsSecret } from '../../shared/redaction/secrets';
import { passwordMatcherOf, withoutPasswords } from '../../shared/redaction/without-passwords';
import { type BugFacts, bugMarkdown, type BugReport, type Missing, REPORT_FILES } from '../../shared/report/bug-report';
import type { Mark } from '../../shared/report/bundle';
import { saveCapture, type SavedCapture } from '../../shared/saved/saved-capture';
import { appOf } from '../../shared/semantic/semantic';
import type { PhoneFacts } from '../device/phone';
import { markPicture } from '../pictures/marked';

export interface BugSubject extends SavedCapture {
  /** A text or locator to explain. */
  query?: string;
  /** The raw node that the user points at. */
  selected?: number;
  /** Absent for a file. */
  phone?: Pick<PhoneFacts, 'logcat' | 'versions'>;
  recording?: () => Recording;
  /** Steps that began later, in milliseconds since the epoch, are left out. */
  untilMs?: number;
}

const LOG_LINES = 500;
const MAX_CANDIDATES = 5;
const NO_PHONE = 'The report was made from a file, with no phone to ask.';

function lacking(why: string): never {
  throw new TapscopeError('not-found', why);
}

function marksOf(explanation: Explanation | undefined, selected: number | undefined): Mark[] {
  const candidates = explanation?.cause === 'several' || explanation?.raw === null ? explanation.candidates : [];
  const raws = [explanation?.raw, ...candidates.slice(0, MAX_CANDIDATES), selected].filter(
    (raw) => typeof raw === 'number',
  );
  return [...new Set(raws)].map((raw, at) => ({ raw, label: String(at + 1) }));
}

function explanationOf(capture: Capture, query: string, selected: number | undefined): Explanation {
  if (query) return explain(capture, query);
  return selected === undefined ? lacking('No control or locator was named.') : explainNode(capture, selected);
}

function stepsOf(
  { recording, untilMs = Infinity }: BugSubject,
  scrub: (text: string) => string,
): BugFacts['recording'] {
  const { manifest, steps: all } = recording?.() ?? lacking('Nothing was recorded on the way to this screen.');
  const steps = all
    .filter(({ startMs }) => Date.parse(manifest.startedAt) + startMs <= untilMs)
    .map(({ description, state }) => ({ description: scrub(description), state }));
  if (steps.length === 0) lacking('The recording has no step before this screen.');
  return { title: scrub(manifest.title), startedAt: manifest.startedAt, steps };
}

/** Gathers a bug report, and removes secrets from all of it. A part that cannot be had is named in it, with the cause. */
export async function makeBugReport(
  subject: BugSubject,
  secrets: KnownSecrets,
  signal?: AbortSignal,
): Promise<BugReport> {
  const { phone, selected, phoneName, isVideoFrame } = subject;
  const missing: Missing[] = [];
  const passwords = passwordMatcherOf(subject.capture);
  const scrub = (text: string): string => passwords.scrub(secrets.scrub(text));
  async function gather<Part>(part: Missing['part'], read: () => Promise<Part> | Part): Promise<Part | undefined> {
    try {
      return await read();
    } catch (error) {
      signal?.throwIfAborted();
      missing.push({ part, why: scrub(messageOf(error)) });
      return undefined;
    }
  }

  const capture = withoutPasswords(secrets.scrubCapture(subject.capture));
  // A capture that was scrubbed before it came here has lost its screenshot already.
  const showsSecret = capture !== subject.capture || capture.nodes.some(({ text }) => mentionsSecret(text));
  const whyWithheld = showsSecret ? 'The screen may show a secret.' : capture.facts.isSecure ? WHY_BLACK : undefined;
  const screenshot = whyWithheld ? undefined : subject.screenshot;
  const query = scrub(subject.query?.trim() ?? '');
  const explanation = await gather('Explanation', () => explanationOf(capture, query, selected));
  const marks = marksOf(explanation, selected);
  const { png, whyDrawn } = await markPicture(capture, screenshot, marks);
  if (whyDrawn)
    missing.push({ part: 'Screenshot', why: `${whyWithheld ?? whyDrawn} The picture is drawn from the tree.` });

  const app = appOf(capture);
  const recording = await gather('Steps', () => stepsOf(subject, scrub));
  const log = await gather('Logcat', async () => {
    const lines = await (phone ?? lacking(NO_PHONE)).logcat(
      { packageName: app.includes('.') ? app : undefined, limit: LOG_LINES },
      signal,
    );
    return lines.length > 0
      ? lines.map(scrub).map(withoutCredentials)
      : lacking("The phone's log has no line of this app.");
  });
  const versions = await gather('Versions', () => (phone ?? lacking(NO_PHONE)).versions(app, signal));
  if (versions && !versions.app) missing.push({ part: 'Versions', why: "The phone does not tell this app's version." });

  const markdown = bugMarkdown({ capture, query, explanation, marks, recording, log, versions, phoneName, missing });
  const files = {
    [REPORT_FILES.markdown]: markdown,
    [REPORT_FILES.picture]: png,
    [REPORT_FILES.capture]: saveCapture({ capture, screenshot, isVideoFrame, phoneName: versions?.model ?? phoneName }),
    ...(log && { [REPORT_FILES.log]: `${log.join('\n')}\n` }),
  };
  return { markdown, files, missing };
}
