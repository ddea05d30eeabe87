import { describe, expect, test } from 'vitest';
import { describeHeld } from '../../../shared/agent/card/card';
import type { Proposal } from '../../../shared/agent/steps/proposal';
import { LiveTracker } from '../../../shared/diff/live-tracker';
import { paperPhone } from '../../support/paper-phone';
import { doneWith, giveUp, paperRun, tapOn } from '../../support/paper-run';
import { box, button, captureOf, list, node, text } from '../capture/build';

const SLIDES = ['Autumn walks', 'Museums after dark', 'Markets', 'Boat trips', 'Old bridges'];
const bubble = (number: number, at: number) =>
  box(
    [0, 400 + at * 200, 1080, 600 + at * 200],
    text(`Note ${'abcdefghij'[number % 10]}`, [40, 420 + at * 200, 600, 580 + at * 200]),
  );

/** The part of a screen that differs at every read. */
const RESTLESS = {
  price: (tick: number) => text(`$${70 + tick}.40`, [0, 400, 400, 500]),
  percentage: (tick: number) => text(`${tick}%`, [0, 400, 400, 500]),
  carousel: (tick: number) =>
    node('ViewPager', [0, 400, 1080, 900], {}, button(SLIDES[tick % 5]!, [0, 400, 1080, 900])),
  chat: (tick: number) =>
    list(
      [0, 400, 1080, 1400],
      ...Array.from({ length: Math.min(tick, 5) }, (_, at) => bubble(Math.max(0, tick - 5) + at, at)),
    ),
};

/** A phone that draws its screen anew for each read. */
function restlessPhone(draw: (tick: number, sent: number) => string[]) {
  const paper = paperPhone([]);
  paper.onRead = () => void (paper.nodes = draw(paper.reads + 1, paper.sent.length));
  return paper;
}

const composer = (to: string, message: string, ...middle: string[]) => [
  text(to, [150, 100, 900, 200]),
  ...middle,
  button('Refresh', [0, 1900, 400, 2000]),
  node('EditText', [0, 2200, 900, 2350], { text: message, hint: 'Message', clickable: true }),
  button('Send', [900, 2200, 1080, 2350]),
];

const tapText = (words: string, ...expect: object[]) => ({ step: { type: 'tap_text', text: words }, expect });

/** Tries a tap until it is sent, and approves each time. `meanwhile` runs while the card is up. */
async function tryTap(
  paper: ReturnType<typeof paperPhone>,
  label: string,
  approval: 'every' | 'never',
  meanwhile = () => {},
) {
  const cards: string[] = [];
  const review = async (proposal: Proposal, description: string) => {
    if (!proposal.approvalDue) return { kind: 'pass' as const };
    cards.push(describeHeld(description, { card: proposal.card }).join('\n'));
    meanwhile();
    return { kind: 'approve' as const };
  };
  const decide = () => (paper.sent.length > 0 ? giveUp : tapText(label));
  const run = await paperRun(paper, [decide], { approval, supervisor: { review } });
  return { ...run, cards, tries: run.turns.filter(({ step }) => step?.type === 'tap_text').length };
}

