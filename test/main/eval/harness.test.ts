import { expect, test } from 'vitest';
import { runCli } from '../../support/cli';

const listed = async (seed: string) => (await runCli(['eval', '--list', '--json', '--seed', seed])).json();

test('the suite has 33 tasks or more, with the hard cases, and a seed sets their parameters', async () => {
  const [first, again, second] = await Promise.all([listed('1'), listed('1'), listed('2')]);
  expect(first.length).toBeGreaterThanOrEqual(33);
  expect(first.flatMap(({ tags }: { tags: string[] }) => tags)).toEqual(
    expect.arrayContaining([
      'unlabeled icon',
      'hidden control',
      'repeated items',
      'dialog',
      'custom slider',
      'question',
      'long list',
      'date',
      'two apps',
      'long text',
      'clipboard',
      'form',
      'already met',
    ]),
  );
  expect(again).toEqual(first);
  expect(second).not.toEqual(first);
});

test(
  'doing nothing, claiming success and near misses score 0, and known-good steps pass every task',
  { tags: 'slow', timeout: 500_000 },
  async () => {
    const tasks: { name: string; criteria?: unknown }[] = await listed('1');
    // A run mostly waits for the screen to rest, so the halves go side by side.
    const halves = [0, 1].map((half) => tasks.filter((_, at) => at % 2 === half).map(({ name }) => name));
    const runs = await Promise.all(
      halves.map((names) => runCli(['eval', '--check-harness', '--json', '--only', names.join()])),
    );
    const checks = runs.flatMap((run) => run.json().checks);
    expect(checks.flatMap(({ faults }) => faults)).toEqual([]);
    const totals = (script: string) =>
      ['trials', 'passed', 'falseCompletions'].map((count) =>
        checks.filter(({ name }) => name === script).reduce((total, check) => total + check[count], 0),
      );
    expect(['idle', 'boastful', 'known-good', 'near-miss'].map(totals)).toEqual([
      [tasks.length, 0, 0],
      // The user's criteria keep a boast from completing.
      [tasks.length, 0, tasks.filter(({ criteria }) => !criteria).length],
      [tasks.length, tasks.length, 0],
      // These are believed, so it is the check that fails them. The other two leave nothing new on the screen to cite.
      [12, 0, 10],
    ]);
    expect(runs.map((run) => [run.status, run.json().mode])).toEqual(Array(2).fill([0, 'harness']));
  },
);
