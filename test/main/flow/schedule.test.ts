import { expect, test } from 'vitest';
import { runOnPhones, shardOf } from '../../../main/flow/schedule';
import { type Attempt, type FailureCause, statusOf } from '../../../shared/flow/report/report';

type Fate = (job: string, phone: string, attempt: number) => FailureCause | undefined;

async function schedule(fate: Fate, more: object = {}) {
  const busy = new Set<string>();
  let mostAtOnce = 0;
  const done = await runOnPhones({
    jobs: ['a', 'b', 'c'],
    phones: ['1', '2'],
    isOnEachPhone: false,
    retries: 0,
    signal: new AbortController().signal,
    finished() {},
    async run(job, phone, attempt): Promise<Attempt> {
      expect(busy.has(phone)).toBe(false);
      mostAtOnce = Math.max(mostAtOnce, busy.add(phone).size);
      await new Promise(setImmediate);
      busy.delete(phone);
      const cause = fate(job, phone, attempt);
      return { outcome: cause ? 'failed' : 'passed', durationMs: 1, failures: cause ? [{ cause, message: '' }] : [] };
    },
    ...more,
  });
  const lines = done.map(({ job, phone = '-', attempts }) => `${job}${phone} ${statusOf(attempts)} ${attempts.length}`);
  return { lines, mostAtOnce };
}

test('phones run at once, each a share or all', async () => {
  expect(await schedule(() => undefined)).toEqual({
    lines: ['a1 passed 1', 'b2 passed 1', 'c1 passed 1'],
    mostAtOnce: 2,
  });
  const { lines } = await schedule(() => undefined, { isOnEachPhone: true });
  expect(lines.map((line) => line.slice(0, 2))).toEqual(['a1', 'a2', 'b1', 'b2', 'c1', 'c2']);
});

test('a flow that passes on a retry is flaky, and one that never does has failed', async () => {
  const fate: Fate = (job, _, attempt) => (job === 'b' || (job === 'a' && attempt === 1) ? 'check' : undefined);
  expect((await schedule(fate, { retries: 2 })).lines).toEqual(['a1 flaky 2', 'b2 failed 3', 'c1 passed 1']);
});

test('a lost phone hands its flow on and takes no more, and with none left the rest do not run', async () => {
  const oneLost = await schedule((_, phone) => (phone === '2' ? 'phone' : undefined), { retries: 2 });
  expect(oneLost.lines).toEqual(['a1 passed 1', 'b1 flaky 2', 'c1 passed 1']);
  expect((await schedule(() => 'phone')).lines).toEqual(['a1 failed 1', 'b2 failed 1', 'c- not-run 0']);
});

test('nothing begins after a stop, not even a retry', async () => {
  const stop = new AbortController();
  const { lines } = await schedule(() => (stop.abort(), 'check'), { signal: stop.signal, retries: 3 });
  expect(lines).toEqual(['a1 failed 1', 'b2 failed 1', 'c- not-run 0']);
});

test('the shards hold every flow once', () => {
  const shards = [1, 2, 3].map((index) => shardOf([...'abcdefg'], { index, total: 3 }).join(''));
  expect(shards).toEqual(['adg', 'be', 'cf']);
});
