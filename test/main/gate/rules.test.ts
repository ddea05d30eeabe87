import { describe, expect, test } from 'vitest';
import { Gate } from '../../../main/gate/gate';
import type { ApprovalMode } from '../../../shared/agent/policy/approval';
import { DEFAULT_BUDGETS } from '../../../shared/agent/policy/budgets';
import { parseRules } from '../../../shared/agent/policy/rules/parse';
import type { Rule } from '../../../shared/agent/policy/rules/rule';
import type { PhoneStep } from '../../../shared/agent/steps/steps';
import type { Point } from '../../../shared/geometry';
import { button, node, product, row, text } from '../../shared/capture/build';
import { paperPhone } from '../../support/paper-phone';
import { giveUp, paperRun, tapOn } from '../../support/paper-run';

const signal = new AbortController().signal;
const SHOP = 'com.example.shop';
const allow = (written: string) => parseRules('allow', written);
const deny = (written: string) => parseRules('hold', written);
const tap = (id = 'button_1'): PhoneStep => ({ type: 'tap', target: { id } });
const pay = [button('Pay', [0, 0, 200, 100], { 'resource-id': `${SHOP}:id/pay` })];

function begin(nodes: string[], approval: ApprovalMode, rules: Rule[] = [], stored: Rule[] = []) {
  const paper = paperPhone(nodes);
  Object.assign(paper.phone.facts, {
    apps: async () => [
      { packageName: SHOP, name: 'Shop' },
      { packageName: 'com.example.bank', name: 'Bank' },
    ],
    appForLink: async (url: string) => (url.startsWith('shop:') ? SHOP : 'com.example.browser'),
  });
  const order = { driver: 'a test', goal: '', budgets: DEFAULT_BUDGETS, approval, rules, storedRules: () => stored };
  const gate = new Gate(paper.phone);
  const lease = gate.begin({}, order);
  const propose = async (step: PhoneStep, more: { points?: Point[]; hold?: string } = {}) =>
    lease.propose({ captureId: (await lease.observe({ screenshot: false }, signal)).id, step, ...more });
  const due = async (...given: Parameters<typeof propose>) => (await propose(...given)).approvalDue;
  return { paper, gate, lease, propose, due };
}

const AIMS: [PhoneStep, Point[]?][] = [
  [tap()],
  [{ type: 'tap_text', text: 'Pay' }],
  [{ type: 'tap_at', x: 10, y: 10 }],
  [{ type: 'visual_tap', target: 'the blue one' }, [[10, 10]]],
];

test.each(AIMS)('rules find the control however the step is aimed: %j', async (step, points = undefined) => {
  for (const written of ['pay', `${SHOP}:Pay`, `${SHOP}:id/pay`]) {
    expect(await begin(pay, 'every', allow(written)).due(step, { points })).toBeUndefined();
    expect(await begin(pay, 'never', allow(written), deny(written)).due(step, { points })).toContain('always hold');
  }
  expect(await begin(pay, 'risky', allow('com.example.bank:Pay')).due(step, { points })).toBeDefined();
  expect(await begin(pay, 'never', deny('com.example.bank:Pay')).due(step, { points })).toBeUndefined();
});

test('a hold follows its control through a new amount, a swipe, Enter and an unknown place', async () => {
  const { due } = begin([button('Pay $7 now', [0, 0, 200, 100], { focused: true })], 'never', deny('Pay $5'));
  const steps: PhoneStep[] = [
    tap(),
    { type: 'long_press', target: { id: 'button_1' } },
    { type: 'swipe_at', from: [10, 10], to: [12, 12] },
    { type: 'key', key: 'enter' },
    { type: 'tap_at', x: 900, y: 900 },
  ];
  for (const step of steps) expect(await due(step)).toContain('always hold');
  expect(await due({ type: 'key', key: 'back' })).toBeUndefined();
});

