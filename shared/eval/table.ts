import type { Results } from './results';
import { summarise } from './summary';
import { describeComparison, formatEstimate, INTERVALS, titleOf } from './wording';

export function resultsTable(results: Results): string {
  const { representations, measures, comparisons } = summarise(results);
  const rows = [
    ['', ...representations],
    ...measures.map(({ label, by }) => [label, ...representations.map((name) => formatEstimate(by[name]).join('  '))]),
  ];
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]!.length));
  const line = (row: string[]): string => row.map((cell, column) => cell.padEnd(widthOf(column) + 3)).join('');
  const settings = Object.entries(results.settings).map(([name, value]) => `${name}: ${value}`);
  return [
    titleOf(results),
    settings.join('; '),
    '',
    ...rows.map((row) => line(row).trimEnd()),
    '',
    INTERVALS,
    ...comparisons.map(describeComparison),
  ].join('\n');
}
