import type { RawNode } from './capture';
import { MAX_NODES } from './limits';
import { failedTestIn, firstMatches, lastMatch, messageLines, plainLog } from './log-text';
import { type Attributes, nodeWith } from './node-fields';
import { noteOf, type Reading, testFailure, type TestFailure } from './reading';
import { cutOff } from './refusals';
import { isFieldClass, isScrollingClass, type NodeFields, roundedBounds, TreeBuilder } from './tree-builder';

// Espresso's HumanReadables writes each view like this, with one dash for each level. Nothing in it is escaped, so a
// value may hold commas, braces and line ends, and is known only by the fields around it.
//
//   +-->Button{id=2131, res-name=pay, desc=..., visibility=VISIBLE, width=9, height=9, is-clickable=true, ...,
//       layout-params=..., tag=..., x=0.0, y=0.0, text=..., error-text=..., hint=..., input-type=0, is-checked=false}
//   |

export const ESPRESSO_ROOT = /\+>[\w$.]{0,200}\{id=-?\d/;
const VIEW = /(?<!\S)\+(-*)>([\w$.]{0,200})\{(?=id=-?\d)/g;
const SIZE = /, visibility=\w{1,10}, width=-?\d{1,10}, height=-?\d{1,10}/;
const PLACE = /, x=([^\s,]{1,20}), y=([^\s,}]{1,20})(?=[,}])/;
const AFTER_TEXT = /, input-type=-?\d{1,10}, ime-target=/;
const PLAIN_FIELD = /(?:^|,\s)([a-z-]{1,30})=([\w.-]{1,200})(?=,\s|$)/g;
const NOT_FOUND = /No views in hierarchy found matching: ([^\n]*)/g;
const AMBIGUOUS =
  /AmbiguousViewMatcherException: ('((?:(?!AmbiguousView)[^\n]){1,10000}?)' matches \w{1,10} views in the hierarchy)/g;

function plainFields(text: string): Attributes {
  return Object.fromEntries(firstMatches(text, PLAIN_FIELD).map(([, name = '', value = '']) => [name, value]));
}

/** Splits `text` where the last field of this name begins. */
function takeLast(text: string, name: string, into: Attributes): string {
  const at = text.lastIndexOf(`, ${name}=`);
  if (at < 0) return text;
  into[name] = text.slice(at + name.length + 3);
  return text.slice(0, at);
}

/** The fields between a view's braces. Undefined where they end early. */
function attributesIn(record: string): Attributes | undefined {
  const sizeAt = record.search(SIZE);
  const place = PLACE.exec(record);
  if (sizeAt < 0 || !place || place.index < sizeAt) return undefined;
  const words: Attributes = {};
  const descriptionAt = record.slice(0, sizeAt).indexOf(', desc=');
  if (descriptionAt >= 0) words.desc = record.slice(descriptionAt + ', desc='.length, sizeAt);
  let tail = record.slice(place.index + place[0].length);
  if (tail.startsWith(', text=')) {
    const end = tail.search(AFTER_TEXT);
    if (end < 0) return undefined;
    words.text = takeLast(takeLast(tail.slice(0, end), 'hint', words), 'error-text', words).slice(', text='.length);
    tail = tail.slice(end);
  }
  const closing = tail.indexOf('}');
  if (closing < 0) return undefined;
  const head = record.slice(0, descriptionAt < 0 ? sizeAt : descriptionAt);
  const flags = record.slice(sizeAt, place.index + place[0].length);
  return { ...plainFields(head + flags + tail.slice(0, closing)), ...words };
}

/** Espresso gives an id's number and name. The number tells Android's own ids from the app's. */
function resourceIdOf({ id, 'res-name': name }: Attributes, packageName: string): string {
  const owner = Number(id) >>> 24 === 1 ? 'android' : packageName;
  return name ? `${owner && `${owner}:id/`}${name}` : '';
}