test('an allow rule lifts no pause, asked-for hold, secret, line break or long press', async () => {
  const field = node('EditText', [0, 200, 900, 300], {
    hint: 'Note',
    clickable: true,
    'resource-id': `${SHOP}:id/note`,
  });
  const { due, propose, lease, gate } = begin([...pay, field], 'every', [...allow('Pay'), ...allow('id/note')]);
  const type = (typed: string): PhoneStep => ({ type: 'type', target: { id: 'input_1' }, text: typed });
  expect(await due(type('milk'))).toBeUndefined();
  expect(await due(type('milk\n'))).toBeDefined();
  expect(await due(type(lease.addSecret('hunter2222')))).toBeDefined();
  expect(await due({ type: 'long_press', target: { id: 'button_1' } })).toBeDefined();
  expect(await due({ type: 'shell', command: 'input tap 10 10' })).toBeDefined();
  expect(await propose(tap(), { hold: 'Asked.' })).toMatchObject({
    approvalDue: 'Asked.',
    offer: { allow: undefined },
  });
  gate.setPace('paused');
  expect(await propose(tap())).toMatchObject({ isOnHold: true });
});

test('a step that was rejected is held again, though a rule has allowed it since', async () => {
  const paper = paperPhone(pay);
  let gate: Gate;
  const reasons: (string | undefined)[] = [];
  await paperRun(paper, [tapOn('button_1'), tapOn('button_1'), giveUp], {
    approval: 'risky',
    onBegin: (begun) => {
      gate = begun;
    },
    supervisor: {
      async review({ approvalDue }) {
        reasons.push(approvalDue);
        gate.session?.changeRules({ add: allow('Pay') });
        return { kind: approvalDue ? 'reject' : 'pass' };
      },
    },
  });
  expect(reasons[1]).toBe('You rejected this step before.');
  expect(paper.sent).toEqual([]);
});

test.each([
  ['a hold is added', { add: deny('Pay') }],
  ['its allow is removed', { remove: allow('Pay') }],
])('a step is held at the recheck when %s', async (_, change) => {
  const { propose, lease, paper } = begin(pay, 'risky', allow('Pay'));
  const { ticket } = await propose(tap());
  lease.session.changeRules(change);
  expect(await lease.recheck(ticket, false, signal)).toMatchObject({ isHeldAgain: true });
  await expect(lease.recheck(ticket, false, signal)).rejects.toMatchObject({ code: 'not-approved' });
  lease.approve(ticket);
  await lease.recheck(ticket, false, signal);
  await lease.send(ticket, signal);
  expect(paper.sent).toHaveLength(1);
});

test('no reply of a model adds or lifts a rule', async () => {
  const paper = paperPhone(pay);
  const wishes = {
    rules: allow('Pay'),
    allow: 'Pay',
    remove: deny('Pay'),
    hold: false,
    offer: { allow: allow('Pay')[0] },
  };
  let session: Gate['session'];
  const replies = [{ step: { type: 'allow', ...wishes } }, { ...wishes, step: { ...tap(), ...wishes } }];
  const run = await paperRun(paper, replies, {
    onBegin: (gate) => (session = gate.session)?.changeRules({ add: deny('Pay') }),
  });
  expect(run.outcome).toBe('needs_user');
  expect(session?.rules).toEqual({ stored: [], ofRun: deny('Pay') });
  expect(paper.sent).toEqual([]);
});

