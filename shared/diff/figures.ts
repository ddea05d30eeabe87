import type { LiveKind } from '../capture/live-spot';

const NUMBER = String.raw`\p{Nd}+(?:[.,'’٫٬\u00a0\u202f]\p{Nd}+| \p{Nd}{3}(?!\p{Nd}))*`;
const CODES = 'USD|EUR|GBP|INR|JPY|CNY|RMB|KRW|BRL|MXN|RUB|TRY|IDR|AED|SAR|EGP|CHF|CAD|AUD|Rs|Rp|RM|TL|kr|zł|Kč|руб';
const CURRENCY = String.raw`(?:\p{Sc}|(?<!\p{L})(?:${CODES})(?!\p{L})\.?|[元円원]|ر\.س|د\.إ|रु\.?)`;
const TIME = String.raw`\p{Nd}{1,2}(?::\p{Nd}{2}){1,2}(?:[.,]\p{Nd}{1,3})?`;
const FIGURE = new RegExp(`(${CURRENCY} ?${NUMBER}|${NUMBER} ?${CURRENCY})|(${TIME})|${NUMBER}`, 'gu');
const MONTH = String.raw`(?:jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])\p{L}*\.?`;
const DATE = new RegExp(
  String.raw`\d{1,4}([/.-])\d{1,2}\1\d{1,4}|\d ?[月월] ?\d|\d\.? ${MONTH}|\b${MONTH} \d|\d ?[ap]m\b|\b(?:today|tomorrow)\b`,
  'iu',
);

const FIGURE_KINDS = ['amount', 'time', 'number'] as const;

/** A text with its figures of these kinds blanked. With `words`, nothing is left of it. */
export function maskFigures(text: string, kinds: readonly LiveKind[] = FIGURE_KINDS): string {
  if (kinds.includes('words')) return '';
  return text.replace(FIGURE, (figure, amount?: string, time?: string) => {
    const kind = amount ? 'amount' : time ? 'time' : 'number';
    // The currency stays, since another currency is no new reading of the same amount.
    return kinds.includes(kind) ? figure.replace(/\p{Nd}(?:.*\p{Nd})?/u, '#') : figure;
  });
}

const has = (text: string, kind: LiveKind): boolean => maskFigures(text, [kind]) !== text;

export const hasAmount = (text: string): boolean => has(text, 'amount');

/** Each amount in a text, with its currency. */
export const amountsIn = (text: string): string[] => [...text.matchAll(FIGURE)].flatMap(([, amount]) => amount ?? []);

export const hasDateOrTime = (text: string): boolean => has(text, 'time') || DATE.test(text);

/** What differs between two readings of one text: some kinds of figure, or its words. */
export function kindsChanged(before: string, after: string): LiveKind[] {
  if (maskFigures(before) !== maskFigures(after)) return ['words'];
  return FIGURE_KINDS.filter((kind) => {
    const others = FIGURE_KINDS.filter((other) => other !== kind);
    return maskFigures(before, others) !== maskFigures(after, others);
  });
}
