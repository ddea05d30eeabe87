import type { LiveKind } from '../../capture/live-spot';
import { hasAmount, maskFigures } from '../../diff/figures';
import { excerpt } from '../../semantic/words';
import { quoteTyped } from '../steps/wording';

/** The kinds of line, each with the word that it is shown under. */
export const CAPTIONS = {
  target: 'Control',
  item: 'Item',
  page: 'Page',
  to: 'To',
  message: 'Message',
  field: 'Field',
  row: 'Beside',
  more: '',
  total: 'Total',
} as const;

export interface CardLine {
  kind: keyof typeof CAPTIONS;
  text: string;
  /** A field's own name. */
  name?: string;
  /** What in it keeps changing by itself. The card says so, and the approval then holds whatever that reads. */
  live?: LiveKind[];
}

/** What the user is shown of a step, which is all that an approval covers. */
export type Card = CardLine[];

/** One field of a form that is filled under one approval. `field` is its name, in quotes. */
export interface ListedField {
  field: string;
  text: string;
}

/** A line as the window, the terminal and an MCP client show it. */
export interface ShownLine {
  caption: string;
  text: string;
  warning?: string;
}

const LIVE_NAMES: Record<LiveKind, string> = { amount: 'amount', time: 'time', number: 'number', words: 'text' };

function warningOf(live: LiveKind[]): string {
  const names = live.map((kind) => LIVE_NAMES[kind]).join(' and ');
  const what = live.length > 1 ? `The ${names} change by themselves` : `The ${names} changes by itself`;
  return `${what}. Approving accepts whatever it is when the step is sent.`;
}

/** The step's description names the target and its item already, so they get a line only where it says more. */
export function shownLines(card: Card = [], description = ''): ShownLine[] {
  const isSaid = ({ kind, text, live }: CardLine): boolean =>
    (kind === 'target' || kind === 'item') && !live && description.includes(JSON.stringify(text));
  return card
    .filter((line) => !isSaid(line))
    .map(({ kind, text, name, live }, at, all) => ({
      caption: kind === 'row' && all[at - 1]?.kind === 'row' ? '' : CAPTIONS[kind],
      text: kind === 'more' ? text : `${name ? `${quoteTyped(name)} = ` : ''}${quoteTyped(text)}`,
      warning: live && warningOf(live),
    }));
}

export function formLines(form: ListedField[] = []): ShownLine[] {
  return form.map(({ field, text }, at) => ({ caption: `${at + 1}.`, text: `${field} = ${quoteTyped(text)}` }));
}

/** What a card is headed with. */
export function heldTitle(description = '', form?: ListedField[]): string {
  return form ? `Fill ${form.length} fields` : description;
}

/** The whole question about a held step, as lines of plain text. */
export function describeHeld(
  description: string,
  { card, form, approvalDue }: { card?: Card; form?: ListedField[]; approvalDue?: string },
): string[] {
  const lines = [...formLines(form), ...shownLines(card, description)].flatMap(({ caption, text, warning }) => [
    caption ? `${caption} ${text}` : `  ${text}`,
    ...(warning ? [`  ${warning}`] : []),
  ]);
  return [heldTitle(description, form), ...lines, ...(approvalDue ? [approvalDue] : [])];
}

/** A text that is only a timer in its first minute, as over "End call". It is too new to have been seen as live. */
const NEW_TIMER = /^00?:\d\d$/;

/** The first thing on a card that no longer holds, in words. Undefined if the fresh card shows the same. */
export function cardChange(shown: Card, fresh: Card): string | undefined {
  const come = [...fresh];
  // Beside an amount, "00:30" may be when a train leaves.
  const isSale = shown.some(({ text }) => hasAmount(text));
  const hasRunOn = (was: string, is: string): boolean =>
    !isSale && NEW_TIMER.test(was) && NEW_TIMER.test(is) && is > was;
  const gone = shown.filter(({ kind, name, text, live = [] }) => {
    const at = come.findIndex(
      (now) =>
        now.kind === kind &&
        now.name === name &&
        (maskFigures(now.text, live) === maskFigures(text, live) || (kind === 'row' && hasRunOn(text, now.text))),
    );
    if (at >= 0) come.splice(at, 1);
    return at < 0;
  });
  const said = ({ text }: CardLine): string => excerpt(text, 200);
  const [old] = gone;
  if (!old) return come[0] && `it now also shows ${said(come[0])}.`;
  const now = come.find(({ kind, name }) => kind === old.kind && name === old.name);
  return now ? `${said(old)} is now ${said(now)}.` : `${said(old)} no longer stands where it did.`;
}
