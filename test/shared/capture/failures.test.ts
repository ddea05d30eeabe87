import { readFileSync } from 'node:fs';
import { escapeUTF8 } from 'entities/escape';
import { describe, expect, test } from 'vitest';
import { parseCapture, readCaptureText } from '../../../shared/capture/parse';
import { xmlFileOf } from '../../../shared/capture/raw-xml';
import { explain } from '../../../shared/explain/explain';
import { openCapture, saveCapture } from '../../../shared/saved/saved-capture';
import { semanticOf } from '../../../shared/semantic/semantic';
import { corpusFiles, hasCorpus, referencePath } from '../../support/corpus';
import { button, dump, text } from './build';
import { failureFile } from './failures';
import { loadCorpus } from './load';

const linesIn = (file: string) => semanticOf(parseCapture(file)).text.split('\n');
const [ESPRESSO, COMPOSE, APPIUM] = ['espresso.txt', 'compose.txt', 'appium.log'].map(failureFile) as [
  string,
  string,
  string,
];
const APP = 'app com.example.kettle';
const [PIN, WARM, BOIL] = ['input_1 "Lock code" password filled', 'switch_1 "Keep warm" on', 'button_1 "Boil"'];
const TEA = '"Tea {green}, 80° for two"';

test.each([
  ['espresso.txt', [APP, TEA, PIN, WARM, BOIL, 'off screen: "Descale"']],
  ['compose.txt', ['app unknown', 'list_1 scrolls', ` ${TEA}`, ` ${PIN}`, ` ${WARM}`, BOIL]],
  ['appium.log', [APP, '"Tea \\"green\\" \\\\ 80°"', BOIL]],
  ['maestro-compact.csv', [APP, '"Tea \\"green\\"; cups=2 for two"', 'button_1 "Descale" disabled', 'button_2 "Boil"']],
  ['androidworld.json', [APP, 'list_1 scrolls', ` ${WARM}`, BOIL]],
  ['rico.json', [APP, 'input_1 "Name" empty', BOIL, 'off screen: "Descale"']],
  ['dumpsys.txt', [APP, 'button_1 (boil)']],
])('%s is read, with Windows line ends too, and is saved without its password', (name, lines) => {
  const file = failureFile(name);
  expect(linesIn(file)).toEqual(lines);
  expect(linesIn(`\uFEFF${file.replaceAll('\n', '\r\n')}`)).toEqual(lines);
  const saved = saveCapture({ capture: parseCapture(file) });
  expect(semanticOf(openCapture(saved).capture).text.split('\n')).toEqual(lines);
  expect(Buffer.from(saved).toString()).not.toContain('4711');
});

test.each(['espresso.txt', 'dumpsys.txt'])("%s places each view by its parents' offsets", (name) => {
  expect(parseCapture(failureFile(name)).nodes.at(-1)!.bounds).toEqual([40, 2100, 1040, 2240]);
});

const prefixed = (file: string, prefix: (line: number) => string) =>
  file
    .split('\n')
    .map((line, at) => prefix(at) + line)
    .join('\n');
const junit = (body: string) =>
  `<?xml version="1.0"?>\n<testsuite name="BoilTest"><testcase name="fills"/><testcase name="boils"><failure>${body}</failure></testcase></testsuite>`;

const WRAPPINGS: Record<string, (file: string) => string> = {
  logcat: (file) =>
    prefixed(file, (at) => `03-01 10:00:00.${100 + at}  4100  4121 E TestRunner: `).replace(
      /(?<=Boil\b.*\n)/,
      '03-01 10:00:00.500   900   900 I ActivityManager: Something else\n',
    ),
  Gradle: (file) =>
    `com.example.kettle.BoilTest > boils[Pixel - 14] \x1b[31mFAILED \x1b[0m\n${prefixed(file, () => '\t')}`,
  'a CI log': (file) => prefixed(file, (at) => `2026-03-01T10:00:${10 + at}.0000000Z `),
  'JUnit XML': (file) => junit(escapeUTF8(file)),
  'JUnit XML with CDATA': (file) => junit(`<![CDATA[${file}]]>`),
  "Gradle's page": (file) => `<!DOCTYPE html>\n<html><body><h3>boils</h3><pre>${escapeUTF8(file)}</pre></body></html>`,
  Markdown: (file) => `It fails on CI:\n\n\`\`\`\n${file}\n\`\`\`\n`,
};

