import { describe, expect, test } from 'vitest';
import type { Decider } from '../../../shared/agent/ports';
import type { FlowStep } from '../../../shared/flow/flow';
import { flowOf, playOn, type PlayOptions } from '../../support/flows';
import { paperPhone } from '../../support/paper-phone';
import { doneWith, tapOn } from '../../support/paper-run';
import { box, button, list, node, product, text } from '../capture/build';

type Paper = ReturnType<typeof paperPhone>;
const play = (paper: Paper, steps: string[], options?: PlayOptions) => playOn(paper.phone, flowOf(...steps), options);
const kindsSent = ({ sent }: Paper) => sent.map((action) => ('direction' in action ? action.direction : action.type));
const line = (at: number, from = 0, to = 1080) => [from, 200 * at, to, 200 * at + 150] as const;
const says = (words: string, at = 1) => text(words, [...line(at)]);
const offers = (words: string, at = 2, more = {}) => button(words, [...line(at)], more);

/** A shop whose list shows so many of its rows, and moves by all but one and a half of them. */
function shop(rows: [name: string, price: string][], shown = 6, title = () => 'Shop') {
  const bottom = 300 + shown * 200;
  let offset = 0;
  const draw = () => [
    says(title(), 0),
    list(
      [0, 300, 1080, bottom],
      ...rows.flatMap(([name, price], at) => {
        const top = 300 + at * 200 - offset;
        return top > 100 && top < bottom ? [clipped(product(top, name, price), 300, bottom)] : [];
      }),
    ),
  ];
  const paper = paperPhone(draw(), (action) => {
    const by = action.type !== 'scroll' ? 0 : (action.direction === 'down' ? 1 : -1) * (shown * 200 - 300);
    offset = Math.max(0, Math.min(rows.length * 200 - shown * 200, offset + by));
  });
  paper.onRead = () => (paper.nodes = draw());
  return paper;
}

/** As a dump has it: bounds end at the list's edges, and a text beyond them is left out. */
const clipped = (xml: string, top: number, bottom: number) =>
  xml
    .replace(/bounds="\[(\d+),(\d+)\]\[(\d+),(\d+)\]"/g, (_, left, y1, right, y2) => {
      const [from, to] = [Math.max(top, y1), Math.min(bottom, y2)];
      return from < to ? `bounds="[${left},${from}][${right},${to}]"` : 'unseen';
    })
    .replace(/<node [^>]*unseen[^>]*><\/node>/g, '')
    .replace(/<node [^>]*unseen[^>]*><\/node>/g, '');

const goods = (count: number) =>
  Array.from({ length: count }, (_, at): [string, string] => [`Tea ${at + 1}`, `₹${(at + 1) * 10}`]);

