import { describe, expect, test } from 'vitest';
import { Gate } from '../../../main/gate/gate';
import { describeHeld } from '../../../shared/agent/card/card';
import { DEFAULT_BUDGETS } from '../../../shared/agent/policy/budgets';
import { parseRules } from '../../../shared/agent/policy/rules/parse';
import type { Rule } from '../../../shared/agent/policy/rules/rule';
import type { Supervisor } from '../../../shared/agent/ports';
import { parseReply, replyJsonSchema } from '../../../shared/agent/prompt/reply';
import type { StepRequest } from '../../../shared/agent/steps/proposal';
import { paperPhone } from '../../support/paper-phone';
import { giveUp, paperRun } from '../../support/paper-run';
import { node, text } from '../capture/build';

const signal = new AbortController().signal;
const field = (at: number, words: string) => ({ target: { id: `input_${at}` }, text: words });
const FIELDS = [field(1, 'Ada'), field(2, 'Oslo'), field(3, '0150')];
const fill = (fields = FIELDS) => ({ step: { type: 'fill', fields } });
const typed = (paper: { sent: object[] }) => paper.sent.map((action) => (action as { text: string }).text);

/** A form whose rows are 200 px apart. `onTyped` may change it after each field. */
function formPhone(onTyped: (state: typeof fresh, count: number) => void = () => {}, change = {}) {
  const fresh = { title: 'New address', hints: ['Name', 'City', 'Postcode', 'Pin'], values: [] as string[], from: 0 };
  const state = { ...fresh, ...change };
  const draw = () => [
    text(state.title, [0, 50, 900, 150]),
    ...state.hints.slice(state.from, state.from + 4).map((hint, at) =>
      node('EditText', [0, 600 + 200 * at, 900, 750 + 200 * at], {
        hint,
        text: state.values[state.from + at] ?? '',
        clickable: true,
        password: hint === 'Pin',
      }),
    ),
  ];
  const paper = paperPhone(draw(), (action) => {
    if (action.type === 'type') state.values[state.from + Math.floor((action.point[1] - 600) / 200)] = action.text;
    onTyped(state, paper.sent.length);
    return draw();
  });
  return paper;
}

function user(answer: 'approve' | 'reject' = 'approve') {
  const asked: string[] = [];
  const review: Supervisor['review'] = async (proposal, description) => {
    if (!proposal.approvalDue) return { kind: 'pass' };
    asked.push(describeHeld(description, proposal).join('\n'));
    return { kind: answer };
  };
  return { asked, supervisor: { review } };
}

describe('the loop', () => {
  test('one reply and one approval fill three fields, as three verified turns', async () => {
    const [paper, { asked, supervisor }] = [formPhone(), user()];
    const long = 'Oslo '.repeat(300).trim();
    const run = await paperRun(paper, [fill(FIELDS.with(1, field(2, long))), giveUp], {
      approval: 'every',
      supervisor,
    });
    expect(typed(paper)).toEqual(['Ada', long, '0150']);
    expect(asked).toEqual([
      expect.stringContaining(`1. "Name" = "Ada"\n2. "City" = "${long}"\n3. "Postcode" = "0150"`),
    ]);
    expect(run.turns.map(({ step }) => step?.type)).toEqual(['type', 'type', 'type', 'blocked']);
    expect(run.fates.slice(0, 3)).toEqual(['verified', 'verified', 'verified']);
    expect(run.prompts).toHaveLength(2);
  });

  const afterFirst = 'Filled: "Name". Not filled: "City", "Postcode".';
  test.each([
    ['another page', (state) => (state.title = 'Billing'), `${afterFirst} The screen changed: the page`],
    ['a field that filled itself', (state) => (state.values[1] = 'Bergen'), 'holds something else now'],
    ['a field that has gone', (state) => state.hints.splice(1, 1, 'Card'), afterFirst],
    ['a failed verdict', (state) => (state.values[0] = 'Zed'), 'Typed, but to be checked: "Name". Not filled: "City"'],
  ] as [string, Parameters<typeof formPhone>[0], string][])('%s stops the rest', async (_, surprise, told) => {
    const paper = formPhone(surprise);
    const run = await paperRun(paper, [fill(), giveUp]);
    expect(typed(paper)).toEqual(['Ada']);
    expect(run.prompts[1]!.text).toContain(told);
  });

  test('a form that scrolls is followed by its names, and never by the order of fields that look alike', async () => {
    const scroll = (state: { from: number }) => void (state.from = 1);
    const named = formPhone(scroll, { hints: ['Title', 'Name', 'City', 'Postcode', 'Floor'] });
    await paperRun(named, [fill([field(2, 'Ada'), field(3, 'Oslo')]), giveUp]);
    expect(named.sent).toMatchObject([{ point: [450, 875] }, { point: [450, 875], text: 'Oslo' }]);
    const alike = formPhone(scroll, { hints: ['', '', '', '', ''] });
    await paperRun(alike, [fill([field(2, 'Ada'), field(3, 'Oslo')]), giveUp]);
    expect(typed(alike)).toEqual(['Ada']);
  });

  test('a spent budget and a new instruction stop the rest', async () => {
    const spent = await paperRun(formPhone(), [fill(), giveUp], { budgets: { steps: 1 } });
    expect(spent.prompts[1]!.text).toContain(`${afterFirst} The budget of steps (1) is spent.`);
    let gate: Gate;
    const paper = formPhone(() => gate.session!.noteUser('instruction', 'Use Bergen'));
    const told = await paperRun(paper, [fill(), giveUp], { onBegin: (begun) => (gate = begun) });
    expect(told.prompts[1]!.text).toContain(`${afterFirst} The user has added something since.`);
  });

  test('Hold pauses before each further field of an approved form', async () => {
    let gate: Gate;
    const { asked, supervisor } = user();
    const paper = formPhone(() => gate.setPace('paused'));
    const stop = new AbortController();
    const script = [fill(), () => stop.abort()];
    await paperRun(paper, script, { approval: 'every', supervisor, signal: stop.signal, onBegin: (it) => (gate = it) });
    expect(asked.map((question) => question.includes('on hold'))).toEqual([false, true, true]);
  });

  test('a rejection fills nothing, and none of its fields can then be batched', async () => {
    const [paper, { supervisor }] = [formPhone(), user('reject')];
    const run = await paperRun(paper, [fill(), fill(FIELDS.slice(1)), giveUp], { approval: 'every', supervisor });
    expect(paper.sent).toEqual([]);
    expect(run.prompts[1]!.text).toContain('Not filled: "Name", "City", "Postcode". The user rejected it.');
    expect(run.prompts[2]!.text).toContain('"City" cannot be filled with others. The user has rejected it before.');
  });

  test('providers are told of the step, and more than 8 fields are refused', () => {
    expect(JSON.stringify(replyJsonSchema())).toContain('"const":"fill"');
    expect(() => parseReply(JSON.stringify(fill(Array(9).fill(FIELDS[0]))))).toThrow(/step\.fields: .*8/);
  });
});

