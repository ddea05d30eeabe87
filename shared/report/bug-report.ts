import type { Capture } from '../capture/capture';
import { shortClass } from '../capture/short-names';
import type { Versions } from '../device/facts';
import type { Explanation } from '../explain/explanation';
import type { StepEntry } from '../recording/format';
import { appOf, semanticNodeOf } from '../semantic/semantic';
import { excerpt } from '../semantic/words';
import { count } from '../text/amounts';
import { markdownBlock, markdownText } from '../text/markdown';
import type { Bundle, Mark } from './bundle';

export const REPORT_FILES = {
  markdown: 'report.md',
  picture: 'screenshot.png',
  capture: 'screen.tapscope',
  log: 'logcat.txt',
} as const;

/** A part that a report lacks. `why` is one or two sentences. */
export interface Missing {
  part: 'Screenshot' | 'Explanation' | 'Steps' | 'Logcat' | 'Versions';
  why: string;
}

/** What goes into a bug report, with secrets already removed. */
export interface BugFacts {
  capture: Capture;
  query?: string;
  explanation?: Explanation;
  marks: Mark[];
  recording?: { title: string; startedAt: string; steps: Pick<StepEntry, 'description' | 'state'>[] };
  log?: string[];
  versions?: Versions;
  /** What a saved capture says of its phone. */
  phoneName?: string;
  missing: Missing[];
}

export interface BugReport {
  markdown: string;
  files: Bundle;
  missing: Missing[];
}

/** These keep the Markdown short enough to paste into an issue. The log's file has more. */
const SHOWN = { steps: 50, logLines: 30, lineLength: 300 };

const STEP_NOTES: Partial<Record<StepEntry['state'], string>> = {
  failed: ' **(failed)**',
  uncertain: ' (result uncertain)',
  invalid: ' (not sent)',
  rejected: ' (not sent)',
  dropped: ' (not sent)',
};

function factsTable({ capture, versions, phoneName }: BugFacts): string {
  const { size, facts } = capture;
  const app = versions?.app;
  const rows = {
    App: appOf(capture),
    'App version': app && (app.name ? `${app.name} (code ${app.code})` : `code ${app.code}`),
    Activity: facts.activity,
    Android: versions && `${versions.android} (API ${versions.sdk})`,
    Phone: versions ? `${versions.manufacturer} ${versions.model}` : phoneName,
    Display: `${size.width} × ${size.height} px${facts.densityDpi ? `, ${facts.densityDpi} dpi` : ''}`,
    Language: facts.locale,
  };
  const lines = Object.entries(rows).flatMap(([name, value]) => (value ? `| ${name} | ${markdownText(value)} |` : []));
  return ['| Fact | Value |', '| --- | --- |', ...lines].join('\n');
}

function markLine(capture: Capture, { raw, label }: Mark): string[] {
  const node = capture.nodes[raw];
  if (!node) return [];
  const [left, top, right, bottom] = node.bounds;
  const words = node.text || node.description || semanticNodeOf(capture, raw)?.label;
  const parts = [
    shortClass(node.className),
    words && excerpt(words, 80),
    node.resourceId && `with the id ${node.resourceId}`,
  ];
  return [
    `- Mark ${label}: ${markdownText(`${parts.filter(Boolean).join(' ')} at [${left},${top}][${right},${bottom}]`)}`,
  ];
}

function explanationParts({ capture, query, explanation, marks }: BugFacts): string[] {
  if (!explanation) return [];
  const { cause, message, warning, locator } = explanation;
  return [
    '## Explanation',
    ...(query ? ['Looked for:', markdownBlock(query)] : []),
    `**${cause}:** ${markdownText([message, warning].join(' '))}`,
    marks.flatMap((mark) => markLine(capture, mark)).join('\n'),
    ...(locator ? ['A locator that selects it:', markdownBlock(locator)] : []),
  ];
}

function stepParts({ recording }: BugFacts): string[] {
  if (!recording) return [];
  const { title, startedAt, steps } = recording;
  const lines = steps.map(({ description, state }, at) => {
    // At the start of a list item, these would begin a heading or another list.
    const text = markdownText(description).replace(/^[#+-]|(?<=^\d+)[.)]/, '\\$&');
    return `${at + 1}. ${text}${STEP_NOTES[state] ?? ''}`;
  });
  const cut = steps.length > SHOWN.steps ? ` These are the last ${SHOWN.steps} of ${steps.length}.` : '';
  return [
    '## Steps so far',
    `From the recording ${markdownText(excerpt(title, 120))}, begun at ${startedAt}.${cut}`,
    lines.slice(-SHOWN.steps).join('\n'),
  ];
}

function logParts({ log }: BugFacts): string[] {
  if (!log) return [];
  const shown = log.slice(-SHOWN.logLines).map((line) => line.slice(0, SHOWN.lineLength));
  const which = shown.length < log.length ? `The last ${shown.length} of the` : 'The';
  return [
    '## Logcat',
    `${which} ${count(log.length, 'line')} in ${REPORT_FILES.log}:`,
    markdownBlock(shown.join('\n')),
  ];
}

export function bugMarkdown(facts: BugFacts): string {
  const app = appOf(facts.capture);
  const missing = facts.missing.map(({ part, why }) => `- **${part}:** ${markdownText(why)}`);
  const parts = [
    `# Bug report${app ? ` for ${markdownText(app)}` : ''}`,
    factsTable(facts),
    ...explanationParts(facts),
    ...stepParts(facts),
    ...logParts(facts),
    '## Screen',
    `![The screen](${REPORT_FILES.picture})`,
    `To inspect it, open ${REPORT_FILES.capture} in Tapscope.`,
    ...(missing.length > 0 ? ['## Not in this report', missing.join('\n')] : []),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}
