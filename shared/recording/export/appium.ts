import { KEY_CODES, permissionNamed } from '../../device/actions';
import { pointOnSlider } from '../../device/finger';
import { pathOf, pointOf } from '../../flow/place';
import { hasWithheld, piecesOf } from '../../flow/withheld';
import { type Bounds, heightOf, type Point, widthOf } from '../../geometry';
import { locatorsFor } from '../../locator/locators';
import { itemRoute } from '../../locator/routes/item-route';
import { javaScriptString, webdriverioSelector } from '../../locator/snippets';
import { writeXPath, xpathString } from '../../locator/xpath/write';
import { type Assertion, asWritten } from './assertions';
import { type TestExporter, writeText } from './job';
import { notesOf, planTest, sharesWithin, type Target, type TestStep } from './test-plan';

const MAX_SCROLLS = 20;

/** Goes into a spec that has a step to scroll for. */
const SCROLL_TO = `/** Scrolls the screen one way, and then the other, until an element is there. */
async function scrollTo(selector, first) {
  const { width, height } = await driver.getWindowRect();
  const area = { left: 0, top: Math.round(height * 0.25), width, height: Math.round(height * 0.3) };
  for (const direction of [first, first === 'down' ? 'up' : 'down']) {
    for (let count = 0, hasMore = true; count < ${MAX_SCROLLS} && hasMore; count++) {
      if (await driver.$(selector).isExisting()) return;
      hasMore = await driver.execute('mobile: scrollGesture', { ...area, direction, percent: 1 });
    }
  }
}
`;

/** A text as an expression, which takes each secret or hidden text from the environment. */
function expression(text: string, number: number): string {
  const pieces = piecesOf(text, number);
  return (
    pieces.map((it) => ('text' in it ? javaScriptString(it.text) : `process.env.${it.variable}`)).join(' + ') || "''"
  );
}

function showing({ text, isWhole }: { text: string; isWhole: boolean }): string {
  const has = (name: string): string =>
    isWhole ? `@${name}=${xpathString(text)}` : `contains(@${name}, ${xpathString(text)})`;
  return `//*[${has('text')} or ${has('content-desc')}]`;
}

function selectorFor(target: Target): string {
  if (!('capture' in target))
    return target.label ? showing({ text: target.label, isWhole: true }) : `id=${target.id ?? ''}`;
  const { capture, raw } = target;
  const inItem = itemRoute(capture, raw);
  if (inItem) return writeXPath(capture, inItem);
  const all = locatorsFor(capture, raw);
  const best = all.find(({ value, matches, positional }) => !hasWithheld(value) && matches === 1 && !positional);
  return webdriverioSelector(capture, all[0] && hasWithheld(all[0].value) && best ? best : all[0]!);
}

const mobile = (command: string, fields: string): string =>
  `await driver.execute('mobile: ${command}', { ${fields} });`;
const at = ([x, y]: Point): string => `x: ${Math.round(x)}, y: ${Math.round(y)}`;
const area = (box: Bounds): string =>
  `left: ${box[0]}, top: ${box[1]}, width: ${widthOf(box)}, height: ${heightOf(box)}`;

/** One finger from place to place. Appium's own `dragGesture` begins with a long press, so it is no swipe. */
const stroke = (from: string, to: string, holdMs = 0): string[] => [
  "await driver.action('pointer', { parameters: { pointerType: 'touch' } })",
  `  .move({ ${from} }).down()${holdMs ? `.pause(${holdMs})` : ''}`,
  `  .move({ ${to}, duration: 800 }).pause(300).up().perform();`,
];

function granting(app: string, names: string[] = []): string[] {
  const permissions = names.map((name) => javaScriptString(permissionNamed(name))).join(', ');
  const fields = `appPackage: ${javaScriptString(app)}, permissions: [${permissions}]`;
  return names.length > 0 ? [mobile('changePermissions', fields)] : [];
}