describe.each([
  ['Espresso', ESPRESSO, 'view.getId() is <2131230900/com.example.kettle:id/boil_now>'],
  ['Compose', COMPOSE, "(TestTag = 'boil_now')"],
  ['Appium', APPIUM, '{"using":"id","value":"com.example.kettle:id/boil_now"}'],
])("%s's failure", (_, file, locator) => {
  test.each(Object.keys(WRAPPINGS))('gives the same screen and locator inside %s', (wrapping) => {
    const wrapped = WRAPPINGS[wrapping]!(file);
    expect(linesIn(wrapped)).toEqual(linesIn(file));
    expect(readCaptureText(wrapped).failure?.locator).toBe(locator);
  });
});

test.each([ESPRESSO, COMPOSE])(
  'text copied from a web page, with no-break spaces, is read, and keeps its own',
  (file) => {
    const copied = file.replace('for two', 'for_two').replaceAll(' ', '\u00a0');
    expect(linesIn(copied).join().replace('for_two', 'for two')).toBe(linesIn(file).join());
    expect(readCaptureText(copied).failure).toEqual(readCaptureText(file).failure);
    expect(parseCapture(file.replace('Keep warm', 'Keep\u00a0warm')).nodes.map(({ text }) => text)).toContain(
      'Keep\u00a0warm',
    );
  },
);

test("Maestro's table is read by its column names, and a row that was typed over is refused", () => {
  const table = 'attributes;element_num;parent_num;depth\n"text=Boil; bounds=[0,0][90,90]; enabled=true";0;;0\n';
  expect(linesIn(table)).toEqual(['app unknown', '"Boil"']);
  expect(() => parseCapture(`${table}Tea;1;0;1`)).toThrow('the row of element 1');
});

test('a report names its failed test, and says when there are more', () => {
  const report = junit(escapeUTF8(ESPRESSO));
  expect(readCaptureText(report)).toMatchObject({ failure: { test: 'boils' }, note: undefined });
  const more = report.replace('<testcase name="fills"/>', '<testcase name="fills"><error>Timed out</error></testcase>');
  expect(readCaptureText(more)).toMatchObject({ failure: { test: 'boils' }, note: expect.stringMatching(/^2 tests/) });
});

test.each([
  [ESPRESSO, '+-->SwitchMaterial', /cut off after 4 views/],
  [COMPOSE, ' |  |-Node #9', /cut off/],
])('a tree that a log has cut short opens, and says so', (file, end, note) => {
  expect(readCaptureText(file).note).toBeUndefined();
  expect(readCaptureText(file.slice(0, file.indexOf(end))).note).toMatch(note);
});

test('an Appium log gives the page that was read after the failure, and no failure that a retry mended', () => {
  const lines = APPIUM.split('\n');
  const earlier = lines[4]!.replace('Boil', 'Welcome');
  const reading = readCaptureText([earlier, ...lines, earlier].join('\n'));
  expect(semanticOf(reading.capture).text).toContain(BOIL);
  expect(reading.note).toBe('The log holds 3 page sources, and this is number 2.');
  expect(readCaptureText([...lines, lines[0]].join('\n')).failure).toBeUndefined();
});

test('a page source that a console has wrapped at any width is read whole', () => {
  const start = APPIUM.indexOf('<android.widget.FrameLayout');
  const end = APPIUM.indexOf('</hierarchy');
  for (let width = 40; width <= 120; width++) {
    const wrapped = APPIUM.slice(start, end).replace(new RegExp(`.{${width}}`, 'g'), '$&\n');
    expect(linesIn(APPIUM.slice(0, start) + wrapped + APPIUM.slice(end)), `${width}`).toEqual(linesIn(APPIUM));
  }
});

