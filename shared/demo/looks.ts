import type { Capture } from '../capture/capture';
import { maskClocks } from '../diff/clocks';
import type { SemanticNode } from '../semantic/screen';
import { semanticOf } from '../semantic/semantic';

/** What a screen says, without its clocks, its focus and its places. Two visits to one screen have the same look. */
export interface Look {
  app: string;
  isDialog: boolean;
  lines: string[];
  /** Its controls, each by `controlOf`. */
  controls: Set<string>;
}

const BACK = /^(navigate up|navigate back|go back|back|up|close|cancel|dismiss|not now)$/i;
/** Of the lines of both screens, at least this share is common to two states of one page. */
const SAME_PAGE = 0.6;

export function lookOf(capture: Capture): Look {
  const { app, dialog, nodes } = semanticOf(capture);
  const lines = nodes.map(({ role, label, value, context, state: { checked, selected, filled } }) =>
    maskClocks([role, label, value, role === 'text' ? '' : context, checked, selected, filled].join('|')),
  );
  const controls = new Set(nodes.filter(({ actions }) => actions.length > 0).map(controlOf));
  return { app, isDialog: dialog, lines, controls };
}

/** What names a control whatever its state. */
export function controlOf({ role, label, resourceId, context }: SemanticNode): string {
  return [role, label, resourceId, context].join('|');
}

/** A screen whose tree could not be read is like no other. */
export function isSameLook(a?: Look, b?: Look): boolean {
  return !!a && !!b && a.lines.length > 0 && a.app === b.app && a.lines.join('\n') === b.lines.join('\n');
}

export function isSamePage(a?: Look, b?: Look): boolean {
  if (!a || !b || a.app !== b.app || a.isDialog !== b.isDialog) return false;
  const [ours, theirs] = [new Set(a.lines), new Set(b.lines)];
  const common = [...ours].filter((line) => theirs.has(line)).length;
  return (2 * common) / (ours.size + theirs.size) >= SAME_PAGE;
}

/** By its words, or by the ids that apps give it in any language: `button2` is the negative button of Android's dialogs. */
export function isBackControl({ label, resourceId = '' }: SemanticNode): boolean {
  return (
    BACK.test(label) ||
    /^((btn|button|iv|nav|action|toolbar)_?)?back(_?(btn|button|arrow))?$|^button2$/i.test(resourceId)
  );
}