describe('finding', () => {
  test('a target that comes late, or is disabled at first, is waited for', async () => {
    const paper = paperPhone([says('Loading')]);
    paper.onRead = () => paper.reads >= 3 && (paper.nodes = [offers('Pay', 2, { enabled: paper.reads > 6 })]);
    expect([(await play(paper, ['tap: Pay'])).outcomes, kindsSent(paper)]).toEqual([['passed'], ['tap']]);
  });

  test('it scrolls down, and then up, and a number is matched whole', async () => {
    const paper = shop(goods(20));
    const { turns } = await play(paper, ['tap: { label: Add, in: Tea 19 }', 'tap: { label: Add, in: Tea 1 }']);
    const tapped = turns.filter(({ step }) => step?.type === 'tap').map(({ proposal }) => proposal?.node?.context);
    expect(tapped).toEqual(['Tea 19, ₹190', 'Tea 1, ₹10']);
    expect(kindsSent(paper).join()).toMatch(/^(down,){3}tap,(down,)+(up,)+tap$/);
  });

  test.each([
    ['Add one more', 'It matched part of "Add one more".'],
    ['Add ₹29', undefined],
    ['ADD', undefined],
  ])('a tap for "Add" on %s has the note %s', async (label, note) => {
    const paper = paperPhone([offers(label)], () => (paper.nodes = [says('Added')]));
    expect((await play(paper, ['tap: Add'])).flow.steps.map((step) => step.note)).toEqual([note]);
  });

  test('a wrong total is named, though it is part of a text and comes after many prices', async () => {
    const prices = [1, 2, 3, 4, 5, 6].map((at) => says(`₹${at}0`, at));
    const paper = paperPhone([...prices, says('4 items · ₹478', 8), offers('Buy again for ₹60', 9)]);
    const { failure } = await play(paper, ['check: { appears: ₹239 }']);
    expect(failure?.message).toMatch(/"₹60".* "4 items · ₹478"\)/);
  });

  test('a whole label below the fold comes before part of one in view', async () => {
    const tapped = async (label: string) => {
      const paper = shop([['Oat Milk', '₹1'], ...goods(9), ['Milk', '₹2']]);
      return (await play(paper, [`tap: ${label}`])).turns.at(-1)?.proposal?.node?.label;
    };
    expect([await tapped('Milk'), await tapped('Oat')]).toEqual(['Milk', 'Oat Milk']);
  });

  test('a field is named by the hint that a dump gives as its text', async () => {
    const field = (words: string, at: number) => node('EditText', [...line(at)], { text: words, clickable: true });
    const paper = paperPhone([field('Deliver to', 1), field('Note', 3)], () => [field('Ana', 1), field('Note', 3)]);
    expect((await play(paper, ['type: { into: Deliver to, text: Ana }'])).failure).toBeUndefined();
    expect(paper.sent).toMatchObject([{ text: 'Ana', point: [540, 275] }]);
  });

  test('what is ambiguous, disabled, misspelt or of another kind is not touched, and the cause is told', async () => {
    const paper = paperPhone([
      offers('Add', 1),
      offers('Add', 2),
      offers('Pay', 3, { enabled: false }),
      offers('Checkout', 4),
    ]);
    const failures = [];
    for (const step of ['tap: Add', 'tap: Pay', 'tap: Refund', 'set: { control: Checkout, checked: true }'])
      failures.push((await play(paper, [`${step}\ntimeout: 1`])).failure);
    expect(failures).toMatchObject([
      { kind: 'target', code: 'ambiguous', explanation: { cause: 'several' }, wasSent: false },
      { kind: 'target', explanation: { cause: 'disabled' } },
      { kind: 'target', explanation: { cause: 'absent' } },
      { message: '"Checkout" is no switch.' },
    ]);
    expect(paper.sent).toEqual([]);
  });

  test('a step whose screen changes under it is aimed anew, and sent once', async () => {
    const paper = paperPhone([says('Total ₹10'), offers('Pay')]);
    paper.onRead = () => paper.reads === 1 && (paper.nodes = [says('Total ₹20'), offers('Pay')]);
    const { turns } = await play(paper, ['tap: Pay']);
    expect([turns.map(({ status }) => status), kindsSent(paper)]).toEqual([['dropped', 'taken'], ['tap']]);
  });

  test('optional steps, and those with a condition, are skipped without scrolling, and an include as a whole', async () => {
    const paper = shop(goods(20));
    const disk = { 'rate.yaml': flowOf('tap: Not now', 'key: back') };
    const steps = [
      'tap: Tea 20\noptional: true',
      'include: rate.yaml\noptional: true',
      'key: back\nwhen: { appears: Sign in }',
    ];
    const { outcomes } = await play(paper, [...steps, 'key: home\nwhen: { appears: Shop }'], { disk });
    expect(outcomes).toEqual(['skipped', 'passed', 'skipped', 'skipped', 'skipped', 'passed']);
    expect(paper.sent).toEqual([{ type: 'key', key: 'home' }]);
  });
});

