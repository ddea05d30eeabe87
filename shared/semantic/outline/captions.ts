import { gapBetween, heightOf, onSameRow, overlaps, widthOf } from '../../geometry';
import { isWebView } from '../read-views';
import { extraOf } from '../rules/extras';
import { closest, type Reason } from '../view';
import { says } from '../words';
import { captionedRow, isToggle, MAX_CAPTIONS } from './caption-rows';
import { absorb, isNameless, isText, type Entry } from './entry';

const CAPTION: Reason = { rule: 'caption', why: 'It stands beside a control that has no words, and so names it.' };
const REPEAT: Reason = { rule: 'repeat', why: 'The control or picture beside it already says the same.' };

const isFieldOrSlider = ({ role }: Entry): boolean => role === 'input' || role === 'slider';

/** Whether a text is a heading, which names a form and not its first field. In a dump, only the page's title shows that. */
function isHeading({ view, phrases }: Entry): boolean {
  if (view.raw.attributes.heading === 'true' || extraOf(view.raw, 'chromeRole') === 'heading') return true;
  const titleParts = closest(view, isWebView)?.phrases.flatMap(({ key }) => key.split(/ [-–—|·] /)) ?? [];
  return phrases.every(({ key }) => titleParts.includes(key));
}

/** The texts next to `siblings[at]` in one direction, for as long as they pass a test. */
function run(siblings: Entry[], at: number, step: 1 | -1, test: (text: Entry) => boolean): Entry[] {
  const texts: Entry[] = [];
  for (let next = at + step; texts.length < MAX_CAPTIONS; next += step) {
    const text = siblings[next];
    if (!isText(text) || isWebView(text.view) || !test(text)) break;
    texts.push(text);
  }
  return step < 0 ? texts.reverse() : texts;
}

function captionsOf(control: Entry, siblings: Entry[], at: number): Entry[] {
  const { box } = control.view;
  const isBeside = (text: Entry): boolean => onSameRow(text.view.box, box);
  // A clear tap target laid over a card is named by what shows through it.
  const isBeneath = (text: Entry): boolean =>
    overlaps(text.view.box, box) && heightOf(box) < 8 * heightOf(text.view.box);
  const test =
    control.role === 'button' || control.role === 'link'
      ? (text: Entry) => isBeneath(text) && isBeside(text)
      : isBeside;
  const before = run(siblings, at, -1, test);
  const beside = before.length > 0 ? before : run(siblings, at, 1, test);
  const above = siblings[at - 1];
  if (beside.length > 0 || !isText(above) || !isFieldOrSlider(control)) return beside;
  if (control.role === 'input' && isHeading(above)) return [];
  const gapPx = box[1] - above.view.box[3];
  const isClose = Math.abs(gapPx) <= Math.min(heightOf(box), 3 * heightOf(above.view.box));

  const row = run(siblings, at, -1, (text) => onSameRow(text.view.box, above.view.box));
  const isAligned = row.some((text) => Math.abs(text.view.box[0] - box[0]) <= 0.1 * widthOf(box));
  return isClose && isAligned ? row : [];
}

function repeatsOf(control: Entry, siblings: Entry[], at: number): Entry[] {
  const repeats = (text: Entry): boolean =>
    onSameRow(text.view.box, control.view.box) &&
    text.phrases.every(({ key }) =>
      control.phrases.some(
        (own) => own.key === key || (overlaps(text.view.box, control.view.box) && says(own.key, key)),
      ),
    );
  const beside = [...run(siblings, at, -1, repeats), ...run(siblings, at, 1, repeats)];
  return isFieldOrSlider(control) ? [...beside, ...repeatedCaptionsOf(control, siblings, at)] : beside;
}

/** Apps give a slider its caption as its description, and a field as its hint. A reading may stand between the two. */
function repeatedCaptionsOf(control: Entry, siblings: Entry[], at: number): Entry[] {
  const { box } = control.view;
  const isClose = (text: Entry): boolean => gapBetween(text.view.box, box)[1] <= heightOf(box);
  const isSlider = control.role === 'slider';
  const isSaid = (text: Entry): boolean =>
    text.phrases.every(({ key }) => control.phrases.some((own) => (isSlider ? says(own.key, key) : own.key === key)));
  const before = run(siblings, at, -1, isClose).filter(isSaid);
  return before.length > 0 || !isSlider ? before : run(siblings, at, 1, isClose).filter(isSaid);
}

/** Merges captions into their controls. Compose, Flutter and web forms put a caption beside a control, not inside it. */
export function takeCaptions(siblings: Entry[]): Entry[] {
  const taken = new Set<Entry>();
  const captioned = new Set<Entry>();
  const take = (control: Entry, texts: Entry[], reason: Reason): void => {
    for (const text of texts) {
      if (taken.has(text)) continue;
      taken.add(text);
      control.phrases.push(...text.phrases);
      absorb(control, text, reason);
    }
  };
  for (const entry of siblings) entry.children = takeCaptions(entry.children);
  siblings.forEach((entry, at) => {
    if (entry.role === 'text' || entry.role === 'list' || taken.has(entry) || captioned.has(entry)) return;
    if (!isNameless(entry)) return take(entry, repeatsOf(entry, siblings, at), REPEAT);
    const row = isToggle(entry.role) || isFieldOrSlider(entry) ? captionedRow(siblings, at, taken) : undefined;
    if (!row || (row.size < 2 && !isToggle(entry.role))) return take(entry, captionsOf(entry, siblings, at), CAPTION);
    for (const [control, texts] of row) {
      captioned.add(control);
      take(control, texts, CAPTION);
    }
  });
  return taken.size === 0 ? siblings : siblings.filter((entry) => !taken.has(entry));
}
