import type { Capture } from '../capture/capture';
import { nodeAt } from '../capture/tree';
import { locatorsFor, type Locator } from './locators';
import { adbSnippet } from './tools/adb';
import { javaSnippet, pythonSnippet, webdriverioSnippet } from './tools/appium';
import { espressoSnippet } from './tools/espresso';
import { maestroCommand, maestroSelector } from './tools/maestro';
import { uiAutomatorSnippet } from './tools/ui-automator';

// Code outside this folder takes its snippet helpers from here.
export { javaScriptString, javaString } from './escape';
export { webdriverioSelector } from './tools/appium';
export { maestroCommand, maestroSelector } from './tools/maestro';
export type { MaestroSelector } from './tools/maestro-selector';

export const SNIPPET_FORMATS = [
  { id: 'appium-js', title: 'Appium JavaScript (WebdriverIO)' },
  { id: 'appium-python', title: 'Appium Python' },
  { id: 'appium-java', title: 'Appium Java' },
  { id: 'maestro', title: 'Maestro' },
  { id: 'ui-automator', title: 'UI Automator' },
  { id: 'espresso', title: 'Espresso' },
  { id: 'adb', title: 'adb command' },
] as const;

export type SnippetFormat = (typeof SNIPPET_FORMATS)[number]['id'];

/** Code that taps a node, found by one of its locators. Comments never hold screen text, which could end them. */
export function snippetFor(capture: Capture, rawIndex: number, locator: Locator, format: SnippetFormat): string {
  const target = nodeAt(capture, rawIndex);
  switch (format) {
    case 'appium-js':
      return webdriverioSnippet(capture, target, locator);
    case 'appium-python':
      return pythonSnippet(capture, target, locator);
    case 'appium-java':
      return javaSnippet(capture, target, locator);
    case 'maestro':
      return maestroCommand('tapOn', maestroSelector(capture, rawIndex, locator));
    case 'ui-automator':
      return uiAutomatorSnippet(capture, target, locator.route);
    case 'espresso':
      return espressoSnippet(capture, target, [
        locator.route,
        ...locatorsFor(capture, rawIndex).map(({ route }) => route),
      ]);
    case 'adb':
      return adbSnippet(capture, target);
  }
}
