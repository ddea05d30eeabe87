import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openRecording } from '../../../main/recording/open';
import { alignRuns } from '../../../shared/diff/align-runs';
import type { StepEntry } from '../../../shared/recording/format';
import { type Source, unpack } from '../../../shared/recording/source';
import { CHECKOUT } from '../../support/recordings';

const checkout = await openRecording(CHECKOUT);

function withSteps(edit: (steps: StepEntry[]) => StepEntry[]): Source {
  return { ...checkout, recording: { ...checkout.recording, steps: edit(checkout.recording.steps) } };
}

/** The same run, had the app said other words. Trees are stored by their hash, so theirs get other names. */
function reworded(from: string, to: string): Source {
  const { recording } = withSteps((steps) => JSON.parse(JSON.stringify(steps).replaceAll('"tree":"', '"tree":"new/')));
  return {
    recording,
    async read(name) {
      const file = name.replace('new/', '');
      const text = new TextDecoder().decode(unpack(file, await checkout.read(file))).replaceAll(from, to);
      return file.endsWith('.gz') ? gzipSync(text) : Buffer.from(text);
    },
  };
}

async function align(was: Source, now: Source) {
  const { pairs, first } = await alignRuns({ was, now });
  const lines = pairs.map((it) => `${it.was?.entry.number ?? '-'}${it.now?.entry.number ?? '-'}${it.differs ?? ''}`);
  return { lines: lines.join(' '), first };
}

test('a run does not differ from itself', async () => {
  expect(await align(checkout, checkout)).toEqual({ lines: '11 22 33 44 55', first: undefined });
});

test('a launch by label and one by package are the same step', async () => {
  const { lines } = await align(checkout, reworded('"app":"Shop"', '"app":"com.example.shop"'));
  expect(lines).toBe('11 22 33 44 55');
});

test('a step that only one run has stands alone, and the rest line up again', async () => {
  const shorter = withSteps((steps) => steps.toSpliced(1, 1));
  expect(await align(checkout, shorter)).toEqual({ lines: '11 2-step 33 44 55', first: { at: 1, moment: 'before' } });
  expect((await align(shorter, checkout)).lines).toBe('11 -2step 33 44 55');
  expect(
    (
      await align(
        checkout,
        withSteps(() => []),
      )
    ).lines,
  ).toBe('1-step 2-step 3-step 4-step 5-step');
});

test('a step that failed in one run opens at its result', async () => {
  const failed = withSteps((steps) => steps.slice(0, 3).with(2, { ...steps[2]!, state: 'failed' }));
  expect(await align(checkout, failed)).toEqual({
    lines: '11 22 33outcome 4-step 5-step',
    first: { at: 2, moment: 'after' },
  });
});

test('a tap on a renamed control stays beside the tap that it was', async () => {
  expect(await align(checkout, reworded('Pay', 'Order'))).toEqual({
    lines: '11 22 33 44step 55',
    first: { at: 3, moment: 'before' },
  });
});

test('where only a price differs, the steps agree and the first screen that shows it is opened', async () => {
  expect(await align(checkout, reworded('₹29', '₹31'))).toEqual({
    lines: '11 22 33 44 55',
    first: { at: 0, moment: 'after' },
  });
});
