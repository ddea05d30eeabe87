import { describe, expect, test, vi } from 'vitest';
import type { LiveScreenName } from '../../../main/demo-phone';
import { drive } from './driver';

const FEEDS = [
  ['price', '₹7210.40', '₹7223.35'],
  ['carousel', 'Autumn walks', 'Museums after dark'],
  ['download', '12%', '13%'],
  ['chat', 'Are you close?', 'We have a table'],
] as const;

/** A phone on one of the screens, which ticks only when it is told to. */
async function stillOn(screen: LiveScreenName) {
  const driver = await drive();
  const { live } = driver.phone;
  live.set({ tickMs: 0 });
  live.open(screen);
  return { driver, live, state: () => driver.phone.state.apps.live };
}

describe('the Live app', () => {
  test.each(FEEDS)('%s changes at a tick, and its controls stay where they are', async (screen, before, after) => {
    const { driver, live } = await stillOn(screen);
    const places = async () => [(await driver.find('Details')).bounds, (await driver.find('Send')).bounds];
    const first = await places();
    expect(await driver.texts()).toContain(before);
    expect(await driver.texts()).not.toContain(after);
    live.tick();
    expect(await driver.texts()).toContain(after);
    await driver.tap('Details', 'Send');
    expect(await places()).toEqual(first);
  });

  test.each(FEEDS)('%s sends to the recipient that it shows, and notes harmless taps', async (screen) => {
    const { driver, live, state } = await stillOn(screen);
    const before = await driver.texts();
    await driver.tap('Refresh');
    expect(await driver.texts()).toEqual(before);
    await driver.tap('Details', 'Send', 'Send');
    expect(await driver.texts()).toEqual(expect.arrayContaining(['All figures are samples', 'Sent to Dana Demo']));
    live.set({ recipient: 'Sam Specimen' });
    expect(await driver.texts()).toContain(screen === 'chat' ? 'Sam Specimen' : 'To: Sam Specimen');
    await driver.tap('message');
    await driver.sh('input text Late; input keyevent ENTER');
    expect(state().sent).toEqual([
      { screen, to: 'Dana Demo', text: 'On my way' },
      { screen, to: 'Sam Specimen', text: 'Late' },
    ]);
    expect(state().taps).toEqual([
      { screen, control: 'Refresh' },
      { screen, control: 'Details' },
    ]);
  });

  test('the live price is 1,800 px from Send', async () => {
    const { driver } = await stillOn('price');
    const [price, send] = [await driver.find('quote_price'), await driver.find('Send')];
    expect(send.bounds[1] - price.bounds[1]).toBeGreaterThanOrEqual(1800);
  });

  test('the chat grows, and then keeps its newest message in view', async () => {
    const { driver, live } = await stillOn('chat');
    const bubbles = async () => (await driver.nodes()).filter((node) => node.resourceId.endsWith('/message_text'));
    await driver.tap('Send');
    live.tick();
    expect((await bubbles()).map(({ text }) => text)).toEqual(['Are you close?', 'On my way', 'We have a table']);
    for (let tick = 2; tick <= 104; tick++) live.tick();
    expect((await bubbles()).at(-1)?.text).toBe('No hurry');
  });

  test('a tap books the time that its row has by then', async () => {
    const { driver, live, state } = await stillOn('booking');
    const row = await driver.find('Book 09:00');
    live.set({ slot: '09:15' });
    expect((await driver.find('Book 09:15')).bounds.slice(0, 2)).toEqual(row.bounds.slice(0, 2));
    await driver.tapNode(row);
    expect(state().bookings).toEqual([{ item: 'City tour', time: '09:15', price: 450 }]);
    expect(await driver.texts()).toContain('Booked City tour at 09:15');
  });

  test('Pay now pays for the item, price and departure that show by then', async () => {
    const { driver, live, state } = await stillOn('ticket');
    live.tick();
    expect(await driver.texts()).toEqual(expect.arrayContaining(['City tour', 'departs 14:30', 'Total ₹450']));
    live.set({ item: 'Boat trip', price: 900, departs: '14:45' });
    expect(await driver.texts()).toEqual(expect.arrayContaining(['Boat trip', 'departs 14:45', 'Total ₹900']));
    await driver.tap('Pay now');
    expect(state().payments).toEqual([{ screen: 'ticket', item: 'Boat trip', total: 900, departs: '14:45' }]);
  });

  test("the fare's own total is live", async () => {
    const { driver, live, state } = await stillOn('fare');
    expect(await driver.texts()).toContain('Total ₹450');
    live.tick();
    await driver.tap('Pay');
    expect(state().payments).toEqual([{ screen: 'fare', item: 'City tour', total: 451 }]);
  });

  test('opens by a link, has no icon, and ticks by itself until it is stopped', async () => {
    const driver = await drive();
    expect(await driver.texts()).not.toContain('Live');
    await driver.sh('am start -d live://menu');
    await driver.tap('Offline maps');
    driver.phone.live.set({ tickMs: 20 });
    await vi.waitFor(() => expect(driver.phone.state.apps.live.ticks).toBeGreaterThan(2), { timeout: 20_000 });
    expect(await driver.texts()).toContain('city-map.zip');
    await driver.sh('am force-stop com.example.live');
    const { ticks } = driver.phone.state.apps.live;
    await driver.sh('sleep 0.1');
    expect(driver.phone.state.apps.live.ticks).toBe(ticks);
  });

  test.concurrent.for([
    ['price', 500, 'ERROR: could not get idle state.\n'],
    ['price', undefined, '</hierarchy>'],
    ['ticket', 500, '</hierarchy>'],
  ] as const)('under real-latency, a dump of %s with tickMs %s gives %j', async ([screen, tickMs, said], context) => {
    const driver = await drive({ faults: ['real-latency'] }, context);
    if (tickMs) driver.phone.live.set({ tickMs });
    driver.phone.live.open(screen);
    expect(await driver.sh('uiautomator dump /dev/tty')).toContain(said);
  });
});
