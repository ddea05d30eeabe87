import type { Query } from '../query/query';
import { readBare, STRATEGIES } from './bare';
import { unescaped } from './calls';

const SELECTOR_CALLS = /^\.?(?=(text|description|className|resourceId)(Contains|StartsWith|Matches)?\(\s*")/;
const PREDICATE = /^\[?(@[\w-]+\s*=\s*["']|(contains|starts-with)\(\s*@)/;
/** The first argument of any call, as in `d.xpath("//…")`, or a cell of a Robot Framework line. */
const ARGUMENT =
  /\w\(\s*(["'`])(\(?\/\/(?:\\.|[^\\\n])*?)\1|(?: {2}|\t)((?:xpath=|id=|android=|\/\/(?! ))(?:\S| (?! ))+)/;

/** The inside of a UiSelector or of an XPath's brackets, as people quote them. */
export function readFragment(text: string): Query | undefined {
  if (SELECTOR_CALLS.test(text)) return STRATEGIES.uiselector(text.replace(SELECTOR_CALLS, 'new UiSelector().'));
  if (PREDICATE.test(text)) return STRATEGIES.xpath(text.startsWith('[') ? `//*${text}` : `//*[${text}]`);
  return undefined;
}

/** A bare locator in a line of a tool that has no reader of its own. */
export function readArgument(text: string): Query | undefined {
  const [, , quoted, cell = ''] = ARGUMENT.exec(text) ?? [];
  return readBare(quoted ? unescaped(quoted) : cell);
}
