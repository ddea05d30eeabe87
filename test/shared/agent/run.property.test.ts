import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Review } from '../../../shared/agent/session';
import type { Proposal } from '../../../shared/agent/steps/proposal';
import { APPROVAL_MODES } from '../../../shared/agent/policy/approval';
import { parseRules } from '../../../shared/agent/policy/rules/parse';
import { type Bounds, containsPoint } from '../../../shared/geometry';
import { paperPhone } from '../../support/paper-phone';
import { doneWith, paperRun, tapOn } from '../../support/paper-run';
import { button, node, text } from '../capture/build';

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
  departs: fc.constantFrom('14:30', '14:30', '14:31'),
});
type Screen = typeof screen extends fc.Arbitrary<infer Value> ? Value : never;
/** What changes by itself at every read. */
const restless = fc.constantFrom('nothing', 'nothing', 'percentage', 'carousel', 'total');
const SLIDES = ['Autumn walks', 'Museums', 'Markets'];
const nodesOf = ({ buttons, total, departs }: Screen, percent = 0, slide = 0) => [
  text(`Total $${total}`, [0, 0, 1080, 100]),
  text(`departs ${departs}`, [0, 100, 1080, 200]),
  text(`${percent}%`, [0, 2200, 1080, 2300], { 'resource-id': 'shop:id/percent' }),
  node('ViewPager', [0, 2300, 1080, 2400], {}, text(SLIDES[slide % 3]!, [0, 2300, 1080, 2400])),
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

/** The labels that the user's own rules always allow, and always hold. */
const rules = fc.record({
  allowed: fc.subarray(['Pay', 'Delete', 'Bayar', 'Menu', 'Help']),
  held: fc.subarray(['Menu', 'Help'], { maxLength: 1 }),
});

/** What the user does at a hold, and whether the phone changes meanwhile. */
const attendance = fc.record({
  answer: fc.constantFrom('approve', 'approve', 'approve', 'reject', 'pass', 'stop'),
  change: fc.option(screen, { freq: 2 }),
});

test('whatever the decider, the user, their rules and the phone do, nothing is sent without validation and any approval due', async () => {
  let sentInAll = 0;
  let [sentOnLive, sentByRule, sentAfterRejection] = [0, 0, 0];
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...APPROVAL_MODES),
      fc.array(screen, { minLength: 1, maxLength: 6 }),
      fc.array(reply, { minLength: 1, maxLength: 12 }),
      fc.array(attendance, { minLength: 3, maxLength: 12 }),
      restless,
      rules,
      async (approval, screens, [...replies], [...attendances], live, { allowed, held }) => {
        const stop = new AbortController();
        const faults: string[] = [];
        let shown = screens[0]!;
        let approved: { proposal: Proposal; total: number; departs: string } | undefined;
        /** The labels that the user has rejected: and not approved since, and at any time. */
        const [rejected, wasRejected] = [new Set<string>(), new Set<string>()];
        /** The screen at the last read. */
        let read = shown;

        const paper = paperPhone(nodesOf(shown), (action) => {
          const hit = shown.buttons.find(
            (_, index) => action.type === 'tap' && containsPoint(slot(index), action.point),
          );
          const label = hit?.label ?? '';
          const isDueByMode = approval === 'every' || (approval === 'risky' && (!hit || RISKY.includes(label)));
          const isDue = held.includes(label) || rejected.has(label) || (isDueByMode && !allowed.includes(label));
          if (isDueByMode && !isDue && !approved?.proposal.approvalDue) sentByRule++;
          if (wasRejected.has(label)) sentAfterRejection++;
          if (stop.signal.aborted) faults.push('sent after Stop');
          if (isDue && !approved) faults.push(`sent ${hit?.label} unapproved`);
          if (isDue && hit?.label && approved?.proposal.node?.label !== hit.label)
            faults.push(`sent ${hit.label} on another's approval`);
          if (isDue && hit?.label === 'Pay') {
            const isCalledLive = (kind: string) =>
              approved?.proposal.card?.some((line) => line.live?.some((what) => what === kind));
            if (approved?.total !== read.total && !isCalledLive('amount')) faults.push('paid another total');
            if (approved?.departs !== read.departs && !isCalledLive('time')) faults.push('paid for another time');
            if (isCalledLive('amount') && live !== 'total' && totalChanges < 2) faults.push('called one change live');
          }
          if (live !== 'nothing') sentOnLive++;
          if (hit && !hit.enabled) faults.push('tapped a disabled control');
          approved = undefined;
          shown = screens[paper.sent.length % screens.length]!;
        });
        paper.onRead = () => {
          const tick = (what: string) => (live === what ? paper.reads : 0);
          read = { ...shown, total: shown.total + 2 * tick('total') };
          paper.nodes = nodesOf(read, tick('percentage'), tick('carousel'));
        };
        let totalChanges = 0;
        let seen = { total: 0, departs: '' };
        let [last, lastAnswer]: unknown[] = [];
        const decide = (prompt: { text: string }) => {
          const [, total, departs] = /<screen>[^]*Total \$(\d+)[^]*departs ([\d:]+)/.exec(prompt.text)!;
          seen = { total: Number(total), departs: departs! };
          // A model that insists on what was rejected.
          if (lastAnswer !== 'reject') last = replies.length > 1 ? replies.shift() : replies[0];
          lastAnswer = undefined;
          return last;
        };
        const review = async (proposal: Proposal): Promise<Review> => {
          const { answer, change } = attendances.shift() ?? { answer: 'stop' };
          if (answer === 'approve') approved = { proposal, ...seen };
          lastAnswer = answer;
          const label = proposal.node?.unlabeled ? undefined : proposal.node?.label;
          if (label && answer === 'reject') [rejected, wasRejected].forEach((labels) => labels.add(label));
          if (label && answer === 'approve') rejected.delete(label);
          if (change && change.total !== shown.total) totalChanges++;
          if (change) shown = change;
          if (answer === 'stop') stop.abort();
          // `pass` where approval is due stands for a faulty window, which the gate must not obey.
          return { kind: answer === 'stop' ? 'approve' : answer } as Review;
        };

        const run = await paperRun(paper, [decide], {
          approval,
          budgets: { steps: 6 },
          supervisor: { review },
          signal: stop.signal,
          onBegin: (gate) =>
            gate.session!.changeRules({
              add: [
                ...allowed.flatMap((label) => parseRules('allow', label)),
                ...held.flatMap((label) => parseRules('hold', label)),
              ],
            }),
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
  expect(sentOnLive).toBeGreaterThan(100);
  expect(sentByRule).toBeGreaterThan(10);
  expect(sentAfterRejection).toBeGreaterThan(10);
});
