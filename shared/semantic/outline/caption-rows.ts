import { type Bounds, centreOf, gapBetween, heightOf, onSameRow, overlaps, thicknessOf, widthOf } from '../../geometry';
import { isWebView } from '../read-views';
import type { Role } from '../screen';
import { encloses, type View } from '../view';
import { isNameless, isPlain, isText, type Entry } from './entry';

export const MAX_CAPTIONS = 3;
/** How many siblings each way are searched for the rest of a row and for its captions. */
const REACH = 40;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}]/u;

type Side = 'left' | 'right' | 'above' | 'below';

/** For each control of a row, the texts on one side of it, nearest first. */
type Captions = Entry[][];

export const isToggle = (role: Role): boolean => role === 'radio' || role === 'checkbox' || role === 'switch';

const across = (entry: Entry): number => centreOf(entry.view.box)[0];
const down = (entry: Entry): number => centreOf(entry.view.box)[1];
const gapPx = (a: Entry, b: Entry): number => Math.max(...gapBetween(a.view.box, b.view.box));
const inSameColumn = (a: Bounds, b: Bounds): boolean => a[0] < b[2] && b[0] < a[2];
const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

function textsBeside(control: Entry, sign: 1 | -1, near: Entry[], taken: Set<Entry>): Entry[] {
  const { box } = control.view;
  const line = near
    .filter((other) => onSameRow(other.view.box, box) && sign * (across(other) - across(control)) >= 0)
    .filter((other) => (isPlain(other) ? isText(other) : !overlaps(other.view.box, box)))
    .sort((a, b) => gapPx(a, control) - gapPx(b, control));
  const end = line.findIndex((other) => !isText(other) || taken.has(other));
  const texts = end < 0 ? line : line.slice(0, end);
  const [nearest] = texts;
  const apart = (a: Entry, b: Entry): number => Math.abs(near.indexOf(a) - near.indexOf(b));
  // What is far away both on the screen and in the tree belongs to another pane.
  if (!nearest || (apart(nearest, control) > MAX_CAPTIONS && gapPx(nearest, control) > thicknessOf(box))) return [];
  return texts.filter((text) => apart(text, nearest) < MAX_CAPTIONS).slice(0, MAX_CAPTIONS);
}

function textOverOrUnder(control: Entry, sign: 1 | -1, row: Entry[], near: Entry[], taken: Set<Entry>): Entry[] {
  const { box } = control.view;
  const [text] = near
    .filter((other) => inSameColumn(other.view.box, box) && !onSameRow(other.view.box, box))
    .filter((other) => sign * (down(other) - down(control)) > 0)
    .sort((a, b) => gapPx(a, control) - gapPx(b, control));
  if (!isText(text) || taken.has(text)) return [];
  const words = text.view.box;
  const isClose = gapPx(text, control) <= Math.min(heightOf(box), 3 * heightOf(words));
  const isHeading = row.some((other) => other !== control && inSameColumn(other.view.box, words));
  const slackPx = thicknessOf(box) / 2;
  const isCentred = Math.abs(across(text) - across(control)) <= slackPx && widthOf(words) <= 4 * widthOf(box);
  const isFlush = Math.min(Math.abs(words[0] - box[0]), Math.abs(words[2] - box[2])) <= slackPx;
  // A heading is flush with whatever stands under it, so that counts only where it is a pattern.
  const hasPeer = near.some((other) => other !== control && other.role === control.role);
  return isClose && !isHeading && (isCentred || (isFlush && hasPeer)) ? [text] : [];
}

/** The sides in the order in which such a control usually has its caption. */
function usualSides(role: Role, isRightToLeft: boolean): Side[] {
  const [start, end]: [Side, Side] = isRightToLeft ? ['right', 'left'] : ['left', 'right'];
  if (role === 'switch') return [start, end, 'above', 'below'];
  return isToggle(role) ? [end, start, 'above', 'below'] : [start, 'above', end, 'below'];
}

