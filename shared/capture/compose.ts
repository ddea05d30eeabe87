import type { RawNode } from './capture';
import { failedTestIn, firstMatches, messageLines, plainLog } from './log-text';
import { type Attributes, nodeWith } from './node-fields';
import { noteOf, type Reading, testFailure, type TestFailure } from './reading';
import { cutOff } from './refusals';
import { type NodeFields, roundedBounds, TreeBuilder } from './tree-builder';

// What Compose's printToLog and printToString write. Bounds are in the window's pixels, and nothing is escaped.
//
//   Node #1 at (l=0.0, t=0.0, r=1080.0, b=2400.0)px
//    |-Node #4 at (l=40.0, t=140.0, r=600.0, b=220.0)px, Tag: 'pay'
//    | Text = '[Pay, now]'
//    | [Disabled, Heading]
//    | Actions = [OnClick]
//    |-Node #7 ...

export const COMPOSE_NODE = /Node\s#-?\d{1,10}\sat\s\((?:l=)?-?\d/;
/** A tree begins at a node that hangs from no other. Several roots of one print are numbered: `1) `, `2) `. */
const ROOT = /(?<![\d-]|\d\) )(?:1\) )?Node #-?\d{1,10} at \(/g;
const NODE = /^(\|-|\d{1,5}\) )?Node #(-?\d{1,10}) at \(([^()]{1,200})\)px(?:, Tag: '(.*)')?$/;
const PROPERTY = /^([\w.]{1,100}) = (?:'(.*)|\[(.*)\])$/s;
const FLAGS = /^\[([\w, ]{1,1000})\]$/;
/** How each error about a matcher begins: of a finder, an assertion, performScrollToNode and the waitUntil family. */
const FAILURE = new RegExp(
  [
    String.raw`(?<=Reason: )(?:Expected (?:exactly )?'\d|Did not expect any node)`,
    'Expected at most 1 node but found',
    'Failed to assert the following',
    'Assert failed: The',
    'No node found that matches ',
    String.raw`Condition \((?:at least one|exactly \d{1,5}) nodes? match`,
  ].join('|'),
);
const SELECTOR = new RegExp(
  [
    String.raw`(?:that satisf(?:ies|y):?|Selector used:) \((.*)\)`,
    'The component with (.*) is not displayed',
    'No node found that matches (.*) in scrollable container',
    String.raw`nodes? match(?:es)? \((.*)\)\) still not satisfied`,
  ].join('|'),
);
const MAX_ERROR_CHARS = 5000;

/** The classes that accessibility services are told of. Roles that have none there are given the nearest. */
const CLASS_BY_ROLE = new Map([
  ['Button', 'android.widget.Button'],
  ['Checkbox', 'android.widget.CheckBox'],
  ['Switch', 'android.widget.Switch'],
  ['RadioButton', 'android.widget.RadioButton'],
  ['Image', 'android.widget.ImageView'],
  ['DropdownList', 'android.widget.Spinner'],
  ['Tab', 'android.app.ActionBar.Tab'],
]);

interface PrintedNode {
  /** Where its line's text begins, which grows with its depth. -1 for a root. */
  column: number;
  corners: number[];
  properties: Attributes;
}

function classOf(properties: Attributes, actions: string[]): string {
  if ('EditableText' in properties || actions.includes('SetText')) return 'android.widget.EditText';
  if (actions.includes('SetProgress')) return 'android.widget.SeekBar';
  if ('ProgressBarRangeInfo' in properties) return 'android.widget.ProgressBar';
  return (
    CLASS_BY_ROLE.get(properties.Role ?? '') ?? ('Text' in properties ? 'android.widget.TextView' : 'android.view.View')
  );
}

/** A node's texts are a list, in brackets. Compose before 1.0 had one text, with none. */
const wordsOf = (list = ''): string => (list.startsWith('[') && list.endsWith(']') ? list.slice(1, -1) : list);

function fieldsOf({ corners, properties }: PrintedNode): NodeFields {
  const actions = (properties.Actions ?? '').split(', ', 100);
  const className = classOf(properties, actions);
  const isField = className.endsWith('EditText');
  const isRadio = properties.Role === 'RadioButton';
  return nodeWith({
    bounds: roundedBounds(corners),
    className,
    resourceId: properties.Tag ?? '',
    text: isField ? (properties.EditableText ?? '') : wordsOf(properties.Text),
    description: wordsOf(properties.ContentDescription),
    hint: isField ? wordsOf(properties.Text) : '',
    checkable: isRadio || 'ToggleableState' in properties,
    checked: properties.ToggleableState === 'On' || (isRadio && properties.Selected === 'true'),
    clickable: actions.includes('OnClick'),
    longClickable: actions.includes('OnLongClick'),
    enabled: !('Disabled' in properties),
    focusable: 'Focused' in properties,
    focused: properties.Focused === 'true',
    password: 'Password' in properties,
    scrollable: actions.includes('ScrollBy'),
    selected: !isRadio && properties.Selected === 'true',
    // InputText is a password as it was typed, which no capture should hold under a name that redaction does not know.
    attributes: Object.fromEntries(Object.entries(properties).filter(([name]) => name !== 'InputText')),
  });
}

function readTree(lines: string[]): { builder: TreeBuilder; isEmpty: boolean; isWhole: boolean } {
  const builder = new TreeBuilder();
  const open: { column: number; node: RawNode }[] = [];
  let printed: PrintedNode | undefined;
  /** A value that goes on in the next line. */
  let unfinished: { name: string; lines: string[] } | undefined;
  /** A bar beside a line says that a sibling is still to come. */
  let isSiblingDue = false;
  const addPrinted = (): void => {
    if (!printed) return;
    while ((open.at(-1)?.column ?? -Infinity) >= printed.column) open.pop();
    open.push({ column: printed.column, node: builder.add(fieldsOf(printed), open.at(-1)?.node) });
  };

  for (const line of lines) {
    const column = line.search(/[^ |]|\|-/);
    const content = line.slice(Math.max(0, column)).trimEnd();
    const node = NODE.exec(content);
    if (node) {
      addPrinted();
      const [, branch, id = '', corners = '', tag] = node;
      printed = {
        column: branch === '|-' ? column : -1,
        corners: corners.split(',').map((corner) => Number(corner.replace(/\w=/, ''))),
        properties: tag === undefined ? { id } : { id, Tag: tag },
      };
      unfinished = undefined;
    } else if (!printed) break;
    else if (unfinished) unfinished.lines.push(line);
    else {
      const [, name, quoted, list] = PROPERTY.exec(content) ?? [];
      const flags = FLAGS.exec(content)?.[1];
      if (name && quoted !== undefined) unfinished = { name, lines: [quoted] };
      else if (name) printed.properties[name] = list ?? '';
      else if (flags) for (const flag of flags.split(', ')) printed.properties[flag] = 'true';
      else continue;
    }
    if (!unfinished || unfinished.lines.length === 1) isSiblingDue = line.slice(0, column).includes('|');
    if (unfinished?.lines.at(-1)?.trimEnd().endsWith("'")) {
      printed.properties[unfinished.name] = unfinished.lines.join('\n').trimEnd().slice(0, -1);
      unfinished = undefined;
    }
  }
  addPrinted();
  return { builder, isEmpty: !printed, isWhole: !isSiblingDue && !unfinished };
}

function firstFailure(log: string): { at: number; failure: TestFailure } | undefined {
  const at = log.search(FAILURE);
  if (at < 0) return undefined;
  const message = log.slice(at, at + MAX_ERROR_CHARS);
  const selector = SELECTOR.exec(message)?.slice(1).find(Boolean);
  return { at, failure: testFailure(message, selector && `(${selector})`, failedTestIn(log.slice(0, at))) };
}

/** Reads the tree that was printed last before the first failure in a text, or else the nearest to that. */
export function readCompose(text: string): Reading {
  const log = plainLog(text);
  const starts = firstMatches(log, ROOT).map(({ index }) => index);
  const parts = starts.map((start, at) => ({ start, end: starts[at + 1] }));
  // An error prints the nodes that it is about in the same form, without their children.
  const trees = parts.filter(({ start, end }) => log.slice(start, end).includes('|-Node #'));
  const { at = Infinity, failure } = firstFailure(log) ?? {};
  const chosen = trees.findLast(({ start }) => start < at) ?? trees[0] ?? parts[0];
  const tree = chosen && readTree(messageLines(log, chosen.start, chosen.end));
  if (!tree || tree.isEmpty) throw cutOff("Compose's semantics tree lacks its first node");
  const note = noteOf(
    !tree.isWhole &&
      'The semantics tree is cut off, so the rest of the screen is missing. Logcat keeps about 4 KB of a message: ' +
        'write onRoot().printToString() to a file.',
    trees.length > 1 && `The text holds ${trees.length} trees, and this is number ${trees.indexOf(chosen) + 1}.`,
    trees.length === 0 &&
      failure &&
      'This is only what the error printed. For the screen, add onRoot().printToLog("tree").',
  );
  return { capture: tree.builder.finish('compose'), failure, note };
}
