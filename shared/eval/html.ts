import { escapeUTF8 as escape } from 'entities/escape';
import type { Representation } from '../agent/prompt/representation';
import { count, formatSeconds } from '../text/amounts';
import { STYLE } from './html-style';
import { caseOf, type Results, type Trial } from './results';
import type { Estimate } from './statistics';
import { type Measure, summarise } from './summary';
import { describeComparison, describeTrial, formatEstimate, INTERVALS, titleOf } from './wording';

/** One page with no script, which loads nothing. */
export function resultsHtml(results: Results): string {
  const { representations, measures, comparisons, tags } = summarise(results);
  const title = escape(titleOf(results));
  const settings = Object.entries(results.settings).map(
    ([name, value]) => `<div><dt>${escape(name)}</dt><dd>${escape(value)}</dd></div>`,
  );
  const charts = (some: Measure[]): string =>
    `<div class="charts">${some.map((measure) => chart(measure, representations)).join('')}</div>`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${title}</title>
<style>${STYLE}</style>
<main>
<h1>${title}</h1>
<dl>${settings.join('')}</dl>
${comparisons.map((comparison) => `<p class="finding">${escape(describeComparison(comparison))}</p>`).join('')}
<h2>Measures</h2>
<p class="muted">${INTERVALS} Whiskers draw them.</p>
${charts(measures)}
${tags.length > 0 ? `<h2>Success by kind of task</h2>${charts(tags)}` : ''}
<h2>Trials</h2>
${trialsTable(results.trials, representations)}
<p class="muted">The same data: <a href="results.json">results.json</a>, <a href="results.csv">results.csv</a></p>
</main>
</html>
`;
}

function chart({ label, meaning, by }: Measure, representations: Representation[]): string {
  const ends = Object.values(by).map((estimate?: Estimate) =>
    estimate?.count === undefined ? Math.max(estimate?.value ?? 0, estimate?.interval?.[1] ?? 0) : 1,
  );
  const x = (amount: number): string => `${((100 * amount) / (Math.max(...ends) || 1)).toFixed(1)}%`;
  const row = (representation: Representation): string => {
    const estimate = by[representation];
    const [value, spread] = formatEstimate(estimate);
    const [low, high] = estimate?.interval?.map(x) ?? [];
    const cap = (at?: string): string => `<line x1="${at}" x2="${at}" y1="3" y2="11"/>`;
    const whisker = low === high ? '' : `<line x1="${low}" x2="${high}" y1="7" y2="7"/>${cap(low)}${cap(high)}`;
    const bar = `<rect class="${representation}" width="${x(estimate?.value ?? 0)}" height="14" rx="2"/>`;
    return `<span>${representation}</span><svg aria-hidden="true">${bar}${whisker}</svg><b>${value}</b><small>${spread}</small>`;
  };
  const caption = `<figcaption><h3>${escape(label)}</h3><p class="muted">${escape(meaning)}</p></figcaption>`;
  return `<figure>${caption}<div class="bars">${representations.map(row).join('')}</div></figure>`;
}

function trialsTable(trials: Trial[], representations: Representation[]): string {
  const cases = new Map<string, Trial[]>();
  for (const trial of trials) cases.set(caseOf(trial), [...(cases.get(caseOf(trial)) ?? []), trial]);
  const rows = [...cases.values()].map((same) => {
    const { task, seed, goal } = same[0]!;
    const cells = representations.map((name) => trialCell(same.find(({ representation }) => representation === name)));
    return `<tr><th scope="row">${escape(goal)}<p class="muted">${escape(task)}, seed ${seed}</p></th>${cells.join('')}</tr>`;
  });
  const head = ['Task', ...representations].map((name) => `<th scope="col">${name}</th>`).join('');
  return `<table><thead><tr>${head}</tr></thead><tbody>${rows.join('\n')}</tbody></table>`;
}

function trialCell(trial: Trial | undefined): string {
  if (!trial) return '<td class="muted">not run</td>';
  const { success, recording, actions, inputTokens, outputTokens = 0, totalMs, detail } = trial;
  const costs = [
    ...(actions === undefined ? [] : [count(actions, 'action')]),
    ...(inputTokens === undefined ? [] : [`${(inputTokens + outputTokens).toLocaleString('en')} tokens`]),
    formatSeconds(totalMs),
  ];
  const link = recording ? ` <a href="./${escape(encodeURI(recording))}">Recording</a>` : '';
  const badge = `<span class="badge ${success ? 'pass' : 'fail'}">${describeTrial(trial)}</span>`;
  return `<td>${badge}${link}<p>${costs.join(' · ')}</p><p class="muted">${escape(detail)}</p></td>`;
}
