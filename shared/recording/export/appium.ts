import { KEY_CODES } from '../../device/actions';
import { pointOnSlider } from '../../device/finger';
import { type Bounds, heightOf, type Point, widthOf } from '../../geometry';
import { locatorsFor } from '../../locator/locators';
import { javaScriptString as string, webdriverioSelector } from '../../locator/snippets';
import { writeXPath, xpathString } from '../../locator/xpath/write';
import { itemRoute } from '../../locator/routes/item-route';
import { type Exporter, writeText } from './job';
import { type Assertion, type Element, piecesOf, planTest, type TestStep } from './test-plan';

function find({ capture, raw }: Element): string {
  const [best] = locatorsFor(capture, raw);
  const inItem = itemRoute(capture, raw);
  return `driver.$(${string(inItem ? writeXPath(capture, inItem) : best ? webdriverioSelector(capture, best) : '')})`;
}

function containing(text: string): string {
  const literal = xpathString(text);
  return `driver.$(${string(`//*[contains(@text, ${literal}) or contains(@content-desc, ${literal})]`)})`;
}

const mobile = (command: string, fields: string): string =>
  `await driver.execute('mobile: ${command}', { ${fields} });`;
const at = ([x, y]: Point): string => `x: ${Math.round(x)}, y: ${Math.round(y)}`;
const area = (box: Bounds): string =>
  `left: ${box[0]}, top: ${box[1]}, width: ${widthOf(box)}, height: ${heightOf(box)}`;

function linesOf({ number, action, element, surface, waitSeconds }: TestStep, isFirst: boolean): string[] {
  if (!action) return waitSeconds ? [`await driver.pause(${Math.round(waitSeconds * 1000)});`] : [];
  const id = element && `elementId: await ${find(element)}.elementId`;
  switch (action.type) {
    case 'tap':
      return [element ? `await ${find(element)}.click();` : mobile('clickGesture', at(action.point))];
    case 'long_press':
      return [mobile('longClickGesture', id ?? at(action.point))];
    case 'double_tap':
      return [mobile('doubleClickGesture', id ?? at(action.point))];
    case 'drag':
      return [
        "await driver.action('pointer', { parameters: { pointerType: 'touch' } })",
        `  .move({ ${at(action.from)} }).down().pause(800)`,
        `  .move({ ${at(action.to)}, duration: 800 }).pause(300).up().perform();`,
      ];
    case 'pinch':
      return [
        mobile(
          action.zoom === 'in' ? 'pinchOpenGesture' : 'pinchCloseGesture',
          `${id ?? area(action.area)}, percent: 0.6`,
        ),
      ];
    case 'copy':
      return [mobile('setClipboard', `content: Buffer.from(${string(action.text)}).toString('base64')`)];
    case 'stop_app':
      return [mobile('terminateApp', `appId: ${string(action.app)}`)];
    case 'read':
      return [`// A read step is not exported.${action.region ? ' It left its list scrolled down.' : ''}`];
    case 'type': {
      const pieces = piecesOf(action.text, number);
      const text = pieces.map((piece) => ('text' in piece ? string(piece.text) : `process.env.${piece.variable}`));
      const field = element ? find(element) : `driver.$('//*[@focused="true"]')`;
      return [
        element ? `await ${field}.click();` : mobile('clickGesture', at(action.point)),
        ...pieces.flatMap((piece) =>
          'variable' in piece ? [`// A secret: set ${piece.variable} in the environment.`] : [],
        ),
        ...(action.isPaste ? ['// This text was pasted.'] : []),
        `await ${field}.${action.replace ? 'setValue' : 'addValue'}(${text.join(' + ') || "''"});`,
      ];
    }
    case 'scroll':
    case 'scroll_to': {
      const scroll = mobile(
        'scrollGesture',
        `${id ?? area(action.region)}, direction: '${action.direction}', percent: 0.7`,
      );
      if (action.type === 'scroll') return [scroll];
      const isMissing = `!(await ${containing(action.text)}.isExisting())`;
      return [`for (let swipes = 0; swipes < ${action.maxSwipes} && ${isMissing}; swipes++) {`, `  ${scroll}`, '}'];
    }
    case 'swipe': {
      const [[startX, startY], [endX, endY]] = [action.from, action.to];
      return [mobile('dragGesture', `startX: ${startX}, startY: ${startY}, endX: ${endX}, endY: ${endY}`)];
    }
    case 'set_progress':
      return [mobile('clickGesture', at(pointOnSlider(action.slider, action.percent, surface)))];
    case 'key':
      return [mobile('pressKey', `keycode: ${KEY_CODES[action.key]}`)];
    case 'launch_app':
      return [...(isFirst ? ['terminateApp'] : []), 'activateApp'].map((it) =>
        mobile(it, `appId: ${string(action.app)}`),
      );
    case 'open_link':
      return [mobile('deepLink', `url: ${string(action.url)}`)];
    case 'shell':
      return [mobile('shell', `command: ${string(action.command)}`)];
    case 'install':
      return [mobile('installApp', `appPath: ${string(action.path)}`)];
  }
}

function assertionOf(assertion: Assertion): string {
  switch (assertion.kind) {
    case 'shows':
      return `await expect(${containing(assertion.text)}).toExist();`;
    case 'gone':
      return `await expect(${containing(assertion.text)}).not.toExist();`;
    case 'app':
      return `await driver.waitUntil(async () => (await driver.getCurrentPackage()) === ${string(assertion.app)});`;
    case 'state':
      return `await expect(${find(assertion.element)}).toHaveAttribute('${assertion.state}', '${assertion.is}');`;
    case 'value':
      return `await expect(${find(assertion.element)}).toHaveText(${string(assertion.text)});`;
  }
}

/** A WebdriverIO spec for Appium's UiAutomator2 driver. Comments never hold screen text, which could end them. */
export const exportAppium: Exporter = async (source, job) => {
  const { title, app, steps } = await planTest(source, job);
  const blocks = steps.map((step, index) =>
    [
      step.number ? `// Step ${step.number}` : '// The recording began in this app.',
      ...linesOf(step, index === 0),
      ...step.assertions.map(assertionOf),
      ...(step.isVerified && step.assertions.length === 0
        ? ['// It was verified by something that a test cannot check.']
        : []),
    ]
      .map((line) => `    ${line}`)
      .join('\n'),
  );
  await writeText(
    job,
    `import { driver, expect } from '@wdio/globals';

describe(${string(app || 'Android')}, () => {
  it(${string(title)}, async () => {
${blocks.join('\n\n')}
  });
});
`,
  );
};
