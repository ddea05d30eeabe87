import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { resolveAgain } from '../../../shared/agent/steps/recheck';
import { resolveStep } from '../../../shared/agent/steps/resolve';
import { parseCapture } from '../../../shared/capture/parse';
import { explain, explainSelector } from '../../../shared/explain/explain';
import { whyNotFound } from '../../../shared/explain/not-found';
import { explanationText } from '../../../shared/explain/report';
import { search } from '../../../shared/explain/search';
import { evaluateQuery } from '../../../shared/locator/evaluate';
import { hasCorpus, referencePath } from '../../support/corpus';
import { box, button, captureOf, list, node, row, text } from '../capture/build';
import { loadCorpus } from '../capture/load';

const id = (name: string) => ({ 'resource-id': `com.example.shop:id/${name}` });
const item = (top: number, name: string, action = button('Add', [600, top + 100, 1080, top + 200], id('add'))) =>
  box(
    [0, top, 1080, top + 200],
    box([0, top, 1080, top + 100], text(name, [0, top, 500, top + 100], id('name'))),
    box([0, top + 100, 1080, top + 200], action),
  );
const shop = captureOf(
  list(
    [0, 0, 1080, 600],
    item(0, 'Amul Milk'), // 2; the name is 4, and Add is 6
    item(200, 'Oat Milk'), // 7; 9 and 11
    item(400, 'Brown Bread', text('Sold out', [600, 500, 1080, 600])), // 12; 14 and 16
  ),
  button('Show 1,406 results', [0, 700, 1080, 800], id('btn_show_results')), // 17
  button('Pay', [0, 900, 1080, 1000], { enabled: false }), // 18
  row([0, 1100, 1080, 1300], text('Tea', [0, 1100, 300, 1300]), button('Remove', [400, 1150, 700, 1250])), // 19, 20, 21
  button('Help', [0, 3000, 1080, 3200]), // 22
  text('Opening hours', [0, 2000, 1080, 2100]), // 23
);
const FRAME = '/android.widget.FrameLayout';
const LIST = `/hierarchy${FRAME}/android.widget.RecyclerView`;
const ADD = '//*[@text="Add"]';

test.each([
  ['//*[@text="Show 412 results"]', '@text="Show 412 results"', 17, 'text="Show 1,406 results"'],
  ['~show 1,406 results', '~show 1,406 results', 17, 'asks about content-desc instead. The case differs.'],
  ['com.example.debug:id/btn_show_results', 'com.example.debug:id/btn_show_results', 17, 'Only the package differs.'],
  ['onView(withId(R.id.showResultsButton))', 'withId(R.id.showResultsButton)', 17, 'id/btn_show_results'],
  ['new UiSelector().resourceId("app:id/cta").textContains("results")', 'resourceId("app:id/cta")', 17, 'the rest has'],
  ['//*[@text="Pay now"]', '@text="Pay now"', 18, 'text="Pay". It is disabled'],
  ['//*[@text="Pay" and @enabled="true"]', '@enabled="true"', 18, 'enabled="false"'],
  ['//android.widget.ImageButton[@text="Remove"]', 'android.widget.ImageButton', 21, 'class="android.widget.Button"'],
  ['//*[@text="Remove" and @label="x"]', '@label="x"', 21, 'has no such label.'],
  ['//*[@text="Remove "]', '@text="Remove "', 21, 'a space at one end'],
  ['//*[@text="Hlep"]', '@text="Hlep"', 22, 'text="Help"'],
  ['//*[@text="Re\u200bmove"]', '@text="Re\u200bmove"', 21, 'The locator has a zero-width space (U+200B).'],
  ['(//*[@text="Remove"])[0]', '[0]', 21, 'XPath counts from 1.'],
  [`//*[@text="Oat Milk"]/..${ADD}`, ADD, 11, 'needs /.. before that step'],
  [`//*[@text="Oat milk"]/../..${ADD}`, '@text="Oat milk"', 11, '"Add" in "Oat Milk"'],
  ['//*[@text="Oat Milk"]/following-sibling::*[@text="Add"]', '/following-sibling::*[@text="Add"]', 11, 'no sibling'],
  ['onView(allOf(withText("Remove"), hasSibling(withText("TEA"))))', 'withText("TEA")', 21, 'The case differs.'],
  ['//*[@text="Oat Milk"]/../android.widget.Button', '/android.widget.Button', 11, 'needs /.. and then //'],
  [`${ADD}[2]`, `${ADD}[2]`, 11, 'counts among siblings'],
  [`${LIST}${FRAME}[2]/android.widget.Button`, '/android.widget.Button', 11, 'one more level'],
  [
    `/hierarchy/android.widget.ScrollView${LIST.slice(10)}${FRAME}[1]/*/android.widget.Button`,
    '/android.widget.ScrollView',
    6,
    'no such level',
  ],
  ['//android.widget.Switch[@text="remove"]', 'android.widget.Switch', 21, 'Another part fails too.'],
])('%s fails by %s', (query, part, raw, says) => {
  const answer = explain(shop, query);
  expect(answer).toMatchObject({ cause: 'near-miss', part, raw, message: expect.stringContaining(says) });
  expect(evaluateQuery(shop, answer.locator!)).toEqual([raw]);
});

