import { expect, test } from 'vitest';
import type { Observation } from '../../../shared/device/phones';
import type { FlowStep } from '../../../shared/flow/flow';
import { planFlow } from '../../../shared/flow/plan';
import { readFlow } from '../../../shared/flow/read';
import { applyRepairs } from '../../../shared/flow/repair/repair';
import { Repairer } from '../../../shared/flow/repair/repairer';
import type { StepFailure } from '../../../shared/flow/result';
import { box, button, captureOf, list, text } from '../capture/build';

const BOX = [100, 1000, 900, 1150] as const;
const withId = (label: string, id: string) => button(label, [...BOX], { 'resource-id': `com.example.shop:id/${id}` });

interface Setup {
  earlier?: string[];
  /** What each attempt ends in. */
  fates?: Partial<StepFailure>[];
  baseline?: string;
}

/** Repairs a flow's one step, which has failed on a screen. */
async function repair(step: string, failure: Partial<StepFailure>, screen: string[], setup: Setup = {}) {
  const head = 'version: 1\nvars: { drink: Tea }\nsteps:\n  - ';
  const plan = await planFlow(readFlow(`${head}${step}\n`));
  const capture = captureOf(...screen) as Observation;
  const attempts: [FlowStep, string | undefined][] = [];
  const repairer = new Repairer({
    triesRepairs: true,
    files: { read: async () => setup.baseline, write: expect.unreachable, beside: expect.unreachable },
    earlier: async () => (setup.earlier ? [captureOf(...setup.earlier)] : []),
    lastTurn: () => 1,
  });
  const failed = (given: Partial<StepFailure>): StepFailure => ({ kind: 'target', message: '', capture, ...given });
  const passed = await repairer.repair(plan.steps[0]!, failed(failure), {
    signal: new AbortController().signal,
    look: async () => capture,
    async attempt(tried, manner) {
      const fate = setup.fates?.[attempts.length];
      attempts.push([tried, manner?.hold]);
      return fate && failed(fate);
    },
  });
  const mended = applyRepairs(`${head}${step}\n`, repairer.repairs).slice(head.length).trim();
  return { mended, attempts, hasPassed: passed !== undefined, ...repairer };
}

test('a harmless control that was renamed is tried at once, and keeps its variable and its comment', async () => {
  const selector = { label: 'Tea details' };
  const screen = [withId('About Tea', 'tea_details')];
  const { mended, attempts } = await repair("tap: '${drink} details' # why", { selector }, screen);
  expect(mended).toBe("tap: 'About ${drink}' # why");
  expect(attempts).toEqual([[{ type: 'tap', target: { label: 'About Tea' } }, undefined]]);
  const other = await repair("tap: '${drink} details'", { selector }, [withId('About Coffee', 'tea_details')]);
  expect([other.repairs, other.attempts]).toEqual([[], []]);
});

test('a guess at a risky control is held, and is proposed as untried', async () => {
  const fates = [{ kind: 'needs-user' } as const];
  const done = await repair('tap: Next', { selector: { label: 'Next' } }, [withId('Delete all', 'next')], { fates });
  expect(done.attempts[0]![1]).toMatch(/guess/);
  expect(done).toMatchObject({ hasPassed: false, repairs: [{ reason: expect.stringContaining('not tried') }] });
});

test('a screen of a run that passed finds a control whose id says nothing', async () => {
  const page = (label: string) => [text('Your trip', [100, 300, 900, 400]), withId(label, 'b7')];
  const failure = { selector: { label: 'Onward' } };
  expect((await repair('tap: Onward', failure, page('See seats'))).repairs).toEqual([]);
  expect((await repair('tap: Onward', failure, page('See seats'), { earlier: page('Onward') })).mended).toBe(
    'tap: See seats',
  );
});

test('a guess that does not lead where the step expects is not proposed', async () => {
  const fates = [{ kind: 'check', wasSent: true, check: { appears: 'Seats' } } as const];
  const step = 'tap: Next\n    expect: [{ appears: Seats }]';
  const { repairs, attempts } = await repair(step, { selector: { label: 'Next' } }, [withId('More', 'next')], {
    fates,
  });
  expect([repairs.length, attempts.length]).toEqual([0, 1]);
});

test("a button's name in a check is mended with no second tap, and a claim never is", async () => {
  const expecting = (appears: string, screen: string) =>
    repair(`tap: Cart\n    expect: [{ appears: ${appears} }]`, { kind: 'check', wasSent: true, check: { appears } }, [
      screen,
    ]);
  const renamed = await expecting('Pay', withId('Place order', 'pay'));
  expect(renamed.attempts).toEqual([[{ type: 'check', checks: [{ appears: 'Place order' }] }, undefined]]);
  expect((await expecting('Pay ₹29', withId('Pay ₹290', 'pay'))).repairs).toEqual([]);
  expect((await expecting('Order placed', text('Order not placed', [...BOX]))).repairs).toEqual([]);
});

test('a run goes on past a snapshot that differs, unless a number does', async () => {
  const differing = (now: string) => {
    const failure = { kind: 'check', check: { snapshot: 'cart' }, baseline: { path: 'cart.txt', text: now } } as const;
    return repair('check: { snapshot: cart }', failure, [text('Cart', [...BOX])], { baseline: '"Total ₹29"\n' });
  };
  expect(await differing('"To pay ₹29"\n')).toMatchObject({ hasPassed: true, baselines: [{ file: 'cart.txt' }] });
  expect(await differing('"Total ₹290"\n')).toMatchObject({ hasPassed: false, baselines: [{ file: 'cart.txt' }] });
});

test('an item that is gone, or has another price, is not replaced by what stands there now', async () => {
  const shop = (...items: string[][]) => [
    list(
      [0, 200, 1080, 2000],
      ...items.map(([name, price], at) => {
        const y = 200 + at * 300;
        const add = button('Add', [800, y + 50, 1000, y + 200], { 'resource-id': 'com.example.shop:id/add' });
        return box(
          [0, y, 1080, y + 300],
          text(name!, [50, y, 700, y + 100]),
          text(price!, [50, y + 150, 700, y + 250]),
          add,
        );
      }),
    ),
  ];
  const [tea, oat, eggs] = [
    ['Green Tea', '₹90'],
    ['Oat Milk', '₹210'],
    ['Farm Eggs', '₹54'],
  ];
  const repairsOn = async (item: string[], ...now: string[][]) => {
    const selector = { label: 'Add', in: item };
    return (
      await repair(`tap: ${JSON.stringify(selector)}`, { selector }, shop(...now), { earlier: shop(tea!, oat!, eggs!) })
    ).mended;
  };
  expect(await repairsOn(oat!, tea!, ['Oat Milk', '₹2100'], eggs!)).toContain('"₹210"');
  expect(await repairsOn(['Oat Milk'], tea!, eggs!)).toContain('"Oat Milk"');
  expect(await repairsOn(['Oat Milk'], tea!, ['Red Wine', '₹900'], eggs!)).toContain('"Oat Milk"');
});
