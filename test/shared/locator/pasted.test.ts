import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TapscopeError } from '../../../shared/errors';
import { explain } from '../../../shared/explain/explain';
import { evaluateQuery } from '../../../shared/locator/evaluate';
import { MAX_LOCATOR_CHARACTERS } from '../../../shared/locator/limits';
import { listedLocators } from '../../../shared/locator/listed';
import { locatorsFor } from '../../../shared/locator/locators';
import { SNIPPET_FORMATS, snippetFor } from '../../../shared/locator/snippets';
import { semanticOf } from '../../../shared/semantic/semantic';
import { corpusFiles, hasCorpus } from '../../support/corpus';
import { box, button, captureOf, list, row, text } from '../capture/build';
import { loadCorpus } from '../capture/load';

const ADD = { 'resource-id': 'com.example.shop:id/add' };
const capture = captureOf(
  list(
    [0, 0, 1080, 400],
    box([0, 0, 1080, 200], text('Amul Milk', [0, 0, 500, 200]), button('Add', [600, 0, 1080, 200], ADD)), // 2, 3, 4
    box([0, 200, 1080, 400], text("Mum's Pie", [0, 200, 500, 400]), button('Add', [600, 200, 1080, 400], ADD)), // 5, 6, 7
  ),
  button('', [0, 500, 200, 700], { 'content-desc': 'Cart', 'resource-id': 'cart_tag' }), // 8
  row([0, 800, 1080, 1000], text('Pay (1.50)', [0, 800, 500, 1000])), // 9, 10
);

