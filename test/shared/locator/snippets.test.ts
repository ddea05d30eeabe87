import fc from 'fast-check';
import { runInNewContext } from 'node:vm';
import { describe, expect, test } from 'vitest';
import type { Capture } from '../../../shared/capture/capture';
import type { Bounds } from '../../../shared/geometry';
import { evaluateQuery } from '../../../shared/locator/evaluate';
import { locatorsFor, type Strategy } from '../../../shared/locator/locators';
import {
  javaScriptString,
  javaString,
  SNIPPET_FORMATS,
  snippetFor,
  webdriverioSelector,
} from '../../../shared/locator/snippets';
import { pythonString, yamlString } from '../../../shared/locator/escape';
import { maestroPattern } from '../../../shared/locator/tools/maestro-selector';
import { parseCapture } from '../../../shared/capture/parse';
import { anyDump, SEEDED } from '../capture/arbitrary';
import { box, button, captureOf, DISPLAY, list, product, row, text, webView } from '../capture/build';

const AT: Bounds = [0, 0, 500, 200];
const BELOW: Bounds = [0, 300, 500, 500];

function snippets(capture: Capture, raw: number, strategy?: Strategy) {
  const locator = locatorsFor(capture, raw).find((one) => strategy === undefined || one.strategy === strategy)!;
  return Object.fromEntries(SNIPPET_FORMATS.map(({ id }) => [id, snippetFor(capture, raw, locator, id)]));
}

test('an id, in every format', () => {
  expect(snippets(captureOf(button('Pay', AT, { 'resource-id': 'com.example.shop:id/pay' })), 1)).toEqual({
    'appium-js': `await driver.$('id=com.example.shop:id/pay').click();`,
    'appium-python': `driver.find_element(AppiumBy.ID, 'com.example.shop:id/pay').click()`,
    'appium-java': 'driver.findElement(AppiumBy.id("com.example.shop:id/pay")).click();',
    maestro: `- tapOn:\n    id: 'pay'`,
    'ui-automator': 'device.findObject(By.res("com.example.shop:id/pay")).click();',
    espresso: 'onView(allOf(withId(R.id.pay), isDisplayed())).perform(click());',
    adb: '# adb has no locators. This taps its place on this screen.\nadb shell input tap 250 100',
  });
});

test('text is escaped for the selector, and then for the language', () => {
  expect(snippets(captureOf(button('6" (${x})\n\\n', AT)), 1, 'text')).toMatchObject({
    'appium-js': String.raw`await driver.$('android=new UiSelector().text("6\\" (${'$'}{x})\n\\n")').click();`,
    'appium-java': String.raw`driver.findElement(AppiumBy.androidUIAutomator("new UiSelector().text(\"6\\\" (${'$'}{x})\n\\n\")")).click();`,
    maestro: `- tapOn:\n    text: '6" \\(\\$\\{x\\}\\) \\\\n'`,
  });
});