describe.each(Object.entries(RESTLESS))('beside a live %s', (_, restless) => {
  const phone = () => restlessPhone((tick) => composer('Dana', 'On my way', restless(tick)));

  test.each(['every', 'never'] as const)('a harmless tap and Send go through at once, under %s', async (approval) => {
    for (const label of ['Refresh', 'Send']) {
      const paper = phone();
      const { tries, cards } = await tryTap(paper, label, approval);
      expect([tries, paper.sent.length]).toEqual([1, 1]);
      if (label === 'Send' && approval === 'every')
        expect(cards).toEqual(['Tap "Send"\nTo "Dana"\nMessage "On my way"']);
    }
  });

  test('a tap that does nothing fails, and is not sent again', async () => {
    const paper = phone();
    const run = await paperRun(paper, [tapText('Refresh')]);
    expect(run.turns[0]).toMatchObject({ changes: [], verdict: { why: 'Nothing on the screen changed.' } });
    expect([paper.sent.length, run.reason]).toEqual([1, expect.stringContaining('already tried')]);
  });

  test("a tap's own effect still counts", async () => {
    const paper = restlessPhone((tick, sent) =>
      composer('Dana', '', restless(tick), sent ? text('Up to date', [0, 1700, 500, 1800]) : ''),
    );
    const run = await paperRun(paper, [tapText('Refresh', { appears: 'Up to date' }), giveUp]);
    expect(run.turns[0]).toMatchObject({ changes: ['added text "Up to date"'], verdict: { kind: 'verified' } });
  });

  test('another recipient or message voids every approval, however often it changes', async () => {
    for (const isRecipient of [true, false]) {
      let changes = 0;
      const paper = restlessPhone((tick) =>
        isRecipient
          ? composer(SLIDES[changes]!, 'Hi', restless(tick))
          : composer('Dana', `Pay ${changes}`, restless(tick)),
      );
      const run = await tryTap(paper, 'Send', 'every', () => changes++);
      expect([paper.sent, run.tries]).toEqual([[], 3]);
      expect(run.turns[0]!.note).toMatch(/"Autumn walks" is now "Museums after dark"|"Pay 0" is now "Pay 1"/);
    }
  });
});

describe('what the card showed', () => {
  const ticket = (item: string, departs: string, total: string, far = 'Welcome') => [
    text('Ticket', [150, 100, 900, 200]),
    box(
      [0, 400, 1080, 800],
      text(item, [40, 420, 600, 500]),
      text(`departs ${departs}`, [40, 520, 600, 600]),
      text(`Total ${total}`, [40, 620, 600, 700]),
      button('Pay now', [700, 700, 1040, 800]),
    ),
    text(far, [0, 2200, 1080, 2300]),
  ];

  test.each([
    [ticket('City tour', '14:45', '$20'), 'departs 14:45'],
    [ticket('City tour', '14:31', '$20'), 'departs 14:31'],
    [ticket('City tour', '14:30', '$21'), '$21'],
    [ticket('Night bus', '14:30', '$20'), 'Night bus'],
  ])('one change voids the approval, is named, and is not called live: %#', async (later, named) => {
    const paper = paperPhone(ticket('City tour', '14:30', '$20'));
    const run = await tryTap(paper, 'Pay now', 'every', () => (paper.nodes = later));
    expect(run.turns[0]).toMatchObject({ status: 'dropped', note: expect.stringMatching(/ is now /) });
    expect(run.turns[0]!.note).toContain(named);
    expect([run.tries, paper.sent.length]).toEqual([2, 1]);
    expect(run.cards[1]).toContain(named);
    expect(run.cards[1]).not.toContain('by itself');
  });

  test('a change elsewhere does not', async () => {
    const paper = paperPhone(ticket('City tour', '14:30', '$20'));
    const run = await tryTap(
      paper,
      'Pay now',
      'every',
      () => (paper.nodes = ticket('City tour', '14:30', '$20', 'Hello')),
    );
    expect([run.tries, paper.sent.length]).toEqual([1, 1]);
  });

  test.each(['every', 'never'] as const)('"Book 09:00" is not "Book 09:01", under %s', async (approval) => {
    const paper = restlessPhone((tick) => [
      text('Times', [0, 100, 900, 200]),
      button(`Book ${tick > 1 ? '09:01' : '09:00'}`, [0, 400, 1080, 600]),
    ]);
    const run = await paperRun(paper, [tapOn('button_1'), giveUp], {
      approval,
      supervisor: { review: async () => ({ kind: 'approve' }) },
    });
    expect([paper.sent, run.turns[0]!.note]).toEqual([[], expect.stringContaining('"Book 09:00" is now "Book 09:01"')]);
  });

  test('a live total voids the first approval, and the second card says that it is live', async () => {
    const paper = restlessPhone((tick) => ticket('City tour', '14:30', `$${tick}`));
    const { cards } = await tryTap(paper, 'Pay now', 'every');
    expect(cards.map((card) => card.includes('The amount changes by itself'))).toEqual([false, true]);
    expect(paper.sent).toHaveLength(1);
  });

  test('accepting a live total accepts no other time', async () => {
    let asked = 0;
    const paper = restlessPhone((tick) => ticket('City tour', asked < 2 ? '14:30' : '14:45', `$${tick}`));
    const run = await tryTap(paper, 'Pay now', 'every', () => asked++);
    expect([run.fates.slice(0, 2), run.turns[1]!.note]).toEqual([
      ['dropped', 'dropped'],
      expect.stringContaining('14:45'),
    ]);
  });

  test('under never, a live total, label, slide or list holds up no tap past the second try', async () => {
    for (const draw of [
      (tick: number) => ticket('City tour', '14:30', `$${tick}`),
      (tick: number) => [text('Fare', [0, 100, 900, 200]), button(`Pay $${tick}`, [0, 400, 1080, 600])],
      (tick: number) => composer('Dana', '', RESTLESS.carousel(tick)),
      (tick: number) => [
        text('Offers', [0, 100, 900, 200]),
        list(
          [0, 400, 1080, 1400],
          text(`${SLIDES[tick % 5]} $5`, [0, 400, 900, 500]),
          text(`${SLIDES[(tick + 1) % 5]} $5`, [0, 600, 900, 700]),
        ),
        button('Pay', [0, 2000, 1080, 2200]),
      ],
    ]) {
      const paper = restlessPhone(draw);
      await paperRun(paper, [tapOn('button_1'), tapOn('button_1'), giveUp], {
        supervisor: { review: async ({ approvalDue }) => ({ kind: approvalDue ? 'unattended' : 'pass' }) },
      });
      expect(paper.sent.length).toBeGreaterThan(0);
    }
  });
});

