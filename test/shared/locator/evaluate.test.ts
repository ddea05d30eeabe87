import { expect, test } from 'vitest';
import { TapscopeError } from '../../../shared/errors';
import { evaluateQuery } from '../../../shared/locator/evaluate';
import { box, button, captureOf, list, text } from '../capture/build';

const AT = [0, 0, 500, 200] as const;
const capture = captureOf(
  list(
    AT,
    box(AT, text('Amul Milk', AT), button('Add', AT, { 'resource-id': 'com.example.shop:id/add' })), // 2, 3, 4
    box(AT, text('6" Pie', AT), button('Add', AT, { 'resource-id': 'com.example.shop:id/add' })), // 5, 6, 7
  ),
  button('', AT, { 'content-desc': 'Cart', index: 4 }), // 8
  button('Gone', AT, { displayed: false }), // 9
);

test.each<[string, number[]]>([
  ['//node[@text="Add"]', [4, 7]],
  ['//android.widget.Button[@text="Add"]', [4, 7]],
  ['  (//*[@text="Add"])[2] ', [7]],
  ['/hierarchy/node/node[2]', [8]],
  ['/hierarchy/android.widget.FrameLayout/android.widget.Button[1]', [8]],
  ['//android.widget.TextView[@text="node"] | //android.widget.RecyclerView/node()[1]', [2]],
  ['//*[ends-with(@text, "Milk")]/following-sibling::*/@text', [4]],
  ['xpath=//*[@index > 3]', [8]],
  ['//*[@text="Tea"]', []],
  ['//*[@text=“Add”]', [4, 7]],
  ['id=add', [4, 7]],
  ['com.example.shop:id/add', [4, 7]],
  ['~Cart ', [8]],
  ['accessibility id:Cart', [8]],
  ['text=Add', [4, 7]],
  ['class=android.widget.TextView', [3, 6]],
  ['new UiSelector().text("Add")', [4, 7]],
  ['android=new UiSelector().text("Add").instance(1);', [7]],
  ['UiSelector().text("6\\" Pie")', [6]],
  ['new UiSelector().textContains("MILK")', [3]],
  ['new UiSelector().textMatches("Mil.")', []],
  ['new UiSelector().textMatches("(?i)\\w+ mil.")', [3]],
  ['new UiSelector().resourceId("add")', []],
  ['new UiSelector().clickable(true).index(4)', [8]],
  ['new UiSelector().text("Gone")', []],
  ['new UiSelector().text("Amul Milk").fromParent(new UiSelector().text("Add"))', [4]],
  ['new UiSelector().scrollable(true).childSelector(new UiSelector().clickable(true).instance(1))', [7]],
  ['new UiSelector().description("Cart"); new UiSelector().textStartsWith("amul")', [3, 8]],
  ['new UiScrollable(new UiSelector().scrollable(true)).scrollIntoView(new UiSelector().text("Amul Milk"))', [3]],
])('%s', (query, expected) => expect(evaluateQuery(capture, query)).toEqual(expected));

test.each(['Add', '', '(3 items)', '/sdcard/Download', 'https://example.com', 'new message', 'id card', '~'])(
  '%j is plain text',
  (query) => expect(evaluateQuery(capture, query)).toBeUndefined(),
);

test.each([
  ['//*[@text="Add"', '[ and ] do not pair up'],
  ['//*[@text="Add]', 'a quote is not closed'],
  ['//*[has(@text)]', 'no function has() that takes 1 argument'],
  ['//*[@text=]', 'from character'],
  ['xpath=count(//*)', 'a value, not nodes'],
  ['id=', 'Put a value after id='],
  ['new UiSelector().text("Add"', 'needs ) at character 28'],
  ['new UiSelector().text("Add)', 'is not closed'],
  ["new UiSelector().text('Add')", 'double quotes'],
  ['new UiSelector().label("Add")', 'no method label()'],
  ['new UiSelector().clickable("true")', 'takes true or false'],
  ['new UiSelector().instance(-1)', 'whole number'],
  ['new UiSelector().textMatches("(")', 'not a regular expression'],
  ['new UiScrollable(new UiSelector()).scrollForward()', 'cannot be scrolled'],
])('%s is refused', (query, message) => {
  expect(() => evaluateQuery(capture, query)).toThrow(TapscopeError);
  expect(() => evaluateQuery(capture, query)).toThrow(message);
});