test.each([
  ['new UiSelector().text("Checkout")', 'text("Checkout")'],
  ['//*[@text="9.99"]', '@text="9.99"'],
  [`//*[@text="Soy Drink"]/../..${ADD}`, '@text="Soy Drink"'],
  ['onView(allOf(withId(R.id.name), withText("Soy Drink")))', 'withText("Soy Drink")'],
  ['//android.widget.Switch', 'android.widget.Switch'],
])('%s has no good candidate', (query, part) => {
  const message = expect.stringContaining('no good candidate');
  expect(explain(shop, query)).toEqual({ cause: 'absent', raw: null, candidates: [], locator: null, part, message });
});

test("an item that has lost its button does not lead to another item's", () => {
  const two = captureOf(
    list([0, 0, 1080, 600], item(0, 'Amul Milk'), item(200, 'Bread', text('Sold out', [600, 300, 1080, 400]))),
  );
  for (const query of [`//*[@text="Bread"]/../..${ADD}`, `//*[@text="Soy Drink"]/../..${ADD}`])
    expect(explain(two, query).candidates, query).not.toContain(6);
});

test('between equals it lists both and offers no locator', () => {
  expect(explain(shop, '//*[@text="ADD"]')).toMatchObject({
    cause: 'near-miss',
    raw: null,
    candidates: [6, 11],
    locator: null,
  });
  expect(explain(shop, `(${ADD})[3]`)).toMatchObject({ part: '[3]', raw: null, candidates: [11, 6] });
});

test.each([
  ['Remove', 'ok', 21, 'button_6 "Remove"'],
  ['"Remove"', 'ok', 21, 'one node'],
  ['id=com.other.app:id/login', 'absent', null, 'The id is of com.other.app, and the app in front is'],
  ['text=Checkout', 'absent', null, 'The screen scrolls'],
  ['btn_show_results', 'ok', 17, 'one node'],
  [
    'onView(withText("Add"))',
    'several',
    null,
    'Espresso fails on more than one. The first is button_1 "Add" in "Amul Milk".',
  ],
  ['Pay', 'disabled', 18, 'disabled'],
  ['//android.widget.LinearLayout', 'covered', 19, 'button_6 "Remove" takes a tap there.'],
  ['text=Help', 'off-screen', 22, 'scrolled into view'],
  ['- tapOn: Help', 'off-screen', 22, 'passes over what is not on the screen'],
  ['Opening hours', 'not-tappable', 23, 'a tap may do nothing'],
  ['Openng hours', 'near-miss', 23, 'text="Opening hours"'],
  ['text=Rmeove', 'near-miss', 21, 'text="Remove"'],
  ['Checkout', 'absent', null, 'or anything like it'],
])('%s is %s', (query, cause, raw, says) => {
  expect(explain(shop, query)).toMatchObject({ cause, raw, message: expect.stringContaining(says) });
});