const page = (label: string) => dump(button(label, [40, 600, 600, 700], { 'content-desc': 'boil' }));

test.each([
  'NoSuchElementException: not located\n*** Element info: {Using=accessibility id, value=boil}',
  'NoSuchElementException: not located\nCommand: [5f1e, findElement {using=accessibility id, value=boil}]',
  'NoSuchElementException: not located\nCommand: [5f1e, findElement {value=boil, using=accessibility id}]',
  'Error: element ("~boil") still not displayed after 5000ms',
  'Error: element ("android=new UiSelector().description("boil")") still not existing after 5000ms',
  `Error: Can't call click on element with selector "~boil" because element wasn't found`,
])("a client's error names its locator, and picks among printed pages: %s", (error) => {
  const log = [page('Welcome'), error, page('Boil'), page('Bye')].join('\n');
  for (const file of [`${error}\n${page('Boil')}`, log, junit(escapeUTF8(log))]) {
    const { capture, failure } = readCaptureText(file);
    expect(capture.nodes.at(-1)!.text).toBe('Boil');
    expect(explain(capture, failure!.locator!).cause).toBe('ok');
  }
  expect(() => parseCapture(error)).toThrow(/no page source.*Its last failure: .*boil/);
});

test('several dumps with no failure among them are refused, whatever their screens say', () => {
  expect(() => parseCapture(page('Error') + page('FAILED'))).toThrow('several dumps');
});

test.each([
  "Failed to perform checkIsDisplayed check: Expected at most 1 node but found 2 nodes that satisfy (TestTag = 'boil')",
  "No node found that matches TestTag = 'boil' in scrollable container",
  "ComposeTimeoutException: Condition (at least one node matches (TestTag = 'boil')) still not satisfied after 1000 ms",
  "ComposeTimeoutException: Condition (exactly 2 nodes match (TestTag = 'boil')) still not satisfied after 1000 ms",
  "Assert failed: The component with TestTag = 'boil' is not displayed!",
])("Compose's error names its matcher: %s", (error) => {
  const tree = COMPOSE.slice(0, COMPOSE.indexOf('java.lang'));
  expect(readCaptureText(`${tree}${error}\n\tat a.B.c(B.kt:3)`).failure?.locator).toBe("(TestTag = 'boil')");
});

test("a Compose finder matches one of a node's merged texts, and a field's label", () => {
  const capture = parseCapture(COMPOSE.replace('[Keep warm]', '[Keep warm, For an hour]'));
  const causeOf = (words: string) => explain(capture, `onNodeWithText("${words}")`).cause;
  expect(['For an hour', 'Keep warm', 'Lock code', 'an hour'].map(causeOf)).toEqual(['ok', 'ok', 'ok', 'absent']);
});

test('Compose content under a tool bar is no dialog, and one that says so is', () => {
  const low = COMPOSE.replace('t=100.0, r=1080.0, b=2300.0', 't=400.0, r=1080.0, b=2300.0');
  expect(linesIn(low)).not.toContain('dialog in front');
  expect(linesIn(low.replace(' | Actions = [ScrollBy]', ' | [IsDialog]'))).toContain('dialog in front');
});

test('screen text that looks like another format stays text', () => {
  const labels = ['+>View{id=1, x}', 'Node #1 at (l=0.0, t=0.0, r=1.0, b=1.0)px', '<testsuite >', 'element_num,depth'];
  const capture = parseCapture(dump(...labels.map((label, at) => text(label, [0, at * 100, 900, at * 100 + 90]))));
  expect(capture.nodes.slice(1).map((node) => node.text)).toEqual(labels);
});

