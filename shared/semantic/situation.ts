import { areaOf, boundsOf, intersect, sameBounds, shareOf } from '../geometry';
import type { Layout } from './layout';
import type { Entry } from './outline/entry';
import { isWebView } from './read-views';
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
}

const SURFACE = /(Surface|Texture|Map|Video)View$/;

function appOf({ capture }: Layout, entries: Entry[]): string {
  const isInApp = (entry: Entry): boolean => capture.windows[entry.view.raw.window]?.kind === 'app';
  const raw = (entries.find(isInApp) ?? entries[0])?.view.raw ?? capture.nodes[0];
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
    !view.cover && view.children.every((child) => child.worded + child.controls === 0 && !child.role);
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

function canvasOf({ all, capture }: Layout, entries: Entry[]): View | undefined {
  const isBare = (view: View): boolean =>
    view.kind === 'View' && view.worded === 0 && isBackdrop(view, 0.5) && !isNamedScrim(view);
  const canvas = all.find(
    (view) =>
      (SURFACE.test(view.kind) || isBare(view)) && !view.cover && shareOf(boundsOf(capture.size), view.box) >= 0.5,
  );
  if (!canvas || entries.some((entry) => entry.view.web)) return undefined;
  const described = entries
    .filter((entry) => entry.view !== canvas && entry.children.length === 0)
    .filter((entry) => shareOf(canvas.box, entry.view.box) < 0.3)
    .reduce((sum, entry) => sum + areaOf(intersect(entry.view.box, canvas.box)), 0);
  // Browsers and toolkits keep a surface behind screens that they describe in full, so one proves less.
  return described < (isBare(canvas) ? 0.6 : 0.3) * areaOf(canvas.box) ? canvas : undefined;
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
  };
}
