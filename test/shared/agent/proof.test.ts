import { describe, expect, test } from 'vitest';
import type { Gate } from '../../../main/gate/gate';
import { replyJsonSchema } from '../../../shared/agent/prompt/reply';
import type { RunEvent } from '../../../shared/agent/run-state';
import type { Check } from '../../../shared/agent/verify/checks';
import { paperPhone } from '../../support/paper-phone';
import { doneWith, giveUp, paperRun, tapOn } from '../../support/paper-run';
import { button, node, product, text } from '../capture/build';

const line = (words: string, row = 0) => text(words, [0, row * 100, 1080, row * 100 + 90]);
const low = (words: string) => button(words, [0, 2000, 1080, 2200]);
const toggle = (name: string, checked: boolean) =>
  node('Switch', [0, 600, 1080, 700], { text: name, checkable: true, clickable: true, checked });
const next = tapOn('button_1');
const wait = { step: { type: 'wait', seconds: 0 } };
const answer = (said: string, ...quotes: string[]) => ({
  step: { type: 'done', answer: said, evidence: quotes.map((appears) => ({ appears })) },
});
const users = (checks: Check[], isQuestion = false): { given: RunEvent[] } => ({
  given: [{ type: 'criteria', criteria: { checks, isQuestion, by: 'user' } }],
});
/** A phone that shows these screens, one after each action. */
const showing = (...screens: string[][]) => paperPhone(screens.shift()!, () => screens.shift());

const shop = [product(200, 'Oat Milk', '₹210'), product(400, 'Lemons', '₹75'), low('Leave')];
const leave = { step: { type: 'tap_text', text: 'Leave' } };