test.each([
  ['<?xml version="1.0"?><AppiumAUT><XCUIElementTypeApplication/></AppiumAUT>', 'an iOS page source'],
  ['<ViewHierarchy><DecorView/></ViewHierarchy>', "Detox's view hierarchy"],
  ['<LinearLayout xmlns:android="http://schemas.android.com/apk/res/android"/>', 'an Android layout'],
  ['SemanticsNode#0\n │ Rect.fromLTRB(0.0, 0.0, 1080.0, 2400.0)', "Flutter's semantics dump"],
  ["[UIElement(text='Boil', content_description=None)]", 'as Python prints it'],
  ['id,depth,bounds,text,resource_id\n0,0,"[0,0][9,9]",,', "a form of Maestro's compact hierarchy"],
  ['[{"class_name":"cat","bbox_pixels":{"x_min":1,"y_min":1,"x_max":9,"y_max":9}}]', 'holds no view tree'],
  ['PK\x03\x04 and so on', 'a zip archive'],
  [ESPRESSO.split('\n')[0]!, 'an Espresso failure with no whole view'],
  [COMPOSE.slice(COMPOSE.indexOf('java.lang')), 'a Compose failure with no semantics tree'],
  [APPIUM.split('\n').slice(0, 3).join('\n'), 'an Appium log with no page source'],
  [APPIUM.slice(0, APPIUM.indexOf('Tea')), 'in this Appium log is cut short'],
  [junit('expected 2 but was 3'), 'a JUnit report in which no failed test printed its screen'],
  ['<testsuite><testcase name="boils"/></testsuite>', 'a JUnit report in which no test failed'],
  ['[{"command":{},"metadata":{"status":"COMPLETED"}}]', 'a Maestro report in which no command failed'],
])('what holds no screen is refused by name: %#', (file, name) => {
  expect(() => parseCapture(file)).toThrow(name);
});

describe.skipIf(!hasCorpus)('the reported cases', () => {
  const caseFile = (name: string) => readFileSync(referencePath(`cases/${name}`), 'utf8');

  test.each([
    ['maestro-report.json', 'Screen of the failure', [40, 2100, 1040, 2240]],
    ['maestro-compact.csv', 'Go on', [40, 2100, 1040, 2240]],
    ['appium-log.txt', 'Go on', [40, 2100, 1040, 2240]],
    ['espresso.txt', 'Go on', [40, 2100, 1040, 2240]],
    ['compose-log.txt', 'Go on', [40, 2100, 1040, 2240]],
    ['rico.json', 'Go on', [50, 2200, 1390, 2380]],
    ['androidworld.json', 'Go on', [40, 2100, 1040, 2240]],
    ['dumpsys-top.txt', 'next', [40, 2100, 1040, 2240]],
  ])('%s has its button', (name, label, bounds) => {
    const buttons = semanticOf(parseCapture(caseFile(name))).nodes.filter(({ role }) => role === 'button');
    expect(buttons).toMatchObject([{ label, bounds }]);
  });
});

test('a capture written as XML keeps awkward text, and no password', () => {
  const label = 'Tea & "milk"\n<for\ttwo>\u00a0🍵 it\'s';
  const pin = text('4711', [0, 200, 900, 290], { class: 'android.widget.EditText', password: true });
  const xml = xmlFileOf(parseCapture(dump(button(label, [0, 0, 900, 90]), pin)));
  expect(parseCapture(xml).nodes[1]!.text).toBe(label);
  expect(xml).not.toMatch(/4711|\n.|&nbsp;/);
});

test.skipIf(!hasCorpus)('real screens of every XML dialect read the same once written as XML', () => {
  const captures = corpusFiles(/^screens.*\.xml$/)
    .filter((_, at) => at % 3 === 0)
    .map(loadCorpus);
  const cases = ['second-display.xml', 'floating-window.xml'].map((name) =>
    readFileSync(referencePath(`cases/${name}`)),
  );
  for (const capture of [...captures, ...cases.map(parseCapture)])
    expect(semanticOf(parseCapture(xmlFileOf(capture))).text).toBe(semanticOf(capture).text);
});