describe('checking', () => {
  const holds = async (paper: Paper, check: string) =>
    (await play(paper, [`check: ${check}\ntimeout: 0`])).flow.outcome === 'passed';

  test('checks are kept to their item, and may lie on different screenfuls of one page', async () => {
    expect(
      await holds(shop(goods(20)), '[{ appears: ₹190, in: Tea 19 }, { appears: ₹10, in: Tea 1 }, { gone: Tea 21 }]'),
    ).toBe(true);
    const { failure } = await play(shop(goods(20)), ['check: { appears: ₹20, in: Tea 12 }\ntimeout: 0']);
    expect(failure?.message).toBe('Expected that "₹20" shows in "Tea 12" (that item has "Tea 12, ₹120, Add").');
    expect(await holds(shop(goods(3)), '{ gone: ₹10, in: Tea 2 }')).toBe(true);
    expect(await holds(shop(goods(3)), '{ gone: ₹10, in: Coffee }')).toBe(false);
    expect(await holds(shop(goods(3)), '{ appears: ₹1 }')).toBe(false);
  });

  test('a subtotal on the same card does not pass for the total, and a caption goes with the value under it', async () => {
    const entry = (caption: string, amount: string, at: number) => [
      text(caption, [...line(at, 0, 500)]),
      text(amount, [...line(at, 800)]),
    ];
    const bill = box([0, 400, 1080, 800], ...entry('Subtotal', '₹29', 2), ...entry('Total', '₹290', 3));
    const paper = paperPhone([
      list([0, 0, 1080, 1600], box([0, 0, 1080, 400], says('Milk')), bill),
      box([0, 1800, 1080, 2200], says('Balance', 9), says('₹500', 10)),
    ]);
    const checks = ['₹290, in: Total', '₹29, in: Total', '₹500, in: Balance', '₹29, in: Balance'];
    const results = [];
    for (const check of checks) results.push(await holds(paper, `{ appears: ${check} }`));
    expect(results).toEqual([true, false, true, false]);
  });

  test('what a step expects may come late, and the step is never sent again', async () => {
    const paper = paperPhone([offers('Pay')]);
    paper.onRead = () => paper.reads === 8 && (paper.nodes = [says('Order placed')]);
    const { turns } = await play(paper, ['tap: Pay\nexpect: { appears: Order placed }']);
    expect([turns.map(({ verdict }) => verdict?.kind), kindsSent(paper)]).toEqual([['uncertain', 'verified'], ['tap']]);
    const never = await play(paperPhone([offers('Pay')]), ['tap: Pay\nexpect: { appears: Order placed }']);
    expect(never.failure).toMatchObject({ kind: 'check', wasSent: true });
    expect(never.result).toMatchObject({
      outcome: 'blocked',
      reason: expect.stringMatching(/^Step 1, Tap "Pay", failed/),
    });
  });

  test('a switch is tapped only if it differs, and fails if it does not flip', async () => {
    const wifi = (checked: boolean) => [
      says('Wi-Fi'),
      node('Switch', [...line(3)], { text: 'Wi-Fi', checkable: true, clickable: true, checked }),
    ];
    const paper = paperPhone(wifi(false), () => wifi(true));
    const set = (checked: boolean) => `set: { control: Wi-Fi, checked: ${checked} }`;
    expect((await play(paper, [set(true), set(true), set(false)])).outcomes).toEqual(['passed', 'passed', 'failed']);
    expect(kindsSent(paper)).toEqual(['tap', 'tap']);
  });

  test('nothing is gone from a screen that cannot be read', async () => {
    const paper = paperPhone([says('Error')]);
    Object.assign(paper.phone.facts, { system: async () => ({ size: { width: 1080, height: 2400 } }) });
    paper.readFailure = new Error('could not get idle state');
    expect((await play(paper, ['check: { gone: Error }\ntimeout: 1'])).failure?.message).toMatch(/could not be read/);
  });
});

