const CURRENCY =
  '\\p{Sc}|(?<!\\p{L})(?:usd|eur|gbp|inr|jpy|cny|rmb|krw|brl|mxn|rub|idr|aed|sar|egp|chf|cad|aud|rs|rp|tl|r\\$|руб\\p{L}*|р\\.|ر\\.س|د\\.إ|ج\\.م|ريال|درهم|جنيه|रु\\p{M}*|रुपये|euros?|dollars?|rupees?)(?!\\p{L})|[元円원]';
const AMOUNT = '\\p{N}[\\p{N}.,]{0,15}';
const PRICE = new RegExp(`(?:${CURRENCY})\\.? ?${AMOUNT}|${AMOUNT} ?(?:${CURRENCY})`, 'giu');

export function hasPrice(text: string): boolean {
  return text.search(PRICE) >= 0;
}

export function withoutPrices(text: string): string {
  return text.replace(PRICE, ' ');
}
