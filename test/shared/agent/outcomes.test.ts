import { describe, expect, test } from 'vitest';
import type { Review } from '../../../shared/agent/session';
import type { Proposal } from '../../../shared/agent/steps/proposal';
import { paperPhone } from '../../support/paper-phone';
import { doneWith, giveUp, paperRun, tapOn } from '../../support/paper-run';
import { button, node, product, text } from '../capture/build';

const title = (words: string) => text(words, [0, 0, 1080, 100]);
const low = (words: string) => button(words, [0, 2000, 1080, 2200]);
const field = (hint: string, value = '') =>
  node('EditText', [0, 200, 1080, 300], { text: value, hint, clickable: true });
const typeIn = (words: string) => ({ step: { type: 'type', target: { id: 'input_1' }, text: words } });

/** A user who gives these answers to the steps that are held, and then leaves. */
function user(...answers: Review['kind'][]) {
  const asked: string[] = [];
  const review = async ({ approvalDue }: Proposal) =>
    ({ kind: approvalDue ? (asked.push(approvalDue), answers.shift() ?? 'unattended') : 'pass' }) as Review;
  return { asked, supervisor: { review } };
}

describe('a rejected step', () => {
  const held = { ...tapOn('button_1'), hold: true };

  test.each([
    ['by its id', tapOn('button_1')],
    ['by its text', { step: { type: 'tap_text', text: 'Archive' } }],
    ['by its place', { step: { type: 'tap_at', x: 20, y: 2010 } }],
    ['as a long press', { step: { type: 'long_press', target: { id: 'button_1' } } }],
  ])('is held again %s, though only the model had held it', async (_, again) => {
    const paper = paperPhone([low('Archive')]);
    const { asked, supervisor } = user('reject');
    const run = await paperRun(paper, [held, { step: { type: 'wait', seconds: 0 } }, again], { supervisor });
    expect([run.outcome, paper.sent, asked.at(-1)]).toEqual(['needs_user', [], 'You rejected this step before.']);
  });

  test('says so on the card of a risky step too', async () => {
    const { asked, supervisor } = user('reject');
    await paperRun(paperPhone([low('Pay')]), [tapOn('button_1')], { approval: 'risky', supervisor });
    expect(asked[1]).toBe(`You rejected this step before. ${asked[0]}`);
  });

  test('is held again when its amount has changed', async () => {
    const paper = paperPhone([low('Top up $5')]);
    const again = () => tapOn('button_1');
    const wait = () => ((paper.nodes = [low('Top up $10.50')]), { step: { type: 'wait', seconds: 0 } });
    const run = await paperRun(paper, [held, wait, again], user('reject'));
    expect([run.outcome, paper.sent]).toEqual(['needs_user', []]);
  });

  test("holds no other item's control", async () => {
    const paper = paperPhone([product(200, 'Milk', '$2'), product(400, 'Eggs', '$3')]);
    const { asked, supervisor } = user('reject', 'approve');
    const back = { step: { type: 'key', key: 'back' } };
    const replies = [held, tapOn('button_2'), { ...back, hold: true }, giveUp];
    await paperRun(paper, replies, { supervisor });
    expect([paper.sent.length, asked]).toEqual([2, Array(2).fill('The model asked for your approval.')]);
  });

  test('sends "done" to the user, unless it was approved after all', async () => {
    const cart = [title('Total, 1 item'), low('Pay')];
    const shop = () => {
      const paper = paperPhone([low('Cart')], () => (paper.sent.length > 1 ? [title('Order placed')] : cart));
      return paper;
    };
    const [toCart, pay] = [tapOn('button_1', 'Cart'), tapOn('button_1', 'Pay')];
    const options = (...answers: Review['kind'][]) => ({ approval: 'risky', ...user(...answers) }) as const;
    expect(
      await paperRun(shop(), [toCart, pay, doneWith({ appears: 'Total, 1 item' })], options('reject')),
    ).toMatchObject({
      outcome: 'needs_user',
      reason: expect.stringContaining('A step was rejected and never sent: Tap "Pay".'),
    });
    const paid = await paperRun(
      shop(),
      [toCart, pay, pay, doneWith({ appears: 'Order placed' })],
      options('reject', 'approve'),
    );
    expect(paid.outcome).toBe('completed');
  });
});

describe('words that the run typed', () => {
  const words = 'Order placed';
  const enter = { step: { type: 'key', key: 'enter' } };
  const outcomeOf = async (screens: string[][], steps: object[], evidence: object, goal?: string) => {
    const paper = paperPhone(screens.shift()!, () => screens.shift());
    return (await paperRun(paper, [typeIn(words), ...steps, doneWith(evidence)], { goal })).outcome;
  };

  test.each([[{ appears: words }], [{ appears: 'placed' }], [{ control: 'Note', value: words }]])(
    'are no evidence in their field, as %j',
    async (evidence) => {
      expect(await outcomeOf([[field('Note')], [field('Note', words)]], [], evidence)).toBe('needs_user');
    },
  );

  test('are no evidence as a suggestion, or as the heading of a search', async () => {
    const suggesting = [field('Name', words), low(words)];
    expect(await outcomeOf([[field('Name')], suggesting], [], { appears: words })).toBe('needs_user');
    const search = [[field('Search')], [field('Search', words)], [title(`Nothing found for ${words}`)]];
    expect(await outcomeOf(search, [enter], { appears: words })).toBe('needs_user');
  });

  test('are evidence once a step has sent them', async () => {
    const chat = [[field('Message')], [field('Message', words), low('Send')], [field('Message'), title(words)]];
    expect(await outcomeOf(chat, [tapOn('button_1', 'Send')], { appears: words })).toBe('completed');
  });

  test('are evidence where the goal gave them', async () => {
    const screens = [[field('Search')], [field('Search', words)]];
    expect(await outcomeOf(screens, [], { appears: words }, 'Search for "order placed"')).toBe('completed');
  });
});