describe('snapshots', () => {
  const path = 'snapshots/a/shop.txt';

  test('a baseline holds the whole page, fits a display of another size, and shows what differs', async () => {
    const disk: Record<string, string> = {};
    const steps = ['check: { snapshot: shop }\ntimeout: 1'];
    const missing = await play(shop(goods(14)), steps, { disk, writesBaselines: false });
    expect([missing.failure?.baseline?.path, disk[path]]).toEqual([path, undefined]);
    expect((await play(shop(goods(14)), steps, { disk })).steps[0]?.note).toContain(`Wrote the baseline ${path}`);
    const rows = goods(14).map(([name, price]) => `"${name}"\n"${price}"\nbutton "Add"\n`);
    expect(disk[path]).toBe(`app com.example.shop\n"Shop"\n${rows.join('')}`);

    disk[path] = `\ufeff${disk[path]!.replaceAll('\n', '\r\n')}`;
    for (const shown of [3.3, 9]) expect((await play(shop(goods(14), shown), steps, { disk })).failure).toBeUndefined();
    const { failure } = await play(shop(goods(14).with(12, ['Tea 13', '₹1300'])), steps, { disk });
    expect(failure?.message.split('\n').slice(1)).toEqual(['  - "₹130"', '  + "₹1300"']);
  });

  test('live text and what is masked are left out, and nothing beside them', async () => {
    const disk: Record<string, string> = {};
    let ticks = 0;
    const page = (order: string, price = '₹10') =>
      shop(
        [
          [order, '₹5'],
          ['Tea', price],
        ],
        6,
        () => `${ticks++} people are looking`,
      );
    const steps = ["check: { snapshot: shop, mask: 'Order *' }"];
    await play(page('Order 17'), steps, { disk });
    expect(disk[path]?.split('\n').slice(1, 4)).toEqual(['(left out)', '(left out)', '"₹5"']);
    expect((await play(page('Order 18'), steps, { disk })).failure).toBeUndefined();
    expect((await play(page('Order 18', '₹11'), steps, { disk })).failure?.message).toMatch(
      /:\n {2}- "₹10"\n {2}\+ "₹11"$/,
    );
  });
});