function fieldsOf(className: string, view: Attributes, parent: RawNode | undefined, packageName: string): NodeFields {
  const is = (name: string): boolean => view[`is-${name}`] === 'true';
  const [left, top] = [(parent?.bounds[0] ?? 0) + Number(view.x), (parent?.bounds[1] ?? 0) + Number(view.y)];
  const editable = isFieldClass(className) || (view['has-input-connection'] === 'true' && 'input-type' in view);
  return nodeWith({
    bounds: roundedBounds([left, top, left + Number(view.width), top + Number(view.height)]),
    className,
    packageName,
    resourceId: resourceIdOf(view, packageName),
    text: view.text ?? '',
    description: view.desc ?? '',
    hint: view.hint ?? '',
    // Material's buttons and cards are all Checkable, though few can be checked.
    checkable: is('checked') || ('is-checked' in view && /Switch|Check(Box|edText)|Radio|Toggle/.test(className)),
    checked: is('checked'),
    clickable: is('clickable'),
    editable,
    enabled: view['is-enabled'] !== 'false',
    focusable: is('focusable'),
    focused: is('focused'),
    scrollable: isScrollingClass(className),
    selected: is('selected'),
    visible: view.visibility === 'VISIBLE' && parent?.visible !== false,
    attributes: view,
  });
}

function readTree(text: string, packageName: string): { builder: TreeBuilder; views: number; isWhole: boolean } {
  const builder = new TreeBuilder();
  const starts = firstMatches(text, VIEW, MAX_NODES + 1);
  const open: RawNode[] = [];
  let views = 0;
  let expected = 1;
  for (const [at, { 0: opening, 1: dashes = '', 2: className = '', index }] of starts.entries()) {
    const view = attributesIn(text.slice(index + opening.length, starts[at + 1]?.index));
    if (!view || dashes.length > open.length) return { builder, views, isWhole: false };
    open.length = dashes.length;
    open.push(builder.add(fieldsOf(className, view, open.at(-1), packageName), open.at(-1)));
    expected += Number(view['child-count'] ?? 0);
    views++;
  }
  return { builder, views, isWhole: views >= expected };
}

/** The exception whose message a tree ends. */
function failureBefore(log: string): TestFailure | undefined {
  const [missing, ambiguous] = [lastMatch(log, NOT_FOUND), lastMatch(log, AMBIGUOUS)];
  const test = failedTestIn(log);
  if (ambiguous && ambiguous.index > (missing?.index ?? -1)) return testFailure(ambiguous[1] ?? '', ambiguous[2], test);
  // A message that has lost its line ends runs on into what follows it.
  const matcher = missing?.[1]?.split(/ (?:View Hierarchy:|If the target view is not)/, 1)[0]?.trim();
  return matcher ? testFailure(`No views in hierarchy found matching: ${matcher}`, matcher, test) : undefined;
}

/** Reads the first whole view hierarchy in a text, or else as much as there is of the first. */
export function readEspresso(text: string): Reading {
  const log = plainLog(text);
  const roots = firstMatches(log, new RegExp(ESPRESSO_ROOT, 'g')).map(({ index }) => index);
  let best: Reading | undefined;
  for (const [at, start] of roots.entries()) {
    const failure = failureBefore(log.slice(roots[at - 1], start));
    // A later tree may be a whole copy of one that logcat cut short. Another failure's is no stand-in for it.
    if (best && failure?.message !== best.failure?.message) continue;
    const packageName = /(?<![\w.])(?!android:)([a-z][\w.]{0,200}):id\//i.exec(failure?.locator ?? '')?.[1] ?? '';
    const { builder, views, isWhole } = readTree(messageLines(log, start, roots[at + 1]).join('\n'), packageName);
    if (views === 0 || (best && !isWhole)) continue;
    const note = noteOf(
      !isWhole &&
        `The view hierarchy is cut off after ${views} views, so the rest of the screen is missing. ` +
          'Espresso 3.5 and later save all of it as view-hierarchy-1.txt.',
      roots.length > 1 && `The text holds ${roots.length} view hierarchies, and this is the first failure's.`,
    );
    best = { capture: builder.finish('espresso'), failure, note };
    if (isWhole) break;
  }
  if (!best) throw cutOff("Espresso's view hierarchy ends within its first view");
  return best;
}