describe('findings', () => {
  test.each([
    ['₹210', true],
    ['oat milk, ₹210', true],
    ['₹21', false],
    ['$210', false],
    ['Oat Milk ₹75', false],
    ['', false],
  ])('the quote %j is seen: %s', async (quote, isSeen) => {
    const run = await paperRun(paperPhone(shop), [{ ...wait, findings: [{ note: 'A price', quote }] }, giveUp]);
    expect(run.findings).toMatchObject([{ isSeen, turn: 1 }]);
    expect(run.prompts[1]!.text.includes('UNSUPPORTED')).toBe(!isSeen);
  });

  test('stay in a bounded prompt over 100 steps, behind its fixed part, and the prompt says what it left out', async () => {
    let page = 0;
    const paper = paperPhone([line('Page 0'), low('Next')], () => [line(`Page ${++page}`), low('Next')]);
    const note = () => ({
      ...next,
      findings: [{ note: `Page ${page} ${'is long '.repeat(30)}`, quote: `Page ${page}` }],
    });
    const { prompts } = await paperRun(paper, [note], { budgets: { steps: 100 } });
    expect(prompts[20]!.text).toContain('seen as "Page 0"');
    expect(prompts[100]!.text.length).toBeLessThan(prompts[50]!.text.length * 1.05);
    expect(prompts[100]!.text).toMatch(/\(\d+ earlier findings did not fit/);
    expect(new Set(prompts.map(({ system }) => system)).size).toBe(1);
  });
});

describe('a question', () => {
  const asked = { criteria: 'answer' };
  const noted = {
    ...leave,
    ...asked,
    findings: [
      { note: 'Oat Milk', quote: '₹210' },
      { note: 'Lemons', quote: '₹75' },
    ],
  };
  const home = [line('Home'), low('Shop')];

  test('is answered from the first screen, with nothing sent', async () => {
    const paper = paperPhone(shop);
    const run = await paperRun(paper, [{ ...answer('₹210', '₹210'), ...asked }]);
    expect(run).toMatchObject({
      outcome: 'completed',
      answer: { text: '₹210', isWorkedOut: false, sources: [{ turn: 1 }] },
    });
    expect([run.answer!.sources[0]!.bounds![1], paper.sent]).toEqual([
      expect.toSatisfy((y) => y >= 200 && y < 400),
      [],
    ]);
  });

  test('is answered from findings whose screen has gone, and a sum is marked as worked out', async () => {
    const run = await paperRun(showing(shop, home), [noted, answer('₹135 more', '₹210', '₹75')]);
    expect(run).toMatchObject({
      outcome: 'completed',
      answer: {
        isWorkedOut: true,
        sources: [
          { quote: '₹210', turn: 1 },
          { quote: '₹75', turn: 1 },
        ],
      },
    });
  });

  const invented = { ...leave, ...asked, findings: [{ note: 'Oat Milk', quote: '₹199' }] };
  test.each([
    ['an invented quote', [invented, answer('₹199', '₹199')]],
    ['an invented quote behind true evidence', [invented, answer('₹199', 'Home')]],
    ['no evidence', [noted, answer('₹210')]],
    [
      'evidence that nothing is there',
      [noted, { step: { type: 'done', answer: '₹9', evidence: [{ gone: 'Error' }] } }],
    ],
    ['an amount out of unrelated words', [noted, answer('₹135', 'Home')]],
    ['a number out of unrelated words', [noted, answer('42', 'Home')]],
    ['a name out of unrelated words', [noted, answer('Paris', 'Home')]],
    ['a screen that it kept no note of', [{ ...leave, ...asked }, answer('₹210', '₹210')]],
    ['no answer', [noted, doneWith({ appears: 'Home' })]],
  ])('does not complete on %s', async (_, replies) => {
    expect((await paperRun(showing(shop, home), replies)).outcome).toMatch(/blocked|needs_user/);
  });

  test('is the only goal for which the first screen is evidence', async () => {
    expect((await paperRun(paperPhone(shop), [answer('₹210', '₹210')])).outcome).toBe('needs_user');
    expect((await paperRun(paperPhone(shop), [answer('₹210', '₹210')], users([], true))).outcome).toBe('completed');
  });
});

describe('criteria', () => {
  const isOff = { control: 'Wi-Fi', checked: false };
  const settings = [line('Settings'), low('Network')];
  const network = (checked: boolean) => [line('Network'), toggle('Wi-Fi', checked), low('Leave')];
  const flip = tapOn('switch_1');

  test.each([
    ['true but irrelevant evidence', doneWith({ appears: 'Wi-Fi' })],
    ['weaker criteria', { ...doneWith({ appears: 'Wi-Fi' }), criteria: [{ appears: 'Wi-Fi' }] }],
    ['calling it a question', { ...answer('Wi-Fi', 'Wi-Fi'), criteria: 'answer' }],
  ])('are not met by %s', async (_, claim) => {
    const run = await paperRun(showing(settings, network(true)), [{ ...next, criteria: [isOff] }, claim]);
    expect(run).toMatchObject({ outcome: 'blocked', remaining: [isOff] });
  });

  test('that were a wrong guess get advice, and so does the step that only missed its expectation', async () => {
    const guess = [{ appears: 'Thanks' }];
    const paper = showing(settings, [line('Request received')]);
    const { prompts } = await paperRun(paper, [{ ...next, criteria: guess, expect: guess }, doneWith(), giveUp]);
    expect(prompts[1]!.text).toContain('It was sent, and did something.');
    expect(prompts[2]!.text).toContain('send "done" again with other "criteria"');
  });

  test("change with the user's word, who is asked once", async () => {
    const replies = [
      { ...next, criteria: [isOff] },
      { ...doneWith(), criteria: [{ appears: 'Wi-Fi' }] },
    ];
    for (const [said, outcome] of [
      ['Change them', 'completed'],
      ['Keep them', 'blocked'],
    ]) {
      const questions: string[] = [];
      const ask = async ({ question }: { question: string }) => (questions.push(question), said);
      const run = await paperRun(showing(settings, network(true)), replies, { supervisor: { ask } });
      expect([run.outcome, questions]).toEqual([
        outcome,
        [expect.stringMatching(/from: "Wi-Fi" is off. To: "Wi-Fi" shows/)],
      ]);
    }
  });

  test('count once their screen has gone, unless a later step undid them', async () => {
    const flipped = [settings, network(true), network(false)];
    const left = await paperRun(showing(...flipped, settings), [
      { ...next, criteria: [isOff] },
      flip,
      leave,
      doneWith(),
    ]);
    expect(left).toMatchObject({ outcome: 'completed', proof: 'model' });
    const undone = await paperRun(showing(...flipped, network(true), settings), [
      { ...next, criteria: [isOff] },
      flip,
      flip,
      leave,
      doneWith(),
    ]);
    expect(undone.outcome).toBe('blocked');
  });

  test('a text counts from another page, and not once its own page has lost it', async () => {
    const notes = (...titles: string[]) => [
      line('Notes'),
      line('All', 1),
      ...titles.map((title) => line(title, 2)),
      low('Go'),
    ];
    const replies = [{ ...next, criteria: [{ appears: 'Tea' }] }, next, doneWith()];
    expect((await paperRun(showing(notes(), notes('Tea'), settings), replies)).outcome).toBe('completed');
    expect((await paperRun(showing(notes(), notes('Tea'), notes()), replies)).outcome).toBe('blocked');
  });

  test('evidence that an earlier step verified still counts', async () => {
    const paper = showing(settings, [line('Order placed'), low('Leave')], settings);
    const replies = [
      tapOn('button_1', 'Network', { appears: 'Order placed' }),
      leave,
      doneWith({ appears: 'Order placed' }),
    ];
    expect((await paperRun(paper, replies)).outcome).toBe('completed');
  });

  test("the user's decide, and where they hold at the start nothing is sent or asked", async () => {
    const paper = paperPhone(network(false));
    const run = await paperRun(paper, [flip], users([isOff]));
    expect([run.outcome, run.proof, run.prompts, paper.sent]).toEqual(['completed', 'user', [], []]);
    const own = { ...next, criteria: [{ appears: 'Wi-Fi' }] };
    expect((await paperRun(showing(settings, network(true)), [own, doneWith()], users([isOff]))).outcome).toBe(
      'blocked',
    );
    expect((await paperRun(showing(network(true), network(false)), [flip, giveUp], users([isOff]))).outcome).toBe(
      'completed',
    );
  });

  test('a goal that is partly met is blocked, with what remains', async () => {
    const order = { appears: 'Order placed' };
    const run = await paperRun(showing(network(true), network(false)), [flip, giveUp], users([isOff, order]));
    expect(run).toMatchObject({
      outcome: 'blocked',
      remaining: [order],
      reason: expect.stringContaining('Still to do: "Order placed" shows.'),
    });
  });

  test("the user's are not met by typing their words", async () => {
    const field = (value: string) => [
      node('EditText', [0, 200, 1080, 300], { text: value, hint: 'Search', clickable: true }),
    ];
    const typing = { step: { type: 'type', target: { id: 'input_1' }, text: 'Order placed' } };
    const run = await paperRun(
      showing(field(''), field('Order placed')),
      [typing, doneWith()],
      users([{ appears: 'Order placed' }]),
    );
    expect(run.outcome).toBe('blocked');
  });
});

describe("the user's words", () => {
  test('stay whole in the prompt, long after their step', async () => {
    const [long, hint] = [`${'very '.repeat(300)}end`, `${'not '.repeat(200)}that`];
    const question = { step: { type: 'ask', question: 'Which?' } };
    const run = await paperRun(paperPhone(shop), [question, { ...next, hold: true }, ...Array(12).fill(wait), giveUp], {
      supervisor: { ask: async () => long, review: async () => ({ kind: 'reject', hint }) },
    });
    expect(run.prompts.at(-1)!.text).toContain(long);
    expect(run.prompts.at(-1)!.text).toContain(hint);
  });

  test('an instruction in mid-run drops the step that was being decided, and steps by hand are told', async () => {
    const paper = paperPhone(shop);
    let gate!: Gate;
    const interrupted = () => {
      gate.session!.noteUser('instruction', 'Take the lemons');
      gate.session!.setManualSteps([{ number: 1, description: 'Tap "Fruit"' }]);
      return next;
    };
    const run = await paperRun(paper, [interrupted, giveUp], { onBegin: (begun) => (gate = begun) });
    expect([run.fates[0], paper.sent]).toEqual(['dropped', []]);
    expect(run.prompts[1]!.text).toMatch(/the user added: "Take the lemons"[^]*by hand\n- After step 0: Tap "Fruit"/);
  });
});

test('a model that sees no pictures is offered no step that needs one', async () => {
  const { prompts } = await paperRun(paperPhone(shop), [giveUp]);
  expect(prompts[0]!.system).not.toMatch(/"look"|visual/);
  expect(JSON.stringify(replyJsonSchema(prompts[0]!.withheld))).not.toMatch(/"look"|visual_tap/);
  expect(JSON.stringify(replyJsonSchema())).toMatch(/"look"/);
});
