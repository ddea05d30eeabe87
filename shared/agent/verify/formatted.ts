/** What a mask may add, drop or swap: brackets, dashes and the like, and the blanks that it has left to fill. */
const SEPARATORS = /[()+\-\u2010-\u2015./,:_'’]/g;
const UNITS = /^\p{Sc}|[\p{Sc}%]$/gu;
/** A number with a fraction of one or two digits, which no grouping of thousands could give. */
const DECIMAL = /^(\d*|\d{1,3}(?:[.,'’]\d{2,3})*[.,'’]\d{3})[.,](\d{1,2})$/;
const COUNTRY_CODE = /^\+\d{1,3}[\s(-]/;
const MIN_PHONE_DIGITS = 7;

/** Fields respace what is typed into them: a card number gains gaps, and a line break is read as a space. */
export const unspaced = (text: string): string => text.normalize('NFC').replace(/\s+/g, '');

export const withoutSeparators = (text: string): string => unspaced(text).replace(SEPARATORS, '');

/** The characters that carry the meaning. A sign and a decimal point are among them: 12.50 is not 1250. */
function essenceOf(text: string): string {
  const bare = unspaced(text).replace(UNITS, '');
  const sign = /^[-−]/.test(bare) ? '-' : '';
  const unsigned = bare.slice(sign.length).replace(UNITS, '');
  const [, whole, fraction] = DECIMAL.exec(unsigned) ?? [];
  if (fraction === undefined) return sign + withoutSeparators(unsigned);
  return `${sign}${withoutSeparators(whole ?? '') || 0}.${fraction}`.replace(/\.?0*$/, '');
}

/** Whether a field shows a typed number, date or code in a format of its own, as "(555) 010-0199" for 5550100199. */
export function isFormatted(shown: string, typed: string): boolean {
  // In words, names and addresses, punctuation is part of what was meant.
  if (!/\d/.test(typed) || /@|:\/\/|\p{L}[.,'’_]|[.,'’_]\p{L}/u.test(`${typed} ${shown}`)) return false;
  // A field for whole numbers drops the point, which makes it another number.
  if (/^\d+[.,]\d+$/.test(typed.trim()) && /^\d+$/.test(shown)) return false;
  const wanted = essenceOf(typed);
  if ([wanted, wanted.toUpperCase()].includes(essenceOf(shown))) return true;
  const isLocalNumber = /^\d+$/.test(wanted) && wanted.length >= MIN_PHONE_DIGITS && !typed.includes('+');
  return isLocalNumber && essenceOf(shown.replace(COUNTRY_CODE, '')) === wanted;
}

/** Whether a field shows a text with some or all of its characters hidden, as "•••• 4242". */
export function isConcealed(shown: string, typed: string): boolean {
  const [seen, wanted] = [Array.from(withoutSeparators(shown)), Array.from(withoutSeparators(typed))];
  const agrees = (character: string, at: number): boolean => character === wanted[at] || '•●∙*'.includes(character);
  return seen.length === wanted.length && seen.every(agrees) && seen.join('') !== wanted.join('');
}