test.each([
  ['- tapOn: Remov', "- tapOn:\n    text: 'Remove'"],
  ['- assertVisible: Remov', "- assertVisible:\n    text: 'Remove'"],
  ['- scrollUntilVisible:\n    element: Remov', "- scrollUntilVisible:\n    element:\n      text: 'Remove'"],
  ['onView(withText("remove")).perform(click())', 'onView(allOf(withText("Remove"), isDisplayed())).perform(click());'],
  ['onView(withText("remove")).check(matches(isEnabled()))', 'onView(allOf(withText("Remove"), isDisplayed()))'],
  ['onNodeWithText("remove")', 'onNodeWithText("Remove")'],
  [
    'driver.find_element(AppiumBy.ID, "show_results").click()',
    "driver.find_element(AppiumBy.ID, 'com.example.shop:id/btn_show_results').click()",
  ],
])('%s is mended in its own language, and taps only if it did', (query, code) =>
  expect(explain(shop, query).code).toBe(code),
);

test('what was not tried as written is told', () => {
  expect(explain(shop, '//*[@text=“Remove”]').warning).toContain('curly quotes');
  expect(explain(shop, 'onView(allOf(withText("Remove"), withAlpha(1f)))').warning).toContain('withAlpha(1f)');
  expect(explain(shop, 'onNodeWithTag("checkout")').warning).toContain('testTagsAsResourceId');
  expect(explain(shop, 'd(text="Remove").click()').warning).toContain('taken as text');
  expect(explain(shop, `f"//*[@text='{name}']"`).warning).toContain('If {name} stands for a variable');
  expect(explain(shop, '- assertNotVisible: Remove').warning).toContain('expects to find nothing');
  expect(explain(shop, 'onView(withText("Remove")).check(matches(isChecked()))').warning).toContain('Only the search');
  expect(explain(shop, 'onView(withText("Remove")).perform(scrollTo(), click())').warning).toBeUndefined();
});

test('a plain dump with a focused field warns of the keyboard, unless the system has said', () => {
  const form = captureOf(node('EditText', [0, 0, 1080, 200], { focused: true }), button('Send', [0, 2200, 1080, 2400]));
  expect(explain(form, 'Send')).toMatchObject({
    cause: 'ok',
    warning: expect.stringContaining('cannot show the keyboard'),
  });
  expect(search(form, 'Send', 'all')?.explanation?.warning).toContain('cannot show the keyboard');
  expect(explain({ ...form, facts: { keyboardShown: false } }, 'Send').warning).toBeUndefined();
  const typing = { ...form, facts: { keyboardShown: true, keyboardBounds: [0, 1500, 1080, 2400] as const } };
  expect(explain(typing, 'Send')).toMatchObject({ cause: 'covered', message: expect.stringContaining('keyboard') });
});

test('a space at the end of a label is part of its locator', () => {
  const spaced = captureOf(button('Add', [0, 0, 500, 100]), button('Add ', [0, 200, 500, 300]));
  expect(search(spaced, 'text=Add ', 'all')?.nodes).toEqual([2]);
  expect(search(shop, ' text=Remove ', 'all')?.nodes).toEqual([21]);
});

test('screen text cannot move the cursor of a terminal', () => {
  const odd = captureOf(button('Pay\u009b2J\u202e now', [0, 0, 500, 100]));
  expect(explanationText(odd, explain(odd, 'text=Pay now'))).not.toMatch(/[\u009b\u202e]/);
});

test.each([
  [
    { label: 'Add', in: ['Oat Mlk'] },
    { cause: 'near-miss', part: 'in: ["Oat Mlk"]', raw: 11 },
  ],
  [
    { label: 'Add to cart', in: ['Oat Milk'] },
    { cause: 'near-miss', part: 'label: "Add to cart"', raw: 11 },
  ],
  [
    { label: 'Add', in: ['Soy Drink'] },
    { cause: 'absent', part: 'in: ["Soy Drink"]', raw: null },
  ],
  [
    { label: 'Add', in: ['Brown Bread'] },
    { cause: 'absent', raw: null },
  ],
  [
    { label: 'Remove', role: 'switch' as const },
    { cause: 'near-miss', part: 'role: "switch"', raw: 21 },
  ],
  [{ id: 'show_results' }, { cause: 'near-miss', part: 'id: "show_results"', raw: 17 }],
  [
    { label: 'Add', nth: 3 },
    { cause: 'near-miss', part: 'nth: 3', raw: null, candidates: [6, 11] },
  ],
  [{ label: 'Add' }, { cause: 'several', candidates: [6, 11] }],
  [{ label: 'Help' }, { cause: 'off-screen', raw: 22 }],
  [{ label: 'Checkout' }, { cause: 'absent', candidates: [] }],
])("a flow's selector %j", (selector, expected) => expect(explainSelector(shop, selector)).toMatchObject(expected));

