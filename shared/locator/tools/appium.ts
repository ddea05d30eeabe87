import type { Capture, RawNode } from '../../capture/capture';
import { javaScriptString, javaString, pythonString } from '../escape';
import type { Locator } from '../locators';
import { follow } from '../routes/follow';
import { isShown } from '../ui-selector/select';
import { fitsUiSelector, writeUiSelector } from '../ui-selector/write';
import { writeXPath } from '../xpath/write';
import { placeAmongEquals } from './ambiguity';

const STRATEGIES = {
  id: { webdriverio: 'id=', python: 'ID', java: 'id' },
  'accessibility id': { webdriverio: '~', python: 'ACCESSIBILITY_ID', java: 'accessibilityId' },
  uiselector: { webdriverio: 'android=', python: 'ANDROID_UIAUTOMATOR', java: 'androidUIAutomator' },
  xpath: { webdriverio: '', python: 'XPATH', java: 'xpath' },
};

interface Lookup {
  strategy: keyof typeof STRATEGIES;
  value: string;
}

/** WebdriverIO takes any selector that ends like this for a picture to look for. */
const PICTURE_NAME = /\.(jpe?g|gif|png|bmp|svg)$/i;

function spelledOut(capture: Capture, { route }: Locator): Lookup {
  // A UiSelector passes over hidden nodes, and would number the others differently.
  const isAllShown = follow(capture, route).every((node) => isShown(capture, node));
  return isAllShown && fitsUiSelector(route.steps[0]?.traits ?? [])
    ? { strategy: 'uiselector', value: writeUiSelector(route) }
    : { strategy: 'xpath', value: writeXPath(capture, route) };
}

/** Appium has no strategy for text. */
function lookupOf(capture: Capture, locator: Locator): Lookup {
  const { strategy, value } = locator;
  return strategy === 'text' ? spelledOut(capture, locator) : { strategy, value };
}

/** What goes into WebdriverIO's `$()`, not yet quoted. */
export function webdriverioSelector(capture: Capture, locator: Locator): string {
  const plain = lookupOf(capture, locator);
  const { strategy, value } = PICTURE_NAME.test(plain.value) ? spelledOut(capture, locator) : plain;
  return STRATEGIES[strategy].webdriverio + value;
}

function placeOf(capture: Capture, target: RawNode, locator: Locator): ReturnType<typeof placeAmongEquals> {
  return locator.matches > 1 ? placeAmongEquals(capture, target, locator.route) : undefined;
}

export function webdriverioSnippet(capture: Capture, target: RawNode, locator: Locator): string {
  const selector = javaScriptString(webdriverioSelector(capture, locator));
  const place = placeOf(capture, target, locator);
  if (!place) return `await driver.$(${selector}).click();`;
  return `// ${place.note}\nawait driver.$$(${selector})[${place.nth}].click();`;
}

export function pythonSnippet(capture: Capture, target: RawNode, locator: Locator): string {
  const { strategy, value } = lookupOf(capture, locator);
  const by = `AppiumBy.${STRATEGIES[strategy].python}, ${pythonString(value)}`;
  const place = placeOf(capture, target, locator);
  return place
    ? `# ${place.note}\ndriver.find_elements(${by})[${place.nth}].click()`
    : `driver.find_element(${by}).click()`;
}

export function javaSnippet(capture: Capture, target: RawNode, locator: Locator): string {
  const { strategy, value } = lookupOf(capture, locator);
  const by = `AppiumBy.${STRATEGIES[strategy].java}(${javaString(value)})`;
  const place = placeOf(capture, target, locator);
  if (!place) return `driver.findElement(${by}).click();`;
  return `// ${place.note}\ndriver.findElements(${by}).get(${place.nth}).click();`;
}