/** Undefined for a step that a spec cannot do. */
function linesOf({ number, step, sent, target, destination, bounds, surface }: TestStep): string[] | undefined {
  const string = (text: string): string => expression(text, number);
  const find = (wanted: Target): string => `driver.$(${string(selectorFor(wanted))})`;
  const element = target && find(target);
  const id = element && `elementId: await ${element}.elementId`;
  switch (step.type) {
    case 'tap':
      return element ? [`await ${element}.click();`] : undefined;
    case 'long_press':
    case 'double_tap':
      return id ? [mobile(step.type === 'long_press' ? 'longClickGesture' : 'doubleClickGesture', id)] : undefined;
    case 'tap_at':
    case 'long_press_at':
      return [mobile(step.type === 'tap_at' ? 'clickGesture' : 'longClickGesture', at(pointOf(step.at, surface)))];
    case 'type':
    case 'paste': {
      if (sent?.type !== 'type' || (step.into && !element)) return undefined;
      const field = element ?? `driver.$('//*[@focused="true"]')`;
      return [
        ...(element ? [`await ${element}.click();`] : []),
        ...(step.type === 'paste' ? ['// This text was pasted.'] : []),
        `await ${field}.${sent.replace ? 'setValue' : 'addValue'}(${string(sent.text)});`,
      ];
    }
    case 'copy':
      if (sent?.type !== 'copy') return undefined;
      return [mobile('setClipboard', `content: Buffer.from(${string(sent.text)}).toString('base64')`)];
    case 'set': {
      if (!element || step.value === undefined) return element ? [`await ${element}.click();`] : undefined;
      const [x, y] = sharesWithin(pointOnSlider(bounds, parseFloat(step.value), surface), bounds);
      const along = (side: string, share: number): string =>
        `Math.round((await ${element}.getSize('${side}')) * ${share.toFixed(3)})`;
      return [mobile('clickGesture', `${id}, x: ${along('width', x)}, y: ${along('height', y)}`)];
    }
    case 'scroll':
    case 'scroll_to': {
      const direction = `direction: '${step.direction ?? 'down'}'`;
      const scroll = mobile('scrollGesture', `${id ?? area(bounds)}, ${direction}, percent: 0.7`);
      if (step.type === 'scroll') return [scroll];
      const wanted = `driver.$(${string(showing(asWritten(step.text, undefined)))})`;
      const loop = `for (let swipes = 0; swipes < ${MAX_SCROLLS} && !(await ${wanted}.isExisting()); swipes++) {`;
      return [loop, `  ${scroll}`, '}', `await expect(${wanted}).toExist();`];
    }
    case 'swipe':
      if (id) return [mobile('swipeGesture', `${id}, direction: '${step.direction}', percent: 0.6`)];
      return sent?.type === 'swipe' ? stroke(at(sent.from), at(sent.to)) : undefined;
    case 'swipe_at': {
      const { from, to } = pathOf(step, surface);
      return stroke(at(from), at(to));
    }
    case 'drag':
      if (element && destination) return stroke(`origin: await ${element}`, `origin: await ${find(destination)}`, 800);
      return sent?.type === 'drag' ? stroke(at(sent.from), at(sent.to), 800) : undefined;
    case 'pinch':
      return [
        mobile(step.zoom === 'in' ? 'pinchOpenGesture' : 'pinchCloseGesture', `${id ?? area(bounds)}, percent: 0.6`),
      ];
    case 'key':
      return [mobile('pressKey', `keycode: ${KEY_CODES[step.key]}`)];
    case 'launch': {
      const reset = { none: [], process: ['terminateApp'], data: ['clearApp'] }[step.reset ?? 'process'];
      const onApp = (command: string): string => mobile(command, `appId: ${string(step.app)}`);
      return [...reset.map(onApp), ...granting(step.app, step.grant), onApp('activateApp')];
    }
    case 'grant':
      return granting(step.app, step.permissions);
    case 'rotate':
      return [`await driver.setOrientation('${step.to.toUpperCase()}');`];
    case 'hide':
      return ["await driver.execute('mobile: hideKeyboard');"];
    case 'stop':
      return [mobile('terminateApp', `appId: ${string(step.app)}`)];
    case 'open_link':
      return [mobile('deepLink', `url: ${string(step.url)}`)];
    case 'shell':
      return [mobile('shell', `command: ${string(step.command)}`)];
    case 'install':
      return [mobile('installApp', `appPath: ${string(step.path)}`)];
    case 'wait':
      return [`await driver.pause(${Math.round(step.seconds * 1000)});`];
    case 'check':
      return [];
    default:
      return undefined;
  }
}