describe('the rule that a card offers', () => {
  const question = (words: string, more = {}) => [
    text(words, [100, 900, 900, 1000]),
    button('OK', [600, 1100, 900, 1200], more),
  ];

  test.each([{}, { 'resource-id': 'android:id/button1' }, { 'resource-id': `${SHOP}:id/ok` }])(
    'allows OK for its own question alone: %j',
    async (more) => {
      const { propose, due, lease, paper } = begin(question('Delete this draft?', more), 'every');
      lease.session.changeRules({ add: [(await propose(tap())).offer!.allow!] });
      expect(await due(tap())).toBeUndefined();
      paper.nodes = question('Delete your account?', more);
      expect(await due(tap())).toBeDefined();
    },
  );

  test('allows a control in its own item alone', async () => {
    const { propose, due, lease } = begin([product(200, 'Milk', '$1'), product(400, 'Gin', '$30')], 'every');
    lease.session.changeRules({ add: [(await propose(tap())).offer!.allow!] });
    expect([await due(tap()), await due(tap('button_2'))]).toEqual([undefined, 'Every step needs approval.']);
  });

  test('is absent for what cannot be named', async () => {
    const icon = (left: number, id = '') =>
      node('ImageButton', [left, 0, left + 100, 100], { clickable: true, 'resource-id': id });
    const surface = node('View', [0, 600, 1080, 2000], { clickable: true, 'resource-id': `${SHOP}:id/board` });
    const twin = `${SHOP}:id/action`;
    const { propose } = begin(
      [icon(0), icon(200, twin), icon(400, twin), icon(600, `${SHOP}:id/bin`), surface],
      'every',
    );
    const offered = async (x: number, y: number) => (await propose({ type: 'tap_at', x, y })).offer?.allow?.control.id;
    const places = [await offered(50, 50), await offered(250, 50), await offered(50, 400), await offered(50, 900)];
    expect(places).toEqual([undefined, undefined, undefined, undefined]);
    expect(await offered(650, 50)).toBe('bin');
  });
});

describe('keeping the agent inside apps', () => {
  const inside = allow(`app:${SHOP}`);
  const refused = { code: 'invalid-step', message: expect.stringContaining(`keeps this run inside ${SHOP}`) };
  const screenOf = (app: string, ...children: string[]) => [
    node('FrameLayout', [0, 0, 1080, 2400], { package: app }, ...children),
  ];

  test('covers launches and links', async () => {
    const { propose } = begin(pay, 'never', inside);
    for (const app of ['shop', SHOP, 'Shop (work)']) await propose({ type: 'launch_app', app });
    await propose({ type: 'open_link', url: 'shop://cart' });
    await expect(propose({ type: 'launch_app', app: 'Bank' })).rejects.toMatchObject(refused);
    await expect(propose({ type: 'open_link', url: 'https://example.com' })).rejects.toMatchObject(refused);
  });

  test('leaves only the ways out of another app', async () => {
    const bank = 'com.example.bank';
    const { propose } = begin(screenOf(bank, button('Next', [0, 0, 200, 100], { package: bank })), 'never', [], inside);
    await expect(propose(tap())).rejects.toMatchObject(refused);
    for (const key of ['back', 'home'] as const) await propose({ type: 'key', key });
    await propose({ type: 'launch_app', app: 'Shop' });
  });

  test("a run's apps cannot widen the stored ones", async () => {
    const { propose } = begin(pay, 'never', allow('app:com.example.bank'), inside);
    await expect(propose({ type: 'launch_app', app: 'Bank' })).rejects.toMatchObject(refused);
  });

  test("lets the home screen open an allowed app, and a permission's prompt be answered", async () => {
    const home = { package: 'com.android.launcher3', clickable: true };
    const icons = [text('Shop', [0, 0, 200, 200], home), text('Bank', [300, 0, 500, 200], home)];
    const { propose, paper } = begin(screenOf(home.package, ...icons), 'never', inside);
    await propose({ type: 'tap_text', text: 'Shop' });
    await expect(propose({ type: 'tap_text', text: 'Bank' })).rejects.toMatchObject(refused);
    const system = 'com.android.permissioncontroller';
    const more = { package: system, 'resource-id': `${system}:id/permission_deny_button` };
    paper.nodes = screenOf(system, button("Don't allow", [0, 0, 200, 100], more));
    await propose(tap());
  });

  test('a held app holds its launch and each step in it', async () => {
    const { due } = begin([row([0, 0, 900, 100], text('Milk', [0, 0, 200, 100]))], 'never', deny(`app:${SHOP}`));
    expect(await due({ type: 'launch_app', app: 'Shop' })).toContain('always hold every step');
    expect(await due(tap())).toContain('always hold every step');
    expect(await due({ type: 'launch_app', app: 'Bank' })).toBeUndefined();
  });
});