describe('a repeated control', () => {
  const shop = captureOf(list([0, 0, 1080, 2000], product(0, 'Amul Milk', '₹29'), product(200, 'Eggs', '₹80')));

  test('keeps its anchor in the tools that have no XPath', () => {
    expect(snippets(shop, 11)).toMatchObject({
      maestro: `- tapOn:\n    text: 'Add'\n    childOf:\n      containsChild:\n        text: 'Eggs'`,
      'ui-automator': 'device.findObject(By.text("Add").hasAncestor(By.hasChild(By.text("Eggs")))).click();',
      espresso:
        'onView(allOf(withText("Add"), isDescendantOfA(withChild(withText("Eggs"))), isDisplayed())).perform(click());',
    });
  });

  test('is still the one tapped when the locator matches several, and the snippet says so', () => {
    const all = snippets(shop, 11, 'text');
    expect(all['appium-python']).toMatch(/^# 2 nodes match.*\ndriver.find_elements\(.*\)\[1\].click\(\)$/);
    expect(all['ui-automator']).toMatch(/^\/\/ 2 nodes match.*\ndevice.findObjects\(By.text\("Add"\)\).get\(1\)/);
    expect(all.maestro).toMatch(/^# Maestro cannot single it out.*'Eggs'$/s);
    expect(all.espresso).toMatch(/^\/\/ Espresso cannot single it out.*"Eggs"/s);
  });

  test('that wraps its label is climbed to, because a BySelector cannot go down and then up', () => {
    const item = (name: string, at: Bounds) =>
      box(at, text(name, at), row(at, text('Add', at)), row(at, text('Save', at)));
    expect(snippets(captureOf(item('Milk', AT), item('Eggs', BELOW)), 3)['ui-automator']).toBe(
      'device.findObject(By.text("Add").hasAncestor(By.hasChild(By.text("Milk")))).getParent().click();',
    );
  });

  test('after climbing, the object searches again', () => {
    const item = (size: string, at: Bounds) => box(at, box(at, text('Milk', at), text(size, at)), button('Add', at));
    expect(snippets(captureOf(list(DISPLAY, item('500 ml', AT), item('1 L', BELOW))), 6)['ui-automator']).toBe(
      'device.findObject(By.text("Milk").hasAncestor(By.hasChild(By.text("500 ml")))).getParent().getParent().findObject(By.text("Add")).click();',
    );
  });
});

describe('Maestro', () => {
  test('ignores case, reads descriptions as text, and numbers from the top', () => {
    const capture = captureOf(button('Add', BELOW), button('', AT, { 'content-desc': 'ADD' }));
    expect(snippets(capture, 1).maestro).toMatch(/^# 2 nodes match.*text: 'Add'\n {4}index: 1$/s);
  });

  test('taps a row by its label, and never by a control inside it', () => {
    expect(snippets(captureOf(row(AT, text('Wi-Fi', AT))), 1).maestro).toBe(`- tapOn:\n    text: 'Wi-Fi'`);
    expect(snippets(captureOf(row(AT, button('Delete', [400, 0, 500, 200]))), 1).maestro).toBe(
      `- tapOn:\n    containsChild:\n      text: 'Delete'`,
    );
  });

  test('counts the nodes of a web page that have no height, and those that it hides, but not a sliver', () => {
    const twins = (bounds: Bounds, more = {}) =>
      snippets(captureOf(webView(button('More', AT), button('More', bounds, more))), 2).maestro;
    expect(twins([0, 2400, 500, 2400])).toMatch(/^# 2 nodes match.*index: 0$/s);
    expect(twins(BELOW, { 'visible-to-user': false })).toMatch(/^# 2 nodes match/);
    expect(twins([0, 0, 0, 0])).toBe(`- tapOn:\n    text: 'More'`);
    expect(twins([0, 2390, 500, 2600])).toBe(`- tapOn:\n    text: 'More'`);
  });

  test('falls back on the place of a node that nothing names', () => {
    expect(snippets(captureOf(button('', AT)), 1).maestro).toMatch(/^# Nothing names.*point: '250,100'$/s);
  });
});

test('a tool that cannot reach a node says so', () => {
  expect(snippets(captureOf(webView(button('Pay', AT))), 2).espresso).toMatch(/^\/\/ onView cannot see.*\ndevice/);
  const scrolledAway = snippets(captureOf(button('Pay', [0, 0, 0, 0])), 1);
  expect(scrolledAway.adb).toMatch(/^#.*no pixels.*$/);
  expect(scrolledAway.maestro).toMatch(/^#.*no pixels.*$/);
});

test.each([
  [{ 'content-desc': 'cat.png' }, 'android=new UiSelector().description("cat.png")'],
  [{ text: 'C:\\' }, '//*[@text="C:\\"]'],
])('WebdriverIO gets another form for %j, which it or Appium would misread', (attributes, expected) => {
  const capture = captureOf(button('', AT, attributes));
  expect(webdriverioSelector(capture, locatorsFor(capture, 1)[0]!)).toBe(expected);
});

test('characters that cannot be seen are written as escapes', () => {
  const odd = "it's\u00a0\u2028\u{f0000}🫖\\u000a";
  expect([javaScriptString, javaString, pythonString, yamlString].map((write) => write(odd))).toEqual([
    String.raw`"it's\u00a0\u2028\udb80\udc00` + '🫖\\\\u000a"',
    String.raw`"it's\u00a0\u2028\udb80\udc00` + '🫖\\\\u000a"',
    String.raw`"it's\u00a0\u2028\U000f0000` + '🫖\\\\u000a"',
    String.raw`"it's\u00a0\u2028\U000f0000` + '🫖\\\\u000a"',
  ]);
});

test('any text comes back from its JavaScript literal, and matches its Maestro pattern', () => {
  const anyText = fc.oneof(fc.string(), fc.string({ unit: 'binary' }));
  const holds = (words: string) => {
    expect(runInNewContext(javaScriptString(words))).toBe(words);
    expect(words.replaceAll('\n', ' ')).toMatch(new RegExp(`^${maestroPattern(words)}$`));
    expect(maestroPattern(words)).not.toContain('${');
  };
  fc.assert(fc.property(anyText, holds), SEEDED);
});

test('on any screen every snippet can be written, and the WebdriverIO selector finds the node', () => {
  const holds = (xml: string) => {
    const capture = parseCapture(xml);
    for (const { index } of capture.nodes.slice(0, 12)) {
      for (const locator of locatorsFor(capture, index)) {
        for (const { id } of SNIPPET_FORMATS)
          expect(snippetFor(capture, index, locator, id)).not.toMatch(/^$|\(-1\)|\[-1\]/);
        expect(evaluateQuery(capture, webdriverioSelector(capture, locator))).toContain(index);
      }
    }
  };
  fc.assert(fc.property(anyDump, holds), { ...SEEDED, numRuns: 30 });
});
