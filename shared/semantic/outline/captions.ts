import { heightOf, onSameRow, overlaps, widthOf } from '../../geometry';
import type { Reason } from '../view';
import { says } from '../words';
import { absorb, isPlain, type Entry } from './entry';

const CAPTION: Reason = { rule: 'caption', why: 'It stands beside a control that has no words, and so names it.' };
const REPEAT: Reason = { rule: 'repeat', why: 'The control or picture beside it already says the same.' };
const MAX_CAPTIONS = 3;

const isText = (entry: Entry | undefined): entry is Entry => !!entry && isPlain(entry) && entry.phrases.length > 0;

/** The texts next to `siblings[at]` in one direction, for as long as they pass a test. */
function run(siblings: Entry[], at: number, step: 1 | -1, test: (text: Entry) => boolean): Entry[] {
  const texts: Entry[] = [];
  for (let next = at + step; texts.length < MAX_CAPTIONS; next += step) {
    const text = siblings[next];
    if (!isText(text) || !test(text)) break;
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
  if (beside.length > 0 || !isText(above) || (control.role !== 'input' && control.role !== 'slider')) return beside;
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
  return [...run(siblings, at, -1, repeats), ...run(siblings, at, 1, repeats)];
}

/** Compose, Flutter and web forms put a control's caption beside it, and not inside it. */
export function takeCaptions(siblings: Entry[]): Entry[] {
  const taken = new Set<Entry>();
  siblings.forEach((entry, at) => {
    entry.children = takeCaptions(entry.children);
    if (entry.role === 'text' || entry.role === 'list' || taken.has(entry)) return;
    const isNameless = !isPlain(entry) && entry.phrases.length === 0 && entry.children.length === 0;
    for (const text of isNameless ? captionsOf(entry, siblings, at) : repeatsOf(entry, siblings, at)) {
      if (taken.has(text)) continue;
      taken.add(text);
      entry.phrases.push(...text.phrases);
      absorb(entry, text, isNameless ? CAPTION : REPEAT);
    }
  });
  return taken.size === 0 ? siblings : siblings.filter((entry) => !taken.has(entry));
}