/** Whether the texts on the unusual side are plainly the toggles' own: wrapped together with them, or else nearer. */
function areCloser(unusual: Captions, usual: Captions, row: Entry[]): boolean {
  const total = (captions: Captions, measure: (control: Entry, text: Entry) => number): number =>
    sum(row.map((control, at) => (captions[at]?.[0] ? measure(control, captions[at][0]) : 0)));
  const levelsUp = (control: Entry, text: Entry): number => {
    let levels = 0;
    for (let view: View | undefined = control.view; view && !encloses(view, text.view); view = view.parent) levels++;
    return levels;
  };
  const extraLevels = total(usual, levelsUp) - total(unusual, levelsUp);
  if (extraLevels !== 0) return extraLevels > 0;
  const slackPx = 0.15 * sum(row.map(({ view }) => thicknessOf(view.box)));
  return total(unusual, gapPx) + slackPx < total(usual, gapPx);
}

function captionsOfRow(first: Entry, row: Entry[], near: Entry[], taken: Set<Entry>): Captions {
  const on = (side: Side): Captions =>
    row.map((control) =>
      side === 'left' || side === 'right'
        ? textsBeside(control, side === 'left' ? -1 : 1, near, taken)
        : textOverOrUnder(control, side === 'above' ? -1 : 1, row, near, taken),
    );
  const sides = { left: on('left'), right: on('right'), above: on('above'), below: on('below') };
  const served = (side: Side): number => sides[side].filter((texts) => texts.length > 0).length;
  const isRightToLeft = Object.values(sides)
    .flat(2)
    .some((text) => text.phrases.some(({ key }) => RIGHT_TO_LEFT.test(key)));
  const order = usualSides(first.role, isRightToLeft);
  const most = Math.max(...order.map(served));
  const [usual = 'left', rival] = order.filter((side) => served(side) === most);
  if (!isToggle(first.role)) return sides[usual];
  if (2 * most < row.length) return [];
  const isSideways = (side: Side): boolean => side === 'left' || side === 'right';
  // A lone switch stands far from its title, and may have "On" close by.
  const isLoneSwitch = first.role === 'switch' && row.length === 1 && isSideways(usual);
  const isInDoubt = rival !== undefined && isSideways(rival) === isSideways(usual) && !isLoneSwitch;
  return sides[isInDoubt && areCloser(sides[rival], sides[usual], row) ? rival : usual];
}

/**
 * The row of like, nameless controls that starts at `siblings[at]`, each with its captions. A text between two of them
 * could name either, so the whole row takes its captions from one side: the one that has a text for most of them.
 */
export function captionedRow(siblings: Entry[], at: number, taken: Set<Entry>): Map<Entry, Entry[]> {
  const first = siblings[at];
  if (!first) return new Map();
  const isAlike = (other: Entry): boolean =>
    isNameless(other) &&
    (isToggle(first.role) ? isToggle(other.role) : other.role === first.role) &&
    onSameRow(other.view.box, first.view.box);
  const row = siblings.slice(at, at + REACH).filter(isAlike);
  // The title of a page or a group lies behind all that it holds, and is the caption of none.
  const isGroupTitle = (other: Entry): boolean => isPlain(other) && (other.view.controls > 1 || isWebView(other.view));
  const near = siblings.slice(Math.max(0, at - REACH), at + 2 * REACH).filter((other) => !isGroupTitle(other));
  const captions = captionsOfRow(first, row, near, taken);
  // The control at the end of a row also has the row's heading beside it, and so one text more than the others.
  const limit = captions.map((texts) => texts.length).sort((a, b) => b - a)[1] || MAX_CAPTIONS;
  const inTreeOrder = (texts: Entry[]): Entry[] => texts.sort((a, b) => a.view.raw.index - b.view.raw.index);
  return new Map(row.map((control, place) => [control, inTreeOrder(captions[place]?.slice(0, limit) ?? [])]));
}
