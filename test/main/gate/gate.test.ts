import { expect, test } from 'vitest';
import { Gate } from '../../../main/gate/gate';
import { DEFAULT_BUDGETS } from '../../../shared/agent/policy/budgets';
import type { PhoneStep } from '../../../shared/agent/steps/steps';
import { button, product } from '../../shared/capture/build';
import { paperPhone } from '../../support/paper-phone';

const signal = new AbortController().signal;
const step: PhoneStep = { type: 'tap', target: { id: 'button_1' } };
const order = { driver: 'the window', goal: 'Pay', budgets: DEFAULT_BUDGETS, approval: 'every' } as const;
const [window, otherTab] = [{}, {}];

async function heldStep() {
  const paper = paperPhone([button('Pay', [0, 0, 200, 100])]);
  const gate = new Gate(paper.phone);
  const lease = gate.begin(window, order);
  const { id } = await lease.observe({ screenshot: false }, signal);
  const { ticket } = await lease.propose({ captureId: id, step });
  return { paper, gate, lease, ticket, captureId: id };
}

test('a step is sent only after approval and a fresh look, and only once', async () => {
  const { paper, lease, ticket } = await heldStep();
  await expect(lease.recheck(ticket, false, signal)).rejects.toMatchObject({ code: 'not-approved' });
  await expect(lease.send(ticket, signal)).rejects.toMatchObject({ code: 'not-approved' });
  lease.approve(ticket);
  await lease.recheck(ticket, false, signal);
  await lease.send(ticket, signal);
  await expect(lease.send(ticket, signal)).rejects.toMatchObject({ code: 'spent' });
  expect(paper.sent).toEqual([{ type: 'tap', point: [100, 50] }]);
});

test('an approval does not skip the fresh look, nor pass to the next proposal', async () => {
  const { paper, lease, ticket, captureId } = await heldStep();
  lease.approve(ticket);
  await expect(lease.send(ticket, signal)).rejects.toMatchObject({ code: 'changed' });
  const next = await lease.propose({ captureId, step });
  await expect(lease.recheck(next.ticket, false, signal)).rejects.toMatchObject({ code: 'not-approved' });
  expect(paper.sent).toEqual([]);
});

test('a touch between the fresh look and the sending voids the step', async () => {
  const { paper, gate, lease, ticket } = await heldStep();
  lease.approve(ticket);
  await lease.recheck(ticket, false, signal);
  await gate.input(window, { type: 'key', key: 'back' });
  await expect(lease.send(ticket, signal)).rejects.toMatchObject({ code: 'changed' });
  expect(paper.sent).toEqual([]);
});

test('one party drives at a time, and the user can take over', async () => {
  const { gate, lease, ticket } = await heldStep();
  expect([gate.othersRun(window), gate.othersRun(otherTab)?.driver]).toEqual([undefined, 'the window']);
  expect(() => gate.begin(otherTab, order)).toThrow('A run from the window is driving');
  await expect(gate.input(otherTab, { type: 'key', key: 'back' })).rejects.toMatchObject({ code: 'busy' });
  await gate.takeOver();
  expect(() => lease.approve(ticket)).toThrow('took over');
  await expect(gate.input(otherTab, { type: 'key', key: 'back' })).resolves.toBeUndefined();
});

test("the user's own step is refused when its id now belongs to another product", async () => {
  const paper = paperPhone([product(200, 'Milk', '$2'), product(400, 'Eggs', '$3')]);
  const gate = new Gate(paper.phone);
  const { id } = await paper.phone.capture({});
  paper.nodes = [product(200, 'Tea', '$9'), product(400, 'Eggs', '$3')];
  await expect(gate.act(window, id, step, signal)).rejects.toMatchObject({ code: 'changed' });
  expect(paper.sent).toEqual([]);
});

test('lifting a hold lets go the step that it kept back, and not one that needs approval anyway', async () => {
  const { paper, gate, lease, captureId } = await heldStep();
  lease.session.setApproval('risky');
  gate.setPace('paused');
  const pay = await lease.propose({ captureId, step });
  gate.setPace('run');
  await expect(lease.recheck(pay.ticket, false, signal)).rejects.toMatchObject({ code: 'not-approved' });

  gate.setPace('paused');
  const { ticket } = await lease.propose({ captureId, step: { type: 'key', key: 'back' } });
  await expect(lease.recheck(ticket, false, signal)).rejects.toMatchObject({ code: 'not-approved' });
  const asked = lease.askWindow(ticket, AbortSignal.timeout(2000));
  gate.setPace('run');
  expect(await asked).toEqual({ kind: 'pass' });
  expect(await lease.askWindow(ticket, signal)).toEqual({ kind: 'pass' });
  await lease.recheck(ticket, false, signal);
  await lease.send(ticket, signal);
  expect(paper.sent).toEqual([{ type: 'key', key: 'back' }]);
});

test('approving a step of a paused run lets that step go, and no other', async () => {
  const { paper, gate, lease, captureId } = await heldStep();
  lease.session.setApproval('never');
  gate.setPace('paused');
  const { ticket } = await lease.propose({ captureId, step });
  lease.approve(ticket);
  await lease.recheck(ticket, false, signal);
  await lease.send(ticket, signal);
  expect(paper.sent).toHaveLength(1);
  expect(await lease.propose({ captureId, step })).toMatchObject({ isOnHold: true });
});

test("a pause for the user's own touch ends with their approval, unless they have pressed Hold as well", async () => {
  for (const [isHeld, pace] of [
    [false, 'run'],
    [true, 'paused'],
  ] as const) {
    const { gate, lease, ticket } = await heldStep();
    lease.session.pauseForTouch();
    if (isHeld) gate.setPace('paused');
    lease.approve(ticket);
    expect(lease.session.snapshot().pace).toBe(pace);
  }
});

test('a client that was taken over begins paused, unless its own user has pressed Run', async () => {
  const { gate } = await heldStep();
  await gate.takeOver();
  const unasked = gate.begin(window, order);
  expect(unasked.session.snapshot().pace).toBe('paused');
  await unasked.end();
  expect(gate.begin(window, { ...order, pace: 'run' }).session.snapshot().pace).toBe('run');
});

test('taking over from the shell binds its next command, and no other client', async () => {
  const gate = new Gate(paperPhone([]).phone);
  gate.begin({}, { ...order, isFromShell: true });
  await gate.takeOver();
  const other = gate.begin({}, order);
  expect(other.session.snapshot().pace).toBe('run');
  await other.end();
  expect(gate.begin({}, { ...order, isFromShell: true }).session.snapshot().pace).toBe('paused');
});

test('a request takes one answer, and only one that fits it', async () => {
  const { gate, lease } = await heldStep();
  const asked = lease.session.ask({ kind: 'ask', question: 'Which?' }, signal);
  const { id } = gate.othersRun(otherTab)!.request!;
  expect(() => gate.answer(id, { kind: 'approve' })).toThrow('no answer to what the run is asking');
  gate.answer(id, { kind: 'text', text: 'The first' });
  expect(() => gate.answer(id, { kind: 'text', text: 'The second' })).toThrow('no longer waiting');
  expect(await asked).toEqual({ kind: 'text', text: 'The first' });
});

test('a step that is void names what changed by no id, since its reader has the ids of the older capture', async () => {
  const { paper, lease, ticket } = await heldStep();
  lease.approve(ticket);
  paper.nodes = [...paper.nodes, button('See tab_2 for $5', [0, 400, 200, 500])];
  await expect(lease.recheck(ticket, false, signal)).rejects.toThrow('it now also shows "See tab_2 for $5"');
});