const PASTED: [string, number[]][] = [
  [String.raw`By.xpath("//*[@text=\"Add\"]")`, [4, 7]],
  [`driver.findElement(AppiumBy.accessibilityId("Cart")).click();`, [8]],
  [`WebElement add = driver.findElements(By.id("add")).get(1);`, [7]],
  [`wait.until(ExpectedConditions.visibilityOfElementLocated(MobileBy.id("com.example.shop:id/add")));`, [4, 7]],
  [String.raw`AppiumBy.androidUIAutomator("new UiSelector()" + ".text(\"Amul Milk\")")`, [3]],
  [`@AndroidFindBy(accessibility = "Cart")\nprivate WebElement cart;`, [8]],
  [`driver.findElement(By.className("android.widget.RecyclerView")).findElements(By.id("add"))`, [4, 7]],
  [`String pay = "//*[@text='Amul Milk']";`, [3]],
  [String.raw`//*[@text=\"Amul Milk\"]`, [3]],
  [`self.driver.find_element(by=AppiumBy.XPATH, value='//*[@text="Amul Milk"]').click()`, [3]],
  [`driver.find_elements(AppiumBy.ID, "add")[-1]`, [7]],
  [`driver.find_element_by_accessibility_id('Cart')`, [8]],
  [`CART = (AppiumBy.ACCESSIBILITY_ID, "Cart")`, [8]],
  [`await $('~Cart').click();`, [8]],
  ['const add = await driver.$$(`android=new UiSelector().text("Add")`)[0];', [4]],
  [`await driver.findElement(By.xpath(“//*[@text='Add']”))`, [4, 7]],
  [`waiting for By.xpath: //*[@text="Add"] (tried for 10 second(s) with 500 milliseconds interval)`, [4, 7]],
  [`[HTTP] {"using":"accessibility id","value":"Cart"}`, [8]],
  [`- tapOn: "amul milk"`, [3]],
  [`tapOn: Pay (1.50)`, [10]],
  [`- assertVisible: '.*Pie'`, [6]],
  [`- tapOn:\r\n    id: "add"\r\n    index: 1\r\n`, [7]],
  [`  - tapOn:\n      text: Add\n      below: Amul Milk`, [7]],
  [`- tapOn:\n    text: Add\n    childOf:\n      containsChild: Mum's Pie`, [7]],
  [`- scrollUntilVisible:\n    element: Cart\n    direction: DOWN`, [8]],
  [`- tapOn: "^(?!Amul).* (Milk|Pie)$"`, [6]],
  [`Element not found: Text matching regex: Add, Index: 1`, [7]],
  [`onView(withId(R.id.add)).perform(click())`, [4, 7]],
  [`withText("Amul Milk")`, [3]],
  [`onView(allOf(withId(R.id.add), hasSibling(withText(containsString("Pie"))), isDisplayed()))`, [7]],
  [`onView(allOf(instanceOf(TextView::class.java), not(isClickable()), withText(startsWith("A"))))`, [3]],
  [`No views in hierarchy found matching: view.getId() is <2131230001/com.example.shop:id/add>`, [4, 7]],
  [`No views in hierarchy found matching: (with text: is "Add" and has sibling: with text: is "Amul Milk")`, [4]],
  [`with id is <com.example.shop:id/add>`, [4, 7]],
  [`with id: com.example.shop:id/add`, [4, 7]],
  [
    `an instance of android.widget.TextView and view.getText() with or without transformation to match: is "Add"`,
    [4, 7],
  ],
  [`view.getContentDescription() is "Cart"`, [8]],
  [`tapOn: {"text":"Add","index":0,"below":{"text":"Amul Milk"}}`, [7]],
  [`(Text + InputText + EditableText contains 'Amul Milk' (ignoreCase: false))`, [3]],
  [`((TestTag = 'cart_tag') && (ContentDescription = 'Cart' (ignoreCase: false)))`, [8]],
  [`composeTestRule.onNodeWithTag("cart_tag").performClick()`, [8]],
  [`rule.onAllNodesWithText("add", ignoreCase = true).onLast()`, [7]],
  [`onNode(hasText("Pay", substring = true) and hasClickAction())`, [10]],
  [`could not find any node that satisfies: (TestTag = 'cart_tag')`, [8]],
  [`device.findObject(By.res("com.example.shop", "add").hasParent(By.hasChild(By.text("Amul Milk"))))`, [4]],
  [`device.wait(Until.findObject(By.descContains("Car")), 500)`, [8]],
  [`mDevice.findObject(new UiSelector().text("Add").instance(1)).click();`, [7]],
  [`resourceId("com.example.shop:id/add").text("Add")`, [4, 7]],
  [`.textContains("Pie")`, [6]],
  [`@text="Add" and @clickable="true"`, [4, 7]],
  [`[contains(@text, 'Pie')]`, [6]],
  [`d.xpath('//*[@text="Amul Milk"]').click()`, [3]],
  [`    Wait Until Element Is Visible    xpath=//*[@text="Amul Milk"]    timeout=5`, [3]],
  [`//android.widget.Button[@content-desc]/self::*[@resource-id='cart_tag']`, [8]],
  [`R.id.add`, [4, 7]],
  [`@+id/add`, [4, 7]],
  [`id: com.example.shop:id/add`, [4, 7]],
  [`accessibility id\tCart`, [8]],
  [`-android uiautomator\tnew UiSelector().text("Add")`, [4, 7]],
  [`android.widget.Button`, [4, 7, 8]],
  [`find_element(:accessibility_id, 'Cart').click`, [8]],
  [`Error: element ("//*[@text="Add"]") still not displayed after 10000ms`, [4, 7]],
  [`Can't call click on element with selector "~Cart" because element wasn't found`, [8]],
  [`adb -s emulator-5554 shell input tap 700 300`, [7]],
];

test.each(PASTED)('%s', (pasted, expected) => expect(evaluateQuery(capture, pasted)).toEqual(expected));

test.each([
  ['onView(withText(R.string.pay))', 'cannot look up R.string.pay. Put its value in its place'],
  [`driver.findElement(By.xpath("//*[@text='" + name + "']"))`, 'built from a variable'],
  ['- tapOn: ${PRODUCT}', 'built from a variable'],
  ['driver.findElement(payButton)', 'Paste the line that defines it'],
  ['By.cssSelector("#pay")', 'cannot try "cssSelector"'],
  ['- tapOn:', 'Paste the lines under it too'],
  ['- launchApp\n- tapOn: Add', 'Paste only the command that fails'],
  ['- tapOn: Add\n- tapOn: Pay', 'Paste only the command that fails'],
  ['By.id("add', 'a closing quote'],
])('%s is refused, with the next move', (pasted, message) => {
  expect(() => evaluateQuery(capture, pasted)).toThrow(message);
});

