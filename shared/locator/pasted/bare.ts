import type { Capture } from '../../capture/capture';
import type { Point } from '../../geometry';
import { rawNodesAt } from '../../semantic/hit-test';
import { malformed } from '../malformed';
import { classTest, idTest, nameTest, search, wording } from '../query/build';
import type { Query, Test } from '../query/query';
import { uiSelectorQuery } from '../ui-selector/read';
import { xpathQuery } from '../xpath/read';

const by = (test: Test): Query => ({ language: 'attribute', paths: [[search(test.source, [test])]] });

/** Appium's strategies, and text. `source` is the locator as it was written. */
export const STRATEGIES = {
  xpath: xpathQuery,
  uiselector: uiSelectorQuery,
  id: (value, source) => by(idTest(source, value)),
  description: (value, source) => by(nameTest(source, ['content-desc'], wording(value))),
  text: (value, source) => by(nameTest(source, ['text'], wording(value))),
  class: (value, source) => by(classTest(source, wording(value))),
} satisfies Record<string, (value: string, source: string) => Query>;
export type StrategyName = keyof typeof STRATEGIES;

/** Each form of locator, by what marks it and is not part of its value. A row copied from a table has a tab. */
const FORMS: [start: RegExp, strategy: StrategyName][] = [
  [/^(?=(new\s+)?Ui(Selector|Scrollable)\s*\()|^(android=|uiselector=|-android uiautomator[=:\t])/, 'uiselector'],
  // A path such as /sdcard/Download or a bracketed word is text that a screen may show.
  [
    /^(?=[(\s]*(\.?\/\/|\/(\*|\w[\w-]*::|android\.\w+\.[A-Z]|(hierarchy|displays|node)(\/|\[|\s*$))))|^xpath[=:\t]/,
    'xpath',
  ],
  [/^(id|resource-id)[=\t]|^((resource-)?id:? +)?@?(?=[a-zA-Z_][\w.]*:id\/\S+\s*$)/, 'id'],
  [/^(R\.id\.|(@\+?)?id\/)(?=\w+\s*$)/, 'id'],
  [/^~(?!\s*$)|^(accessibility id(=|[:\t] *)|content-desc[=\t])/, 'description'],
  [/^text=/, 'text'],
  [/^(class=|class name(=|[:\t] *))|^(?=android(x\.[a-z.]+|\.(widget|view|webkit))\.[A-Z]\w+\s*$)/, 'class'],
];

export function strategyOf(text: string): StrategyName | undefined {
  return FORMS.find(([start]) => start.test(text))?.[1];
}

/** A locator with no code around it. */
export function readBare(text: string): Query | undefined {
  const [start, strategy] = FORMS.find(([form]) => form.test(text)) ?? [];
  if (!start || !strategy) return undefined;
  const value = text.replace(start, '');
  if (value.trim() === '') throw malformed(`Put a value after ${text.trim()}`);
  return STRATEGIES[strategy](value, text);
}

/** The node that a finger would hit. */
export function pointQuery(pointOn: (capture: Capture) => Point): Query {
  return { language: 'point', paths: [], select: (capture) => rawNodesAt(capture, pointOn(capture)).slice(0, 1) };
}

export function readAdbTap(text: string): Query | undefined {
  const [, x, y] = /^(?:adb\s.*)?\binput tap (\d+) (\d+)\s*$/.exec(text) ?? [];
  return x ? pointQuery(() => [Number(x), Number(y)]) : undefined;
}
