import { nodeAt } from '../capture/tree';
import { areaOf, boundsOf, intersect, sameBounds, shareOf } from '../geometry';
import type { Layout } from './layout';
import type { Entry } from './outline/entry';
import { isWebView } from './read-views';
import { isOnOtherDisplay } from './rules/unseen';
import { isBackdrop, isNamedScrim } from './stacking/scrims';
import { keyboardBox } from './stacking/window-covers';
import type { View } from './view';

/** What is true of the screen as a whole. */
export interface Situation {
  app: string;
  dialog: boolean;
  keyboard: boolean;
  /** The view that fills most of the screen with something that the tree does not describe. */
  canvas: View | undefined;
  webContentMissing: boolean;
  /** The capture also holds windows of another display, which are left out. */
  otherDisplay: boolean;
}

const SURFACE = /(Surface|Texture|Map|Video)View$/;
/** Widgets that the tree describes well enough, even when they are large and empty. */
const PLAIN_WIDGET = /(Text|Image|Web|List|Grid|Recycler|Scroll)View$|(Button|Text|Image|Pager|Bar)$/;
/** A longer description is the text of a page, which Flutter merges into one node. */
const MAX_CANVAS_NAME = 60;

/** The app is the one with the largest window in reach, since a floating window may be listed before it. */
function appOf({ capture }: Layout, entries: Entry[]): string {
  const isInApp = (entry: Entry): boolean => capture.windows[entry.view.raw.window]?.kind === 'app';
  const [largest] = entries.filter(isInApp).sort((a, b) => areaOf(b.view.frame) - areaOf(a.view.frame));
  const blank = capture.windows.find(({ kind, root }) => kind === 'app' && nodeAt(capture, root).visible);
  const raw = (largest ?? entries[0])?.view.raw ?? capture.nodes[blank?.root ?? 0];
  const fromIds = (): string | undefined =>
    capture.nodes.find(({ resourceId }) => /^(?!android:).+:id\//.test(resourceId))?.resourceId.split(':')[0];
  const name = raw?.packageName || capture.facts.packageName || fromIds() || '';
  // It is printed outside quotes.
  return /^[\w.]{0,200}/.exec(name)?.[0] ?? '';
}

function hasEmptyPage({ all, capture }: Layout): boolean {
  const large = all.filter((view) => view.kind !== 'View' && shareOf(boundsOf(capture.size), view.box) >= 0.25);
  const surface = large.find((view) => view.kind === 'SurfaceView');
  const isEmpty = (view: View): boolean =>
    !view.cover && view.children.every((child) => child.textCount + child.controls === 0 && !child.role);
  // Until its tree is built, Chrome has only a described frame over the surface that it draws on.
  const isPlaceholder = ({ kind, raw, box }: View): boolean =>
    kind === 'FrameLayout' &&
    raw.last === raw.index &&
    raw.description !== '' &&
    !!surface &&
    sameBounds(surface.box, box);
  return large.some((view) =>
    isWebView(view) ? isEmpty(view) && view.raw.last - view.raw.index < 8 : isPlaceholder(view),
  );
}

/** How much of a large view other nodes may describe before it is only their background. Zero for what is no canvas. */
function allowanceOf(view: View): number {
  const { kind, raw, role, children } = view;
  // Browsers and toolkits keep a surface behind screens that they describe in full, so one proves less.
  if (SURFACE.test(kind)) return 0.3;
  if (isNamedScrim(view)) return 0;
  if (kind === 'View' && view.textCount === 0 && isBackdrop(view, 0.5)) return 0.6;
  const isEmpty = children.length === 0 && raw.last === raw.index && raw.text === '' && role !== 'list';
  if (!isEmpty || PLAIN_WIDGET.test(kind) || raw.description.length > MAX_CANVAS_NAME) return 0;
  // An empty view that takes no input is most often a background, as under a launcher's icons.
  return kind === 'View' && (raw.focusable || role) ? 0.3 : 0.01;
}

function canvasOf({ all, capture }: Layout, entries: Entry[]): View | undefined {
  if (entries.some((entry) => entry.view.web)) return undefined;
  const describedOf = (canvas: View): number =>
    entries
      .filter((entry) => entry.view !== canvas && entry.children.length === 0)
      .filter((entry) => shareOf(canvas.box, entry.view.box) < 0.3)
      .reduce((sum, entry) => sum + areaOf(intersect(entry.view.box, canvas.box)), 0);
  return all
    .filter((view) => !view.cover && shareOf(boundsOf(capture.size), view.box) >= 0.5 && allowanceOf(view) > 0)
    .slice(0, 8)
    .find((view) => describedOf(view) < allowanceOf(view) * areaOf(view.box));
}

export function situationOf(layout: Layout, entries: Entry[]): Situation {
  const { capture, dialog } = layout;
  const webContentMissing = hasEmptyPage(layout);
  return {
    app: appOf(layout, entries),
    dialog,
    keyboard: capture.facts.keyboardShown === true || keyboardBox(capture) !== undefined,
    canvas: dialog || webContentMissing ? undefined : canvasOf(layout, entries),
    webContentMissing,
    otherDisplay: capture.windows.some(({ root }) => isOnOtherDisplay(nodeAt(capture, root), capture)),
  };
}
