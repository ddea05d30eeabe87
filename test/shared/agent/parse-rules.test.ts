import { expect, test } from 'vitest';
import { parseRules } from '../../../shared/agent/policy/rules/parse';

test.each([
  ['Pay now', { control: { label: 'Pay now' } }],
  ['Book 09:00', { control: { label: 'Book 09:00' } }],
  ['Total: 5', { control: { label: 'Total: 5' } }],
  ['label:Booking.com', { control: { label: 'Booking.com' } }],
  ['id=pay', { control: { id: 'pay' } }],
  ['com.shop: "Pay now"', { app: 'com.shop', control: { label: 'Pay now' } }],
  ['com.shop:id/pay', { app: 'com.shop', control: { id: 'pay' } }],
  ['Play Store:删除', { app: 'Play Store', control: { label: '删除' } }],
  ['app:Clock', { app: 'Clock' }],
  ['com.shop', { app: 'com.shop' }],
])('--deny %s', (written, rule) => {
  expect(parseRules('hold', written)).toEqual([{ kind: 'hold', ...rule }]);
});

test('--allow with apps keeps the agent inside them', () => {
  expect(parseRules('allow', 'app:Clock, com.shop')).toEqual([
    { kind: 'stay', app: 'Clock' },
    { kind: 'stay', app: 'com.shop' },
  ]);
});

test.each([
  '',
  'app:',
  'com.shop:',
  ':Pay',
  'Pay*',
  'button_4',
  'Pay@com.shop',
  'com.shop/Pay',
  'app:com.shop:Pay',
  'id/a b',
])('%j is refused, with the forms that work', (written) =>
  expect(() => parseRules('hold', written)).toThrow('Write a label as'),
);
