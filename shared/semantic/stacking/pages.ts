import type { Capture } from '../../capture/capture';
import { heightOf, overlaps, shareOf, unionOf, widthOf } from '../../geometry';
import { closest, encloses, findWithin, isControl, type View } from '../view';
import type { Cover } from './cover';
import { compareDrawing } from './order';

const MAX_PAGES = 12;
const MAX_TEXTS = 100;

/** A page that may lie under another, and the first control of that other. */
export interface PageInDoubt {
  page: View;
  rival: View;
}

interface Page {
  view: View;
  texts: View[];
}

/** Large siblings with words that fill the same place, as the pages of a navigation stack and added fragments do. */
function findPages(views: View[]): Page[] {
  const large = views.filter((view) => !view.web && view.textCount > 0 && shareOf(view.frame, view.box) >= 0.3);
  const hasTwin = (view: View): boolean =>
    view.parent?.children.slice(0, 50).some((other) => other.textCount > 0 && areTwins(view, other)) ?? false;
  return large
    .filter(hasTwin)
    .slice(-MAX_PAGES)
    .map((view) => ({
      view,
      texts: views.filter((text) => text.phrases.length > 0 && isPartOf(view, text)).slice(0, MAX_TEXTS),
    }));
}

function areTwins(a: View, b: View): boolean {
  return a !== b && a.parent === b.parent && shareOf(a.box, b.box) >= 0.9 && shareOf(b.box, a.box) >= 0.9;
}

/** The description of a map or a scrim spans the page, and is not written across it. */
const isPartOf = (page: View, text: View): boolean => encloses(page, text) && shareOf(page.box, text.box) < 0.5;

const isFixed = (text: View): boolean => !closest(text, (view) => view.role === 'list');

/**
 * Whether one page hides another. No capture says what is opaque, and a clear layer with a toolbar or toast has a
 * page's bounds too. The signs of a real page are a list that fills it, or fixed words on top of fixed words.
 */
function hides(front: Page, back: Page): 'surely' | 'perhaps' | 'no' {
  const { box } = front.view;
  const isNearTop = (top: number): boolean => top - box[1] < heightOf(box) / 4;
  const isBody = (view: View): boolean =>
    view.role === 'list' &&
    view.textCount > 0 &&
    isNearTop(view.box[1]) &&
    shareOf(box, view.box) >= 0.5 &&
    widthOf(view.box) >= 0.9 * widthOf(box);
  const body = findWithin(front.view, isBody);
  const written = unionOf(front.texts.map((text) => text.box));
  const span = written && isNearTop(written[1]) ? heightOf(written) / heightOf(box) : 0;
  const clash = (these: View[], those: View[]): boolean =>
    these.some((a) => those.some((b) => Math.max(shareOf(a.box, b.box), shareOf(b.box, a.box)) > 0.5));
  const clashesInPlace = clash(front.texts.filter(isFixed), back.texts.filter(isFixed));
  if ((body && clash(front.texts, back.texts)) || (clashesInPlace && span >= 0.4)) return 'surely';
  const isUnderBody = body && back.texts.some((text) => overlaps(text.box, body.box));
  return isUnderBody || (clashesInPlace && span >= 0.15) ? 'perhaps' : 'no';
}

/** Pages that stay in the tree after another has opened over them, as React Navigation's do. */
export function coveredPages(capture: Capture, views: View[]): { covers: Cover[]; inDoubt: PageInDoubt[] } {
  const covers: Cover[] = [];
  const inDoubt: PageInDoubt[] = [];
  const pages = findPages(views);
  for (const front of pages) {
    for (const back of pages.filter((page) => areTwins(page.view, front.view))) {
      const order = compareDrawing(capture, front.view, back.view);
      if (order < 0) continue;
      const verdict = hides(front, back);
      if (order > 0 && verdict === 'surely') {
        const name = `another page (raw node ${front.view.raw.index})`;
        covers.push({ box: back.view.box, name, modal: false, isOver: (view) => encloses(back.view, view) });
      } else if (order > 0 ? verdict === 'perhaps' : verdict === 'surely' || hides(back, front) === 'surely') {
        const rival = findWithin(front.view, isControl) ?? findWithin(front.view, (view) => view.role === 'list');
        if (rival) inDoubt.push({ page: back.view, rival });
      }
    }
  }
  return { covers, inDoubt };
}