describe.skipIf(!hasCorpus)('on real screens', () => {
  const screens = corpusFiles(/^screens.*\.(xml|json)$/);

  test('a locator from our own list gives its count when pasted back, and its code finds the control', () => {
    for (const name of screens) {
      const real = loadCorpus(name);
      const controls = semanticOf(real).nodes.filter(({ actions }) => actions.includes('tap'));
      for (const { raw } of fc
        .sample(fc.subarray(controls, { maxLength: Math.min(2, controls.length) }), { seed: 7, numRuns: 1 })
        .flat()) {
        const node = real.nodes[raw[0]!]!;
        for (const { text: copied, matches } of listedLocators(real, node.index))
          expect(evaluateQuery(real, copied), `${name} ${copied}`).toHaveLength(matches);
        for (const locator of locatorsFor(real, node.index)) {
          for (const { id } of SNIPPET_FORMATS.filter((format) => format.id !== 'adb')) {
            const code = snippetFor(real, node.index, locator, id);
            const found = evaluateQuery(real, code)!;
            // Maestro may tap a label inside the control.
            const isInside = found.map((index) => index >= node.index && index <= node.last);
            expect.soft(isInside, `${name}\n${code}`).toEqual([true]);
          }
        }
      }
    }
  });

  test('no label is taken for code', () => {
    const labels = screens.flatMap((name) => loadCorpus(name).nodes.flatMap((node) => [node.text, node.description]));
    expect([...new Set(labels)].filter((label) => evaluateQuery(capture, label) !== undefined)).toEqual([]);
  });
});

describe('whatever is pasted gets an answer or a refusal', () => {
  const answer = (pasted: string, on = capture) => {
    try {
      const { cause, message } = explain(on, pasted);
      return `${cause}: ${message}`;
    } catch (error) {
      expect(error, pasted).toBeInstanceOf(TapscopeError);
      return (error as Error).message;
    }
  };

  test('locators that are cut, spliced and repeated', () => {
    const sample = fc.constantFrom(
      ...PASTED.map(([pasted]) => pasted),
      '(//a[b and not(@c="d")]/..)[last()]|/hierarchy',
    );
    const piece = fc.tuple(sample, fc.nat(60), fc.nat(12)).map(([one, at, length]) => one.slice(at, at + length));
    const junk = fc.oneof(
      piece,
      fc.string({ unit: 'binary', maxLength: 3 }),
      fc.constantFrom('constructor', '__proto__'),
    );
    const edits = fc.tuple(sample, fc.nat(90), fc.nat(6), junk, fc.constantFrom(0, 1, 1, 2, 300));
    fc.assert(
      fc.property(edits, ([one, at, cut, put, times]) => {
        expect(answer(one.slice(0, at) + put.repeat(times) + one.slice(at + cut))).not.toBe('');
      }),
      { seed: 21, numRuns: Number(process.env.TAPSCOPE_FUZZ_RUNS ?? 1500) },
    );
  });

  test('a word that every JavaScript object has, in place of each word', () => {
    for (const [pasted] of PASTED)
      for (const { 0: word, index } of pasted.matchAll(/\w+/g))
        expect(answer(`${pasted.slice(0, index)}constructor${pasted.slice(index + word.length)}`)).not.toMatch(
          /native/,
        );
  });

  const letters = captureOf(text(`${'a'.repeat(200)}!`, [0, 0, 500, 100]));
  test.each([
    ['new UiSelector().textMatches("(a+)+")', 'absent'],
    ['- tapOn: (a|a)*b', 'absent'],
    ['//*[matches(@text, "^(a+)+$")]', 'absent'],
    ['- tapOn: (?=a)(a+)+b', 'could take for ever'],
    ['//*[replace(@text, "(a+)+$", "")]', 'could take for ever'],
    ['//*[count(1 to 999999999999) = 0]', 'a range or a variable'],
    [`text=${'a'.repeat(MAX_LOCATOR_CHARACTERS)}`, 'more than 10,000 characters'],
    [`//*${'[*'.repeat(31)}${']'.repeat(31)}`, 'nested more than 30 deep'],
    [`onAllNodesWithTag("a")${'.onFirst()'.repeat(101)}`, 'more than 100 parts'],
  ])('runaway %#', (pasted, expected) => expect(answer(pasted, letters)).toContain(expected));

  test('searches inside searches', () => {
    const wide = captureOf(...Array.from({ length: 300 }, () => text('a', [0, 0, 9, 9])));
    expect(answer('//*[following::*[preceding::*[following::*[following::b]]]]', wide)).toContain(
      'would take too long',
    );
  });
});