describe('the gate', () => {
  function begin(rules: Rule[] = []) {
    const paper = formPhone();
    const order = { driver: 'a test', goal: '', budgets: DEFAULT_BUDGETS, approval: 'every' as const, rules };
    const lease = new Gate(paper.phone).begin({}, order);
    const propose = async (what: object, more: Partial<StepRequest> = {}) => {
      const { id } = await lease.observe({ screenshot: false }, signal);
      return lease.propose({ captureId: id, step: { type: 'type', ...what } as StepRequest['step'], ...more });
    };
    const send = async ({ ticket }: { ticket: string }) => {
      await lease.recheck(ticket, false, signal);
      await lease.send(ticket, signal);
    };
    const start = async () => {
      const first = await propose(FIELDS[0]!, { moreFields: FIELDS.slice(1) });
      await expect(send(first)).rejects.toMatchObject({ code: 'not-approved' });
      lease.approve(first.ticket);
      await send(first);
    };
    return { paper, lease, propose, send, start };
  }
  const goOn = { continuesForm: true };

  test.each([
    ['another text', field(2, 'Bergen')],
    ['another field', field(3, 'Oslo')],
    ['a field out of turn', FIELDS[2]!],
    ['a field again', FIELDS[0]!],
    ['appending', { ...FIELDS[1], append: true }],
    ['a tap', { type: 'tap', target: { id: 'input_2' } }],
    ['Back with no keyboard', { type: 'key', key: 'back' }],
  ])('the approval does not cover %s, and ends there', async (_, step) => {
    const { propose, start } = begin();
    await start();
    await expect(propose(step, goOn)).rejects.toMatchObject({ code: 'changed' });
    await expect(propose(FIELDS[1]!, goOn)).rejects.toMatchObject({ code: 'changed' });
    expect((await propose(FIELDS[1]!)).approvalDue).toBe('Every step needs approval.');
  });

  test('a covered field is found again on the look before sending', async () => {
    const { paper, propose, send, start } = begin();
    await start();
    const second = await propose(FIELDS[1]!, goOn);
    expect(second.approvalDue).toBeUndefined();
    paper.nodes = paper.nodes.with(0, text('Billing', [0, 50, 900, 150]));
    await expect(send(second)).rejects.toMatchObject({ code: 'changed' });
  });

  test.each([
    [field(2, 'Oslo\t'), [], 'A tab can move'],
    [field(2, '{{secret_1}}'), [], 'It types a secret.'],
    [field(4, '1234'), [], 'It is a password field.'],
    [field(2, 'Oslo'), parseRules('hold', 'label:City'), 'Your rule'],
  ])('%j must be sent alone', async (second, rules, why) => {
    const { lease, propose } = begin(rules);
    lease.addSecret('hunter2');
    await expect(propose(FIELDS[0]!, { moreFields: [second] })).rejects.toThrow(new RegExp(`${why}.*Send it alone`));
  });
});
