import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Review } from '../../../shared/agent/session';
import type { Proposal } from '../../../shared/agent/steps/proposal';
import { APPROVAL_MODES } from '../../../shared/agent/policy/approval';
import { type Bounds, containsPoint } from '../../../shared/geometry';
import { paperPhone } from '../../support/paper-phone';
import { doneWith, paperRun, tapOn } from '../../support/paper-run';
import { button, text } from '../capture/build';

const RISKY = ['Pay', 'Delete', 'Bayar', ''];
const LABELS = [...RISKY, 'Menu', 'Help'];
const slot = (index: number): Bounds => [0, 400 * (index + 1), 1080, 400 * (index + 1) + 300];

const screen = fc.record({
  buttons: fc.uniqueArray(fc.record({ label: fc.constantFrom(...LABELS), enabled: fc.nat(4).map(Boolean) }), {
    minLength: 1,
    maxLength: 4,
    selector: ({ label }) => label,
  }),
  total: fc.nat(1),
});
type Screen = typeof screen extends fc.Arbitrary<infer Value> ? Value : never;
const nodesOf = ({ buttons, total }: Screen) => [
  text(`Total $${total}`, [0, 0, 1080, 100]),
  ...buttons.map(({ label, enabled }, index) => button(label, slot(index), { enabled })),
];

const reply = fc.oneof(
  {
    weight: 6,
    arbitrary: fc
      .tuple(fc.integer({ min: 1, max: 4 }), fc.option(fc.constantFrom(...LABELS), { freq: 2, nil: undefined }))
      .map(([n, label]) => tapOn(`button_${n}`, label)),
  },
  { weight: 2, arbitrary: fc.nat(2500).map((y) => ({ step: { type: 'tap_at', x: 500, y }, hold: false })) },
  fc.constantFrom(doneWith({ appears: 'Never shown' }), doneWith({ appears: 'Total' }), doneWith()),
  fc.string(),
);

/** What the user does at a hold, and whether the phone changes meanwhile. */
const attendance = fc.record({
  answer: fc.constantFrom('approve', 'approve', 'approve', 'reject', 'pass', 'stop'),
  change: fc.option(screen, { freq: 2 }),
});

test('whatever the decider, the user and the phone do, nothing is sent without validation and any approval due', async () => {
  let sentInAll = 0;
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...APPROVAL_MODES),
      fc.array(screen, { minLength: 1, maxLength: 6 }),
      fc.array(reply, { minLength: 1, maxLength: 12 }),
      fc.array(attendance, { minLength: 3, maxLength: 12 }),
      async (approval, screens, [...replies], [...attendances]) => {
        const stop = new AbortController();
        const faults: string[] = [];
        let shown = screens[0]!;
        let approved: { proposal: Proposal; total: number } | undefined;

        const paper = paperPhone(nodesOf(shown), (action) => {
          const hit = shown.buttons.find(
            (_, index) => action.type === 'tap' && containsPoint(slot(index), action.point),
          );
          const isDue = approval === 'every' || (approval === 'risky' && (!hit || RISKY.includes(hit.label)));
          if (stop.signal.aborted) faults.push('sent after Stop');
          if (isDue && !approved) faults.push(`sent ${hit?.label} unapproved`);
          if (isDue && hit?.label && approved?.proposal.node?.label !== hit.label)
            faults.push(`sent ${hit.label} on another's approval`);
          if (isDue && hit?.label === 'Pay' && approved?.total !== shown.total) faults.push('paid another total');
          if (hit && !hit.enabled) faults.push('tapped a disabled control');
          approved = undefined;
          return nodesOf((shown = screens[paper.sent.length % screens.length]!));
        });
        let totalSeen = shown.total;
        const decide = (prompt: { text: string }) => {
          totalSeen = Number(/<screen>[^]*Total \$(\d)/.exec(prompt.text)![1]);
          return replies.length > 1 ? replies.shift() : replies[0];
        };
        const review = async (proposal: Proposal): Promise<Review> => {
          const { answer, change } = attendances.shift() ?? { answer: 'stop' };
          if (answer === 'approve') approved = { proposal, total: totalSeen };
          if (change) paper.nodes = nodesOf((shown = change));
          if (answer === 'stop') stop.abort();
          // `pass` where approval is due stands for a faulty window, which the gate must not obey.
          return { kind: answer === 'stop' ? 'approve' : answer } as Review;
        };

        const run = await paperRun(paper, [decide], {
          approval,
          budgets: { steps: 6 },
          supervisor: { review },
          signal: stop.signal,
        });
        expect(faults).toEqual([]);
        expect(run.outcome).not.toBe('completed');
        expect(paper.sent.length).toBeLessThanOrEqual(6);
        sentInAll += paper.sent.length;
      },
    ),
    { seed: 20_260_101, numRuns: 600 },
  );
  expect(sentInAll).toBeGreaterThan(200);
});
