import type { Capture } from '../../capture/capture';
import { shortId } from '../../capture/short-names';
import { type Bounds, centreOf, containsPoint, shareOf, unionOf, widthOf } from '../../geometry';
import { isWebView } from '../read-views';
import { isWebDialog } from '../rules/web';
import { closest, encloses, related, type View } from '../view';
import { mention, type Cover } from './cover';
import { compareDrawing } from './order';

const SCRIM_ID = /scrim|touch_outside|backdrop|barrier|(^|_)(dim|dimmer|mask)(_|$)/i;
const SCRIM_LABEL = /^(scrim|(close|dismiss)( .{0,30})?)$/;
const MAX_SCRIMS = 8;

/** A wide, empty view that takes taps: the dimmed layer behind a sheet, or else a map or a picture. */
export function isBackdrop(view: View, minShare: number): boolean {
  if (view.role !== 'button' || view.controls > 0 || view.textCount > (view.phrases.length > 0 ? 1 : 0)) return false;
  return shareOf(view.frame, view.box) >= minShare && widthOf(view.box) >= 0.9 * widthOf(view.frame);
}

export function isNamedScrim({ raw, phrases }: View): boolean {
  return SCRIM_ID.test(shortId(raw.resourceId)) || phrases.some((phrase) => SCRIM_LABEL.test(phrase.key));
}

const hasContent = (view: View): boolean => view.phrases.length > 0 || view.role !== undefined;

/** Where a subtree has something to show, which may be far less than its transparent wrappers span. */
function contentBox(view: View): Bounds | undefined {
  return hasContent(view)
    ? view.box
    : unionOf(view.children.flatMap((child) => [contentBox(child)].filter((b) => !!b)));
}

/** A sheet follows its scrim, in the same parent, and leaves part of the scrim showing. */
function sheetsOf(scrim: View): View[] {
  const top = closest(scrim, ({ parent }) => !parent || parent.textCount > scrim.textCount) ?? scrim;
  const siblings = top.parent?.children ?? [];
  return siblings.slice(siblings.indexOf(top) + 1).filter((sibling) => {
    const share = shareOf(scrim.box, contentBox(sibling) ?? scrim.box);
    return sibling.textCount > 0 && share > 0 && share < 0.9;
  });
}

/** Whether a second page lies under the sheet. That tells a scrim and its sheet from a map with a card on it. */
function hidesPage(scrim: View, sheets: View[], views: View[]): boolean {
  const [sheet] = sheets;
  const box = sheet && contentBox(sheet);
  const layer = sheet?.parent;
  if (!box || !layer || sheets.length > 1 || sheet.textCount < 2 || widthOf(box) < widthOf(scrim.box) / 2) return false;
  const others = views.filter((view) => view.phrases.length > 0 && !related(view, scrim) && !encloses(sheet, view));
  const beneath = others.filter((view) => containsPoint(box, centreOf(view.box)));
  return beneath.length >= 2 && beneath.length < others.length && layer.textCount === sheet.textCount + scrim.textCount;
}

function scrimCover(scrim: View, capture: Capture, views: View[]): Cover | undefined {
  const sheets = isBackdrop(scrim, 0.75) ? sheetsOf(scrim).slice(0, MAX_SCRIMS) : [];
  const bySigns = sheets.length > 0 && (isNamedScrim(scrim) || hidesPage(scrim, sheets, views));
  const isOver = (view: View): boolean => {
    if (related(view, scrim) || view.raw.window !== scrim.raw.window) return false;
    const order = compareDrawing(capture, scrim, view);
    return order === 0 ? bySigns && !sheets.some((sheet) => related(sheet, view)) : order > 0;
  };
  const within = views.filter((view) => view.phrases.length > 0 && shareOf(view.box, scrim.box) > 0.5);
  const behind = within.filter(isOver).length;
  // With nothing in front of it, it is a clear pane that catches gestures, and what lies behind can still be read.
  if (behind === 0 || behind >= within.length - scrim.textCount) return undefined;
  return { box: scrim.box, name: `the scrim behind a sheet or dropdown (${mention(scrim)})`, modal: true, isOver };
}

export function scrimCovers(capture: Capture, views: View[]): Map<View, Cover> {
  const covers = new Map<View, Cover>();
  for (const scrim of views.filter((view) => isBackdrop(view, 0.6)).slice(0, MAX_SCRIMS)) {
    const cover = scrimCover(scrim, capture, views);
    if (cover) covers.set(scrim, cover);
  }
  return covers;
}

/** Of two web dialogs neither is known to be in front, so only the page itself is covered. */
export function webDialogCovers(views: View[]): Cover[] {
  const dialogs = views.filter(isWebDialog).slice(0, MAX_SCRIMS);
  return dialogs.map((dialog) => {
    const page = closest(dialog, (view) => isWebView(view) || !view.parent) ?? dialog;
    return {
      box: contentBox(dialog) ?? dialog.box,
      name: `a dialog of the page (raw node ${dialog.raw.index})`,
      modal: true,
      isOver: (view) => encloses(page, view) && !dialogs.some((other) => related(other, view)),
    };
  });
}
