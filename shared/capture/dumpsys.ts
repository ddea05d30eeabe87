import { type Bounds, unionOf } from '../geometry';
import type { RawNode } from './capture';
import { firstMatches, linesOf, plainLog } from './log-text';
import { nodeWith } from './node-fields';
import type { Reading } from './reading';
import { cutOff } from './refusals';
import { isScrollingClass, type NodeFields, roundedBounds, TreeBuilder } from './tree-builder';

// `dumpsys activity top` prints each view as View.toString does, indented by its depth and placed within its parent:
//
//   android.widget.Button{cc33dd4 VFED..C.. .F...... 40,2100-1040,2240 #7f080001 app:id/next}
//                                 |||   ||   ||
//   visible, focusable, enabled --'''   ||   ''-- focused, selected
//               clickable, long-clickable

export const DUMPSYS_TREE = /View\sHierarchy:\s{2,200}[\w.$]{0,200}DecorView[@{]/;
const ACTIVITY = /^ {0,8}ACTIVITY ([\w.]{1,200})\/(\S{1,300})/gm;
const VIEW =
  /^([\w.$]{1,300})\{\w{1,10} ([VIG.][\w.]{7,9}) ([\w.]{7,9}) (-?\d{1,10}),(-?\d{1,10})-(-?\d{1,10}),(-?\d{1,10})(?: #\w{1,8}(?: ([\w.]{1,200}:\w{1,20}\/[\w.]{1,200}))?)?/;

function fieldsOf(line: string, parent: RawNode | undefined, packageName: string): NodeFields {
  const [, className = '', flags = '', state = '', ...rest] = VIEW.exec(line) ?? [];
  const [x, y] = parent?.bounds ?? [0, 0];
  const isParentShown = parent?.visible !== false;
  // The root, and any view that has a toString of its own, gives only its class.
  if (!className) {
    const bounds: Bounds = parent ? [...parent.bounds] : [0, 0, 0, 0];
    return nodeWith({ className: /^[\w.$]*/.exec(line)?.[0] ?? '', packageName, bounds, visible: isParentShown });
  }
  return nodeWith({
    bounds: roundedBounds(rest.slice(0, 4).map((value, at) => Number(value) + (at % 2 ? y : x))),
    className,
    packageName,
    resourceId: (rest[4] ?? '').replace(/^app(?=:)/, packageName || 'app'),
    clickable: flags[6] === 'C',
    longClickable: flags[7] === 'L',
    enabled: flags[2] === 'E',
    focusable: flags[1] === 'F',
    focused: state[1] === 'F',
    selected: state[2] === 'S',
    scrollable: isScrollingClass(className),
    visible: flags[0] === 'V' && isParentShown,
    attributes: { flags: `${flags} ${state}` },
  });
}

/** Reads the views of the activity in front. The output lists one activity for each task. */
export function readDumpsys(text: string): Reading {
  const log = plainLog(text);
  const headers = firstMatches(log, ACTIVITY);
  const activities = headers
    .map(({ 1: packageName = '', 2: activity, index }, at) => ({
      facts: { packageName, activity },
      dump: log.slice(index, headers[at + 1]?.index),
    }))
    .filter(({ dump }) => DUMPSYS_TREE.test(dump));
  const front = activities.findLast(({ dump }) => dump.includes('mResumed=true')) ?? activities.at(-1);
  const dump = front?.dump ?? log;
  const [, ...lines] = linesOf(dump.slice(Math.max(0, dump.search(DUMPSYS_TREE))));

  const builder = new TreeBuilder();
  const open: { indent: number; node: RawNode }[] = [];
  const topLevel: Bounds[] = [];
  for (const line of lines) {
    const indent = line.search(/\S/);
    if (indent < 0) continue;
    if (open[0] && indent <= open[0].indent) break;
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const parent = open.at(-1)?.node;
    const node = builder.add(fieldsOf(line.trim(), parent, front?.facts.packageName ?? ''), parent);
    if (node.depth <= 1 && node.visible) topLevel.push(node.bounds);
    open.push({ indent, node });
  }
  const bounds = unionOf(topLevel);
  if (!open[0] || !bounds || topLevel.length < 2) throw cutOff('the output of dumpsys ends before its views');
  open[0].node.bounds = bounds;
  const note = 'dumpsys gives no texts or descriptions. For those, use adb exec-out uiautomator dump /dev/tty.';
  return { capture: builder.finish('dumpsys', { facts: front?.facts }), note };
}
