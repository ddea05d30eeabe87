import { escapeUTF8 as text } from 'entities/escape';
import { formatSeconds } from '../../text/amounts';
import { REPORT_STYLE } from './html-style';
import {
  type Attempt,
  describeReport,
  describeStatus,
  type ProposedChange,
  TEST_STATUSES,
  type TestFailure,
  type TestReport,
  type TestResult,
  timeOf,
} from './report';

/** The files beside the report that show a run: its player, and the screenshots that it failed on. */
export interface RunLinks {
  page: string;
  pictures: Map<TestFailure, string>;
}

type LinksOf = (attempt: Attempt) => RunLinks | undefined;

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'";

/** Colours the lines of a diff. */
function diffLines(diff: string): string {
  const classOf = (line: string): string =>
    /^(\+\+\+|---|@@) /.test(line) ? 'muted' : ({ '+': 'added', '-': 'removed' }[line[0] ?? ''] ?? '');
  return diff
    .trimEnd()
    .split('\n')
    .map((line) => `<span class="${classOf(line)}">${text(line) || ' '}</span>`)
    .join('');
}

function failureBlock(failure: TestFailure, links: RunLinks | undefined, title: string): string {
  const { cause, message, step, crash, screen, recordedStep } = failure;
  const picture = links?.pictures.get(failure);
  const [lead = '', ...rest] = message.split('\n');
  const open = links && `${text(links.page)}${recordedStep ? `#step-${recordedStep}` : ''}`;
  return `<div class="failure">
<div>
${title && `<h3>${title}</h3>`}
${step ? `<p><strong>${text(step.description)}</strong> <code class="muted">${text(step.file)}:${step.line}</code></p>` : ''}
<p><span class="cause">${cause}</span> ${text(lead)}</p>
${rest.length > 0 ? `<pre class="diff">${diffLines(rest.map((line) => line.trim()).join('\n'))}</pre>` : ''}
${crash ? `<pre tabindex="0">${text(crash.trace)}</pre>` : ''}
${screen ? `<details><summary>The screen's text</summary><pre>${text(screen)}</pre></details>` : ''}
${open ? `<p><a href="${open}">Open this step in the player</a></p>` : ''}
</div>
${picture ? `<a href="${open}"><img src="${text(picture)}" alt="The screen at the failure"></a>` : ''}
</div>`;
}

function resultBlock(result: TestResult, linksOf: LinksOf): string {
  const { name, file, tags, phone, status, attempts } = result;
  const page = attempts.map(linksOf).at(-1)?.page;
  const failures = attempts.map((attempt, at) => {
    const title = attempts.length > 1 ? `Try ${at + 1} of ${attempts.length}` : '';
    return attempt.failures.map((failure) => failureBlock(failure, linksOf(attempt), title)).join('');
  });
  return `<article>
<div class="head">
<span class="badge ${status}">${describeStatus(status)}</span>
<h2>${page ? `<a href="${text(page)}">${text(name)}</a>` : text(name)}</h2>
<code class="muted">${text(file)}</code>
${tags.map((tag) => `<span class="tag">${text(tag)}</span>`).join('')}
<span class="muted end">${[phone && text(phone), attempts.length > 0 && formatSeconds(timeOf(result))].filter(Boolean).join(' · ')}</span>
</div>
${failures.join('')}
</article>`;
}

function changeBlock({ file, reasons, diff, isAccepted }: ProposedChange): string {
  return `<article>
<div class="head"><span class="badge ${isAccepted ? 'passed' : 'flaky'}">${isAccepted ? 'accepted' : 'proposed'}</span><h2>${text(file)}</h2></div>
<div class="failure"><div>${reasons.map((reason) => `<p>${text(reason)}</p>`).join('')}<pre class="diff">${diffLines(diff)}</pre></div></div>
</article>`;
}

/** The report's first page, with failures first. It has no script, and reaches no network. */
export function reportPage(report: TestReport, linksOf: LinksOf): string {
  const { results, counts, changes, startedAt } = report;
  const sorted = TEST_STATUSES.flatMap((wanted) => results.filter(({ status }) => status === wanted));
  const bar = TEST_STATUSES.map((status) => `<i class="${status}" style="flex:${counts[status]}"></i>`);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${describeReport(report)} · Tapscope</title>
<style>${REPORT_STYLE}</style>
<main>
<p class="muted">Tapscope test · ${startedAt.slice(0, 16).replace('T', ' ')} UTC</p>
<h1>${describeReport(report)}</h1>
<div class="bar">${bar.join('')}</div>
<section aria-label="Flows">${sorted.map((result) => resultBlock(result, linksOf)).join('\n')}</section>
${changes.length > 0 ? `<h2 class="title">Repairs</h2><section aria-label="Repairs">${changes.map(changeBlock).join('\n')}</section>` : ''}
</main>
</html>
`;
}
