import type { Capture, RawNode } from '../capture/capture';
import { shortClass } from '../capture/short-names';
import { boundsOf, intersect } from '../geometry';
import { isField, ownPhrases } from './own-words';
import { extraOf } from './rules/extras';
import { NATIVE_RULES } from './rules/native';
import { unseenOutcome } from './rules/unseen';
import { WEB_RULES } from './rules/web';
import type { RawNodeOutcome } from './screen';
import type { View } from './view';

export interface Views {
  /** In document order. */
  all: View[];
  /** By raw index: set for the nodes that did not become views. */
  unseen: (RawNodeOutcome | undefined)[];
}

export function isWebView(view: View): boolean {
  return view.kind.endsWith('WebView');
}

function viewOf(raw: RawNode, parent: View | undefined, field: RawNode | undefined, capture: Capture): View {
  const display = boundsOf(capture.size);
  const clips = parent && (parent.raw.scrollable || isWebView(parent));
  const box = intersect(raw.bounds, display);
  const phrases = ownPhrases(raw, field);
  return {
    raw,
    parent,
    children: [],
    box,
    frame: parent?.frame ?? box,
    viewport: clips ? intersect(parent.viewport, parent.box) : (parent?.viewport ?? display),
    web: (parent !== undefined && (parent.web || isWebView(parent))) || extraOf(raw, 'chromeRole') !== '',
    kind: shortClass(raw.className),
    phrases,
    textCount: phrases.length > 0 ? 1 : 0,
    controls: 0,
    role: undefined,
    roleReason: undefined,
    cover: undefined,
  };
}

function assignRole(view: View): void {
  for (const rule of view.web ? WEB_RULES : NATIVE_RULES) {
    view.role = rule.roleOf(view);
    if (view.role) {
      view.roleReason = { rule: rule.name, why: rule.why };
      return;
    }
  }
}

/** The first pass: drops what has no pixels, and reads the words and role of the rest. */
export function readViews(capture: Capture): Views {
  const all: View[] = [];
  const unseen: Views['unseen'] = [];
  const nearest: (View | undefined)[] = [];
  let field: RawNode | undefined;
  for (const raw of capture.nodes) {
    if (isField(raw)) field = raw;
    else if (field && raw.index > field.last) field = undefined;
    const parent = raw.parent < 0 ? undefined : nearest[raw.parent];
    const outcome = unseenOutcome(raw, capture);
    const view = outcome ? undefined : viewOf(raw, parent, field, capture);
    unseen.push(outcome);
    nearest.push(view ?? parent);
    if (!view) continue;
    parent?.children.push(view);
    all.push(view);
  }
  const bottomUp = all.toReversed();
  for (const view of bottomUp) if (view.parent) view.parent.textCount += view.textCount;
  all.forEach(assignRole);
  for (const view of bottomUp) if (view.parent) view.parent.controls += view.controls + (view.role ? 1 : 0);
  return { all, unseen };
}
