import { boundsOf, shareOf } from '../../geometry';
import type { Layout } from '../layout';
import { aimAt } from '../stacking/aim';
import { takesTouches, type Reason, type View } from '../view';
import { fold } from '../words';
import { foldInto } from './containers';
import type { Entry } from './entry';
import { stateOf, valueOf } from './state';

const TEXT: Reason = { rule: 'text', why: 'It has words, and no control around it takes them as its label.' };
const PROGRESS: Reason = { rule: 'progress', why: 'It shows that the app is busy.' };
const ROW_TEXT: Reason = { rule: 'row-text', why: 'Its words are part of the label of the row around it.' };
const ROW_ICON: Reason = { rule: 'row-icon', why: 'It has no words and takes no taps: it is part of a control.' };
const ROW_STATE: Reason = {
  rule: 'row-state',
  why: 'It takes no taps itself. The row around it does, and shows its state.',
};

/** Past these a tappable node is a page or panel, whose texts read better on their own lines. */
const MAX_ROW_TEXTS = 12;
const MAX_PANEL_TEXTS = 3;

function takesText(entry: Entry, layout: Layout): boolean {
  const { view } = entry;
  if (!view.role) return view.controls === 0 && view.textCount <= MAX_PANEL_TEXTS;
  if (view.role === 'list' || entry.aim.filled) return false;
  return view.textCount <= (shareOf(boundsOf(layout.capture.size), view.box) > 0.5 ? MAX_PANEL_TEXTS : MAX_ROW_TEXTS);
}

/** Whether a view only shows its row's state, as the switch in a settings row does. */
function showsRowState(view: View, row: Entry): boolean {
  const { raw } = view;
  if (!raw.checkable || takesTouches(raw) || !row.view.role || view.controls > 0) return false;
  return row.state.checked === undefined || (row.view.raw.checkable && row.state.checked === raw.checked);
}

/** Merges a view into the row around it, if it is only a part of that row. */
function joinRow(view: View, row: Entry): boolean {
  if (view.role) {
    if (!showsRowState(view, row)) return false;
    row.role = view.role;
    row.state.checked = view.raw.checked;
  } else if (view.phrases.length === 0 && (view.children.length > 0 || valueOf(view) !== undefined)) return false;
  const value = view.phrases.length > 0 && row.role === 'input' ? fold(valueOf(row.view) ?? '') : '';
  row.phrases.push(...view.phrases.filter((phrase) => phrase.key !== value));
  row.merged.push({ view, reason: view.role ? ROW_STATE : view.phrases.length > 0 ? ROW_TEXT : ROW_ICON });
  return true;
}

function entryOf(view: View, layout: Layout): Entry | undefined {
  const reason = view.roleReason ?? (view.phrases.length > 0 ? TEXT : view.kind.endsWith('ProgressBar') && PROGRESS);
  if (!reason) return undefined;
  return {
    view,
    reason,
    role: view.role ?? (reason === PROGRESS || /^Image(View)?$/.test(view.kind) ? 'image' : 'text'),
    phrases: [...view.phrases],
    label: '',
    state: stateOf(view),
    aim: aimAt(view, layout.stack),
    merged: [],
    children: [],
    id: '',
  };
}

/** Turns the views into an outline: controls and lists hold what is inside them, and wrappers leave no trace. */
export function gather(layout: Layout): Entry[] {
  const visit = (view: View, siblings: Entry[], row: Entry | undefined): void => {
    const entry = view.cover || (row && joinRow(view, row)) ? undefined : entryOf(view, layout);
    if (!entry) {
      for (const child of view.children) visit(child, siblings, view.cover && view.role ? undefined : row);
      return;
    }
    const ownRow = takesText(entry, layout) ? entry : undefined;
    for (const child of view.children) visit(child, entry.children, ownRow);
    foldInto(siblings, entry);
  };
  const outline: Entry[] = [];
  for (const view of layout.all) if (!view.parent) visit(view, outline, undefined);
  return outline;
}