describe('who decides', () => {
  const checkout = () => paperPhone([says('Total ₹29'), offers('Pay now')], () => [says('Order placed')]);
  const approve = { review: async () => ({ kind: 'approve' as const }) };
  const modelOf = (...replies: object[]): Decider => ({
    kind: 'model',
    name: 'a script',
    seesImages: false,
    decide: async () => ({ reply: JSON.stringify(replies.shift()) }),
  });
  const payer = () =>
    modelOf(tapOn('button_1', 'Pay now', { appears: 'Order placed' }), doneWith({ appears: 'Order placed' }));

  test('a written step needs no approval, unless the flow is not trusted or a rule holds it', async () => {
    expect((await play(checkout(), ['tap: Pay now', 'shell: ls'])).flow.outcome).toBe('passed');
    const paper = checkout();
    expect((await play(paper, ['tap: Pay now'], { needsApproval: true })).result.outcome).toBe('needs_user');
    const onBegin: PlayOptions['onBegin'] = (gate) =>
      gate.session!.changeRules({ add: [{ kind: 'hold', control: { label: 'Pay now' } }] });
    expect((await play(paper, ['tap: Pay now'], { onBegin })).failure).toMatchObject({ kind: 'needs-user' });
    expect(paper.sent).toEqual([]);
  });

  test("a goal's steps pass the usual approvals, and join the run's turns", async () => {
    const steps = ['check: { appears: Total }', 'goal: Pay\nexpect: { appears: Order placed }'];
    const paper = checkout();
    expect([(await play(paper, steps, { model: payer() })).failure?.kind, paper.sent]).toEqual(['needs-user', []]);
    const played = await play(paper, steps, { model: payer(), supervisor: approve });
    expect(played.steps.map(({ turns }) => turns)).toEqual([[1], [2, 3, 4]]);
    expect(played.turns.map(({ step }) => step?.type)).toEqual(['look', 'tap', 'done', 'look']);
    // What it expects holds by now, so the model is not asked.
    expect((await play(paper, steps.slice(1), { model: modelOf() })).turns).toHaveLength(1);
    expect((await play(paper, ['goal: Pay'])).failure?.code).toBe('no-model');
  });

  test('a repair stands in for a failed step, under the usual approvals', async () => {
    const step: FlowStep = { type: 'tap', target: { label: 'Pay now' } };
    const repair: PlayOptions['repair'] = async (_, __, { attempt }) => ((await attempt(step)) ? undefined : step);
    const steps = ['tap: Buy\ntimeout: 0', 'check: { appears: Order placed }'];
    const paper = checkout();
    expect([(await play(paper, steps, { repair })).outcomes, paper.sent]).toEqual([['failed', 'not-run'], []]);
    const mended = await play(paper, steps, { repair, supervisor: approve });
    expect(mended.steps).toMatchObject([{ outcome: 'passed', repair: { step } }, { outcome: 'passed' }]);
  });

  test('a model may have the rest of a run that has failed', async () => {
    const played = await play(checkout(), ['tap: Buy\ntimeout: 0'], {
      handOver: async () => payer(),
      supervisor: approve,
    });
    expect([played.flow.outcome, played.result.outcome, played.turns.length]).toEqual(['failed', 'completed', 3]);
  });

  test('it runs from a step or one step, waits while paused, and stops at once', async () => {
    const paper = paperPhone([says('Home')]);
    const steps = ['key: up', 'key: down', 'key: left'];
    await play(paper, steps, { from: 1 });
    await play(paper, steps, { from: 0, to: 0 });
    expect(paper.sent.splice(0).map((action) => 'key' in action && action.key)).toEqual(['down', 'left', 'up']);
    expect((await play(paper, steps, { onBegin: (gate) => gate.setPace('paused') })).failure?.kind).toBe('needs-user');

    const stop = new AbortController();
    const progress = () => void setTimeout(() => stop.abort());
    const stopped = await play(paper, ['wait: 600', 'key: up'], { stop, progress });
    expect([stopped.flow.outcome, stopped.outcomes, paper.sent]).toEqual(['stopped', ['failed', 'not-run'], []]);
  });
});

describe('variables', () => {
  test('what a step reads or asks is used later, and stays one value in a link', async () => {
    const paper = paperPhone([text('A&B 7', [...line(1)], { 'resource-id': 'shop:id/code' })]);
    const steps = [
      'read: { from: { id: code }, save: code }',
      'ask: { question: Who?, save: who }',
      'open_link: shop://x?c=${code}&w=${who}',
    ];
    await play(paper, steps, { supervisor: { ask: async () => 'Ana' } });
    expect(paper.sent).toEqual([{ type: 'open_link', url: 'shop://x?c=A%26B%207&w=Ana' }]);
    expect((await play(paper, steps, { from: 2 })).failure?.message).toMatch(/the step that saves it did not run/);
  });

  test.each([
    ['PASSWORD', 'hunter2!x'],
    ['word', 'hunter2!x'],
    ['PASSWORD', 'Forgot'],
  ])('the variable %s, typed as the password %s, reaches the phone and nothing else', async (name, value) => {
    const field = node('EditText', [...line(1)], {
      hint: 'Password',
      password: true,
      clickable: true,
      focusable: true,
    });
    const paper = paperPhone([field, offers('Forgot it?')]);
    const steps = [`type: { into: Password, text: '\${${name}}' }`, 'tap: Forgot it?'];
    const { flow, turns } = await play(paper, steps, { vars: { [name]: value } });
    expect([flow.outcome, paper.sent[0]]).toMatchObject(['passed', { text: value }]);
    expect(JSON.stringify([flow, turns]).replaceAll('Forgot it?', '')).not.toContain(value);
  });
});
