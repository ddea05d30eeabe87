import { tokensOf } from '../agent/verify/quotes';

const NUMBER = /(?:(?<![\p{L}\p{N}])-)?\d+(?:[.,:]\d+)*/gu;
const AMOUNT = /^-?\p{Sc}?\s*\d+(?:[.,:]\d+)*\s*[\p{Sc}%]?$/u;
/** As in 1,250 and 1,25,000. */
const GROUPED = /^-?\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?$/;

/** The numbers in a text, each in one spelling: "₹1,250.00" has 1250. */
export function numbersIn(text: string): string[] {
  const plain = text
    .normalize('NFKC')
    .replaceAll('−', '-')
    .replace(/\p{Sc}(?=\d)/gu, (sign, at: number, whole: string) => (whole[at - 1] === '-' ? '' : sign));
  return (plain.match(NUMBER) ?? [])
    .map((number) => (GROUPED.test(number) ? number.replaceAll(',', '') : number))
    .map((number) => (/^-?\d+\.\d+$/.test(number) ? number.replace(/\.?0+$/, '') : number));
}

/**
 * Whether a run's answer is the right one. A number must be the only one in the answer, apart from those that it repeats
 * from the goal, so that listing candidates never passes. Other text must be the whole answer, case and punctuation aside.
 */
export function isRightAnswer(answer: string | undefined, right: string, goal: string): boolean {
  if (answer === undefined) return false;
  if (!AMOUNT.test(right.trim())) {
    const [said, wanted] = [answer, right].map((text) => tokensOf(text).join(' ') || text.trim());
    return said === wanted;
  }
  const [wanted = ''] = numbersIn(right);
  // A goal that holds the right number may be offering a choice.
  const repeated = numbersIn(goal).includes(wanted) ? [] : numbersIn(goal);
  const said = numbersIn(answer).filter((number) => !repeated.includes(number));
  return said.length > 0 && said.every((number) => number === wanted);
}
