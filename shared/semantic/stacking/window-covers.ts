import type { Capture, RawNode } from '../../capture/capture';
import { shortId } from '../../capture/short-names';
import { areaOf, type Bounds, boundsOf, overlaps, shareOf, thicknessOf, unionOf, widthOf } from '../../geometry';
import { isInKeyboard } from '../rules/unseen';
import { findWithin, isControl, takesTouches, type View } from '../view';
import type { Cover } from './cover';
import { compareWindows } from './order';

/** The layouts of the framework's, AppCompat's and Material's dialogs, and of the permission prompt. */
const DIALOG_ID = /^(parentPanel|alertTitle|design_bottom_sheet|grant_dialog)$/;
const MAX_WINDOWS = 12;

export function isDialogPart({ raw }: View): boolean {
  return raw.attributes.IsDialog === 'true' || (raw.resourceId !== '' && DIALOG_ID.test(shortId(raw.resourceId)));
}

/** A keyboard's window is often as tall as the display and transparent above the keys, so measure the keys. */
export function keyboardBox(capture: Capture): Bounds | undefined {
  if (capture.facts.keyboardBounds && capture.facts.keyboardShown !== false) return capture.facts.keyboardBounds;
  if (!capture.windows.some((window) => window.kind === 'keyboard')) return undefined;
  const parts = capture.nodes.filter((raw) => isInKeyboard(raw, capture) && raw.visible && areaOf(raw.bounds) > 0);
  const isCompact = (raw: RawNode): boolean => areaOf(raw.bounds) < 0.7 * areaOf(boundsOf(capture.size));
  const frame = parts.find((raw) => raw.parent < 0 && isCompact(raw));
  return frame?.bounds ?? unionOf(parts.filter((raw) => isCompact(raw) && takesTouches(raw)).map((raw) => raw.bounds));
}

/** A dialog or menu has a control below its first words. A floating button, toolbar or snackbar is narrow, or one row. */
function isLaidOutAsDialog(front: View, back: View): boolean {
  if (front.raw.className === 'window' && front.raw.attributes.focused === 'true') return true;
  if (findWithin(front, isListView) || shareOf(back.box, front.box) >= 0.25) return true;
  const first = findWithin(front, (view) => view.phrases.length > 0 && shareOf(front.box, view.box) < 0.9);
  if (!first || widthOf(front.box) < thicknessOf(back.box) / 4) return false;
  return findWithin(front, (view) => isControl(view) && view.box[1] >= first.box[3]) !== undefined;
}

/** A dialog takes every touch. A list of suggestions, or a floating window, takes only its own. */
function isModal(front: View, back: View): boolean {
  if (back.raw.className === 'window' && back.raw.attributes.focused === 'true') return false;
  if (findWithin(front, isDialogPart)) return true;
  const isSuggesting = findWithin(back, ({ raw }) => raw.editable && raw.focused) && findWithin(front, isListView);
  const isOwn = front.raw.packageName === back.raw.packageName;
  return isOwn && front.controls > 0 && !isSuggesting && isLaidOutAsDialog(front, back);
}

function isListView(view: View): boolean {
  return view.kind === 'ListView';
}

export function windowCovers(capture: Capture, views: View[]): Cover[] {
  const covers: Cover[] = [];
  const keyboard = keyboardBox(capture);
  if (keyboard) covers.push({ box: keyboard, name: 'the keyboard', modal: false, isOver: () => true });
  const roots = views.filter((view) => view.raw.parent < 0 && view.textCount + view.controls > 0).slice(0, MAX_WINDOWS);
  for (const front of roots) {
    for (const back of roots) {
      if (!overlaps(front.box, back.box) || compareWindows(capture, front.raw.window, back.raw.window) <= 0) continue;
      const modal = isModal(front, back);
      covers.push({
        box: modal ? back.box : front.box,
        name: `${modal ? 'a dialog' : 'another window'} (raw node ${front.raw.index})`,
        modal,
        isOver: (view) => view.raw.window === back.raw.window,
      });
    }
  }
  return covers;
}