test('a step is told to scroll only where that may help', () => {
  expect(whyNotFound(shop, 'Help', 'Scroll.')).toMatch(/^"Help" is off screen\..* Scroll\.$/);
  expect(whyNotFound(shop, 'Remvoe it', 'Scroll.')).toMatch(/Scroll\.$/);
  expect(whyNotFound(shop, 'Remove item')).toBe(
    'Nothing on this screen says just "Remove item". The nearest: "Remove".',
  );
});

test('a step whose control has been covered since it was chosen says so', () => {
  const page = (label: string) =>
    captureOf(node('EditText', [0, 0, 1080, 200], { focused: true }), button(label, [0, 2200, 1080, 2400]));
  const facts = { keyboardShown: true, keyboardBounds: [0, 1500, 1080, 2400] as const };
  const [capture, step] = [page('Send'), { type: 'tap', target: { id: 'button_1' } } as const];
  const planned = { ...resolveStep(step, capture), step, capture };
  expect(() => resolveAgain(planned, { ...page('Send'), facts })).toThrow(/"Send" is covered\. .*keyboard/);
  expect(() => resolveAgain(planned, { ...page('Send money'), facts })).toThrow('nothing on it reads "Send"');
});

describe.skipIf(!hasCorpus)('on real screens', () => {
  test('what is not found behind a dialog may still be there', () => {
    const asking = loadCorpus('screens/permission-notifications.xml');
    for (const query of ['Sign in', '//*[@text="Sign in"]'])
      expect(explain(asking, query).message).toContain('A dialog is in front');
  });

  test('the text is blamed and not the id, and the state and not the text', () => {
    const settings = loadCorpus('sequences/settings-airplane-mode/03.xml');
    const raw = settings.nodes.findIndex((one) => one.text === 'Airplane mode');
    const byId = explain(settings, 'resourceId("android:id/title").text("Airplane")');
    expect(byId).toMatchObject({ raw, part: 'text("Airplane")', locator: 'new UiSelector().text("Airplane mode")' });
    const byState = explain(settings, '@text="Airplane mode" and @clickable="true"');
    expect(byState).toMatchObject({
      raw,
      part: '@clickable="true"',
      message: expect.stringMatching(/around it.*is clickable/),
    });
  });

  test('invisible characters are shown', () => {
    const capture = parseCapture(readFileSync(referencePath('cases/nbsp.xml')));
    expect(explain(capture, '//*[@text="Keep reading"]')).toMatchObject({
      message: expect.stringContaining('text="Keep<U+00A0>reading". The screen has a no-break space'),
      warning: expect.stringContaining('do not retype it'),
    });
    expect(explain(capture, 'text=Line one Line two').locator).toBe('//*[normalize-space(@text)="Line one Line two"]');
  });

  test('what is under a sheet is covered, for every way of asking', () => {
    const sheet = loadCorpus('screens/amazon-location-sheet-over-results.xml');
    const label = 'Most Purchased';
    const { cause, message } = explain(sheet, label);
    expect([cause, message]).toEqual(['covered', expect.stringContaining('under the scrim')]);
    expect(search(sheet, label, 'all')?.explanation).toMatchObject({ cause, message });
    expect(explainSelector(sheet, { label })).toMatchObject({ cause, message: expect.stringContaining(message) });
    expect(whyNotFound(sheet, label, 'Try scroll_to.')).toBe(`"${label}" is covered. ${message}`);
    expect(() => resolveStep({ type: 'tap_text', text: label }, sheet)).toThrow(message);
    expect(() => resolveStep({ type: 'tap', target: { id: 'checkbox_9', label } }, sheet)).toThrow(message);
  });
});
