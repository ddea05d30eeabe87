import type { Capture } from '../../capture/capture';
import { type Bounds, centreOf, heightOf, shareOf, widthOf } from '../../geometry';
import { findWithin, type View } from '../view';
import { isPane } from './panes';
import { isBackdrop, isNamedScrim } from './scrims';
import type { Stack } from './stack';
import { isDialogPart } from './window-covers';

/** "Dismiss", in whichever language. */
const MAX_BARRIER_LABEL = 20;

/** An activity's window starts at the top left of the display, or just under the status bar. */
function floats({ box }: View): boolean {
  return box[1] > 0 && (box[0] > 0 || box[1] > 0.15 * heightOf(box));
}

/** Flutter drops the page behind a sheet from the tree, and cuts the scrim down to what shows of it. */
function isExposedScrim(view: View): boolean {
  return isBackdrop(view, 0.15) && isNamedScrim(view) && !view.cover;
}

function isBarrier({ kind, role, phrases, frame, box }: View): boolean {
  const isBrief = phrases.length === 1 && phrases.every(({ whole }) => whole.length <= MAX_BARRIER_LABEL);
  return kind === 'View' && role === 'button' && isBrief && shareOf(frame, box) >= 0.75;
}

function isCard(box: Bounds, frame: Bounds): boolean {
  const isInset = box[0] > frame[0] && box[1] > frame[1] && box[3] < frame[3];
  const isCentred = Math.abs(centreOf(box)[0] - centreOf(frame)[0]) < 0.05 * widthOf(frame);
  return isInset && isCentred && box[1] < centreOf(frame)[1];
}

/**
 * Flutter draws a dialog in the app's own window and drops the page behind it. What is left is a card with all the
 * words, inside or after a barrier that takes taps. A dialog that must be answered has no barrier in the tree.
 */
function hasDrawnDialog(window: View): boolean {
  const barrier = findWithin(window, isBarrier);
  const words = window.textCount - (barrier ? 1 : 0);
  if (barrier?.web || words === 0) return false;
  if (barrier && isNamedScrim(barrier) && barrier.textCount === window.textCount && barrier.controls > 0) return true;
  const card = findWithin(
    window,
    (view) => view.kind === 'View' && view.textCount === words && view.controls > 0 && isCard(view.box, view.frame),
  );
  if (!card || barrier) return card !== undefined;
  const isInMiddle = Math.abs(centreOf(card.box)[1] - centreOf(card.frame)[1]) < 0.05 * heightOf(card.frame);
  // Flutter reports words as descriptions. A form in a card is a page, and so is a grid with nothing to read.
  const isPage = findWithin(card, ({ raw, web }) => web || raw.text !== '' || raw.editable);
  const says = findWithin(card, (view) => !view.role && view.phrases.length > 0);
  return isInMiddle && heightOf(card.box) < 0.7 * heightOf(card.frame) && !isPage && says !== undefined;
}

/** Whether a dialog, sheet or menu is in front. A dump holds only the active window, so often nothing is behind it. */
export function hasDialog(capture: Capture, views: View[], stack: Stack): boolean {
  const apps = views.filter((view) => view.raw.parent < 0 && capture.windows[view.raw.window]?.kind === 'app');
  // Compose prints its own view as the root, which may lie anywhere in its window.
  const areWindows = apps.length > 0 && capture.format !== 'compose';
  return (
    stack.covers.some((cover) => cover.modal) ||
    (areWindows && apps.every(floats) && !apps.slice(0, 4).some((app) => isPane(app, views, capture.size))) ||
    views.some((view) => isDialogPart(view) || isExposedScrim(view)) ||
    apps.some(hasDrawnDialog)
  );
}
