import type { Capture, RawNode } from '../capture/capture';
import { malformed } from './malformed';
import { selectByUiSelector } from './ui-selector/select';
import { selectByXPath } from './xpath/select';

type Select = (capture: Capture, value: string) => number[];

const where =
  (test: (node: RawNode, value: string) => boolean): Select =>
  (capture, value) =>
    capture.nodes.filter((node) => test(node, value)).map((node) => node.index);

const byId = where((node, id) => node.resourceId === id || node.resourceId.endsWith(`:id/${id}`));

/** Each form of locator: what marks it and is not part of its value, and how to evaluate the rest. */
const FORMS: { start: RegExp; select: Select }[] = [
  {
    start: /^(?=(new\s+)?Ui(Selector|Scrollable)\s*\()|^(android=|uiselector=|-android uiautomator[=:])/,
    select: selectByUiSelector,
  },
  // A path such as /sdcard/Download or a bracketed word is text that a screen may show.
  {
    start: /^(?=[(\s]*(\.?\/\/|\/(\*|\w[\w-]*::|(hierarchy|displays)(\/|\[|\s*$))))|^xpath[=:]/,
    select: selectByXPath,
  },
  { start: /^(id|resource-id)=|^(?=[a-zA-Z_][\w.]*:id\/\S+\s*$)/, select: byId },
  {
    start: /^~(?!\s*$)|^(accessibility id[=:]|content-desc=)/,
    select: where((node, value) => node.description === value),
  },
  { start: /^text=/, select: where((node, value) => node.text === value) },
  { start: /^(class=|class name[=:])/, select: where((node, value) => node.className === value) },
];

/**
 * The raw nodes that a pasted locator selects, in document order, or undefined when the query is plain text.
 * Throws a TapscopeError that says what is wrong with a malformed one.
 */
export function evaluateQuery(capture: Capture, query: string): number[] | undefined {
  const text = query.trimStart();
  for (const { start, select } of FORMS) {
    const prefix = start.exec(text)?.[0];
    if (prefix === undefined) continue;
    const value = text.slice(prefix.length);
    if (value.trim() === '') throw malformed(`Put a value after ${prefix}`);
    // Spaces at the ends may be part of a label, or may have come with the paste.
    const exact = select(capture, value);
    return exact.length > 0 || value === value.trim() ? exact : select(capture, value.trim());
  }
  return undefined;
}

export function isXPath(query: string): boolean {
  return FORMS.find(({ start }) => start.test(query.trimStart()))?.select === selectByXPath;
}