function subjectOf(assertion: Assertion): string | undefined {
  if ('element' in assertion) return selectorFor(assertion.element);
  return 'text' in assertion ? showing(assertion) : undefined;
}

function assertionOf(assertion: Assertion, number: number): string {
  const subject = `expect(driver.$(${expression(subjectOf(assertion) ?? '', number)}))`;
  switch (assertion.kind) {
    case 'shows':
      return `await ${subject}.toExist();`;
    case 'gone':
      return `await ${subject}.not.toExist();`;
    case 'app':
      return `await driver.waitUntil(async () => (await driver.getCurrentPackage()) === ${javaScriptString(assertion.app)});`;
    case 'state':
      return `await ${subject}.toHaveAttribute('${assertion.state}', '${assertion.is}');`;
    case 'text':
      return `await ${subject}.toHaveText(${javaScriptString(assertion.text)});`;
    case 'unsupported':
      return '// It was verified by something that a test cannot check.';
  }
}

function seeking({ number, step, seek, target, assertions: [first] }: TestStep): string[] {
  const checked = step.type === 'check' && first && first.kind !== 'gone' ? subjectOf(first) : undefined;
  const wanted = target ? selectorFor(target) : checked;
  return seek && wanted ? [`await scrollTo(${expression(wanted, number)}, '${seek.direction}');`] : [];
}

function unlessSet({ number, onlyIf }: TestStep, lines: string[]): string[] {
  if (onlyIf?.kind !== 'state') return lines;
  const checked = `await driver.$(${expression(selectorFor(onlyIf.element), number)}).getAttribute('checked')`;
  return [`if ((${checked}) === '${onlyIf.is}') {`, ...lines.map((line) => `  ${line}`), '}'];
}

/** A WebdriverIO spec for Appium's UiAutomator2 driver. Comments never hold screen text, which could end them. */
export const exportAppium: TestExporter = async (source, job) => {
  const plan = await planTest(source, job);
  const undone: TestStep[] = [];
  const blocks = plan.steps.map((test) => {
    const own = linesOf(test);
    if (!own) undone.push(test);
    const lines = [
      ...(own ? [...seeking(test), ...unlessSet(test, own)] : [`// This ${test.step.type} step is not exported.`]),
      ...test.assertions.map((assertion) => assertionOf(assertion, test.number)),
    ];
    const variables = new Set(lines.join().match(/(?<=process\.env\.)(SECRET|HIDDEN)_\w+/g));
    const needs = [...variables].map((name) => `// A secret: set ${name} in the environment.`);
    return [`// Step ${test.number}`, ...needs, ...lines].map((line) => `    ${line}`).join('\n');
  });
  const unchecked = plan.steps.filter(({ assertions }) => assertions.some(({ kind }) => kind === 'unsupported'));
  const notes = notesOf(plan, 'Appium', undone, unchecked);
  notes.forEach((note) => job.note?.(note));
  const parts = [
    "import { driver, expect } from '@wdio/globals';\n",
    plan.steps.some((test) => seeking(test).length > 0) ? SCROLL_TO : '',
    `describe(${javaScriptString(plan.app || 'Android')}, () => {
  it(${javaScriptString(plan.title)}, async () => {
${blocks.join('\n\n')}
  });
});
`,
    notes.map((note) => `// ${note}\n`).join(''),
  ];
  await writeText(job, parts.filter(Boolean).join('\n'));
};
