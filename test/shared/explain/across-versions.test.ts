import { expect, test } from 'vitest';
import type { Capture } from '../../../shared/capture/capture';
import type { Bounds } from '../../../shared/geometry';
import { explainAcross } from '../../../shared/explain/across-versions';
import { box, button, captureOf, node, row, text } from '../capture/build';

const line = (at: number): Bounds => [0, 200 + 150 * at, 1080, 350 + 150 * at];
const menu = (...labels: string[]) =>
  captureOf(
    ...labels.map((label, at) => {
      const [words = '', id] = label.split('#');
      return button(words, line(at), id ? { 'resource-id': `app:id/${id}` } : {});
    }),
  );
const ask = (was: Capture, now: Capture, query: string) => explainAcross({ capture: was }, { capture: now }, query);

test('a renamed control is offered by the id that it kept', () => {
  expect(ask(menu('Pay#pay', 'Help'), menu('Order#pay', 'Help'), '//*[@text="Pay"]')).toEqual({
    cause: 'changed',
    raw: 1,
    candidates: [1],
    message: '"Pay" is now called "Order".',
    locator: '//*[@resource-id="app:id/pay"]',
    was: 1,
    differences: [{ kind: 'renamed', from: 'Pay', to: 'Order' }],
    worksOnBoth: true,
  });
});

test('one that kept nothing is offered by either name', () => {
  expect(ask(menu('Pay', 'Help'), menu('Pay now', 'Help'), 'Pay').cause).toBe('ok');
  expect(ask(menu('Pay', 'Help'), menu('Pay now', 'Help'), 'text=Pay').locator).toBe(
    '//*[@text="Pay now" or @text="Pay"]',
  );
});

test('a UiSelector is mended with a UiSelector', () => {
  const query = 'new UiSelector().resourceId("app:id/pay")';
  expect(ask(menu('Pay#pay', 'Help'), menu('Pay#go', 'Help'), query)).toMatchObject({
    message: '"Pay" now has the id "go" in place of "pay".',
    locator: 'new UiSelector().text("Pay")',
  });
});

test('a tool that takes no XPath gets code of its own, for both screens where that can be', () => {
  const was = menu('Pay#pay', 'Help');
  const byText = ask(was, menu('Pay#go', 'Help'), 'onView(withId(R.id.pay))');
  expect([byText.code, byText.warning]).toEqual(['onView(allOf(withText("Pay"), isDisplayed()))', undefined]);
  expect(ask(was, menu('Order#pay', 'Help'), '- assertVisible: Pay').code).toBe("- assertVisible:\n    id: 'pay'");
  expect(ask(menu('Pay', 'Help'), menu('Pay now', 'Help'), '- tapOn: Pay')).toMatchObject({
    code: "- tapOn:\n    text: 'Pay now'",
    warning: 'The code is for the later screen only.',
  });
});

test('a locator that now hits another control says so, whether or not its own is left', () => {
  const [was, first] = [menu('Pay', 'Help', 'Back'), '(//*[@clickable="true"])[1]'];
  expect(ask(was, menu('Help', 'Pay', 'Back'), first)).toMatchObject({
    cause: 'wrong-node',
    raw: 2,
    message: 'The locator now hits another control, "Help". "Pay" has moved down.',
    locator: '//*[@text="Pay"]',
  });
  expect(ask(was, menu('Help', 'Back'), first)).toMatchObject({ cause: 'wrong-node', raw: null, locator: null });
});

test('a broken path, a gone control, a semantic id, and files the wrong way round', () => {
  const was = menu('Pay', 'Help');
  const wrapped = captureOf(box(line(0), button('Pay', line(0))), button('Help', line(1)));
  expect(ask(was, wrapped, '/hierarchy/*/*[@text="Pay"]')).toMatchObject({ cause: 'changed', raw: 2 });
  expect(ask(was, menu('Help'), 'Pay')).toMatchObject({ cause: 'absent', raw: null, candidates: [] });
  expect(ask(was, menu('Help', 'Pay'), 'button_1')).toMatchObject({ cause: 'changed', raw: 2 });
  expect(ask(menu('Help'), was, 'Pay').message).toContain('the wrong way round');
});

test('a control that has not changed is told which part of its locator no longer holds', () => {
  const page = (checked: boolean) => captureOf(node('Switch', line(0), { text: 'Wi-Fi', checkable: true, checked }));
  expect(ask(page(false), page(true), '//*[@text="Wi-Fi" and @checked="false"]')).toMatchObject({
    cause: 'changed',
    part: '@checked="false"',
    message: expect.stringMatching(/^"Wi-Fi" is still there\. .* has checked="true"/),
  });
});

test("a row's icon is not offered in place of its label", () => {
  const icon = node('ImageView', [0, 200, 100, 350], { 'resource-id': 'app:id/icon' });
  const page = (label: string) =>
    captureOf(row(line(0), icon, text(label, [100, 200, 900, 350])), button('Help', line(1)));
  expect(ask(page('Airplane mode'), page('Airplane mode on'), 'text=Airplane mode').locator).toBe(
    '//*[@text="Airplane mode on" or @text="Airplane mode"]',
  );
});

test("a field's other content is no new name, and a password is never told", () => {
  const form = (text: string, password = false) =>
    captureOf(node('EditText', line(0), { text, password, 'resource-id': 'app:id/port' }), button('Save', line(1)));
  expect(ask(form('80'), form('443'), '//*[@text="80"]').message).toBe('"80" now shows "443".');
  expect(JSON.stringify(ask(form('hunter2', true), form('swordfish', true), 'id=port'))).not.toMatch(/hunter|sword/);
});