describe('evidence', () => {
  test('live text proves neither a step nor the goal', async () => {
    const paper = restlessPhone((tick, sent) => composer('Dana', '', RESTLESS.percentage(sent ? 99 : tick)));
    const wait = { step: { type: 'wait', seconds: 0.1 } };
    const run = await paperRun(paper, [wait, tapText('Refresh', { appears: '99%' }), doneWith({ appears: '99%' })]);
    expect(run.turns[1]!.verdict).toMatchObject({
      kind: 'uncertain',
      why: expect.stringContaining('changes by itself'),
    });
    expect([run.outcome, run.reason]).toEqual(['needs_user', expect.stringContaining('changes by itself')]);
  });

  test('a message that leaves its field for a live chat does', async () => {
    const mine = box([0, 1200, 1080, 1400], text('On my way', [400, 1220, 1040, 1380]));
    const paper = restlessPhone((tick, sent) =>
      composer(
        'Dana',
        sent ? '' : 'On my way',
        list([0, 400, 1080, 1400], bubble(tick, 0), bubble(tick + 1, 1), sent ? mine : ''),
      ),
    );
    const run = await paperRun(paper, [tapText('Send', { appears: 'On my way' }), doneWith({ appears: 'On my way' })]);
    expect([run.fates[0], run.outcome]).toEqual(['verified', 'completed']);
  });
});

describe('learning what is live', () => {
  const cart = (total: number) =>
    captureOf(text('Cart', [0, 0, 500, 100]), text(`Total $${total}`, [0, 200, 500, 300]));

  test('a total that follows each tap late, or counts up after it, does not keep changing', () => {
    const tracker = new LiveTracker();
    tracker.see(cart(0), 0);
    for (const tap of [1, 2, 3]) {
      tracker.noteInput(tap * 5000);
      [100, 300, 500].forEach((ms, frame) => tracker.see(cart(tap * 10 + frame), tap * 5000 + ms));
      expect(tracker.see(cart(tap * 10 + 5), tap * 5000 + 2000)).toMatchObject([{ changes: 1, mayBeEffect: true }]);
    }
  });

  test('text that has come to rest is forgotten', () => {
    const tracker = new LiveTracker();
    [0, 1].forEach((tick) => tracker.see(cart(tick), tick * 1000));
    expect(tracker.see(cart(2), 2000)).toMatchObject([{ changes: 2, kinds: ['amount'] }]);
    expect(tracker.see(cart(2), 20_000)).toEqual([]);
  });
});
