import { shortId } from '../../capture/short-names';
import { heightOf, shareOf, type Size, widthOf } from '../../geometry';
import { encloses, findWithin, isControl, type View } from '../view';

const APP_BAR_ID = /^(action_bar|app_?bar(_layout)?|(collapsing_)?toolbar)$/;
/** A menu is at most 280 dp wide, and its rows are 48 dp high. */
const WIDEST_MENU_IN_ROWS = 6;

/** The list that makes up most of a window. One that is too short to scroll is known by its class. */
function bodyOf(window: View): View | undefined {
  const isActivity = findWithin(window, ({ raw }) => raw.resourceId === 'android:id/content') !== undefined;
  const isList = ({ role, kind }: View): boolean =>
    kind === 'ListView' ? isActivity : role === 'list' || /(Recycler|Grid|Scroll)View$/.test(kind);
  return findWithin(window, (view) => isList(view) && shareOf(window.box, view.box) >= 0.6);
}

/** Whether a window has a question, or buttons at its foot, as a dialog does. */
function hasQuestionOrAnswers(window: View, body: View | undefined): boolean {
  const foot = window.box[3] - heightOf(window.box) / 4;
  const isAnswer = (view: View): boolean =>
    view.kind === 'Button' ? view.box[3] > foot : isControl(view) && !!body && view.box[1] >= body.box[3];
  const isQuestion = ({ phrases }: View): boolean => phrases.some(({ whole }) => /[?？؟]$/.test(whole));
  return findWithin(window, (view) => isAnswer(view) || isQuestion(view)) !== undefined;
}

function isWiderThanAMenu(window: View, views: View[]): boolean {
  const heights = views.filter((view) => isControl(view) && encloses(window, view)).map((view) => heightOf(view.box));
  return widthOf(window.box) > WIDEST_MENU_IN_ROWS * (heights.sort((a, b) => a - b)[heights.length >> 1] ?? 0);
}

/**
 * Whether a window away from the display's corner is a page of its own: the side pane of a tablet or car, or the lower
 * half of a split screen. In doubt it is not, because a dialog's buttons are judged more strictly.
 */
export function isPane(window: View, views: View[], { width, height }: Size): boolean {
  const [left, , right] = window.box;
  const body = bodyOf(window);
  const hasAppBar = findWithin(window, ({ raw }) => APP_BAR_ID.test(shortId(raw.resourceId))) !== undefined;
  const isOffCentre = Math.abs(left - (width - right)) >= 0.15 * width;
  const isBeside = isOffCentre && heightOf(window.box) >= 0.7 * height && widthOf(window.box) >= 0.3 * width;
  const isBelow = left === 0 && right === width;
  const isPage = isBeside ? hasAppBar || (!!body && isWiderThanAMenu(window, views)) : isBelow && hasAppBar;
  return isPage && !hasQuestionOrAnswers(window, body);
}
