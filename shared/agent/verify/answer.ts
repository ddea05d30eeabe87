import { excerpt } from '../../semantic/words';
import type { Finding, GoalAnswer, Source } from '../proof';
import { describeCheck } from './checks';
import { type Sight, sourceOf } from './findings';
import { hasQuote, tokensOf } from './quotes';
import type { CheckResult } from './verdict';

export interface JudgedAnswer {
  /** The evidence, with what stands in findings or was read counted as true. */
  results: CheckResult[];
  answer?: GoalAnswer;
  /** Why it cannot be the answer. */
  fault?: string;
  /** Why only the user can tell whether it is. */
  doubt?: string;
}

const isNumber = (token: string): boolean => /^\p{N}/u.test(token);

/** Checks the answer to a question against its evidence, which may be on this screen, in findings, or in what was read. */
export function judgeAnswer(
  text: string | undefined,
  evidence: CheckResult[],
  { findings, goal }: { findings: Finding[]; goal: string },
  sight: Sight,
): JudgedAnswer {
  const sources: Source[] = [];
  const results = evidence.map((result): CheckResult => {
    const { check } = result;
    if (!check || !('appears' in check)) {
      const isSeen = result.holds && check && !result.visual && !('gone' in check) && !('app' in check);
      if (isSeen && !sight.typedWords.explain(check))
        sources.push({ quote: describeCheck(check), turn: sight.turns.length });
      return { ...result, heldBefore: undefined };
    }
    const found = findings.findLast(({ isSeen, quote }) => isSeen && hasQuote(quote, check.appears));
    // A finding first: this screen may have the same words for something else.
    const source = found
      ? { quote: found.quote, turn: found.turn, bounds: found.bounds, app: found.app }
      : sourceOf(check.appears, sight);
    if (source) sources.push(source);
    const isEarlier = source && source.turn !== sight.turns.length;
    const observed = !source ? 'not on this screen, and in no finding' : isEarlier ? 'seen earlier' : undefined;
    return { check, claim: result.claim, holds: source !== undefined, observed };
  });

  if (!text?.trim()) return { results, fault: 'The goal is a question, so "done" needs an "answer".' };
  const seen = sources.flatMap(({ quote }) => tokensOf(quote));
  const [said, numbers] = [tokensOf(text), tokensOf(text).filter(isNumber)];
  const isRead =
    numbers.length > 0
      ? numbers.every((number) => seen.includes(number))
      : sources.some(({ quote }) => hasQuote(quote, text));
  const answer = { text, sources, isWorkedOut: !isRead };
  if (sources.length === 0) {
    if (results.some(({ visual, holds }) => visual && holds))
      return { results, answer, doubt: 'The only evidence for the answer is visual.' };
    return {
      results,
      fault: 'The answer rests on nothing seen. As evidence, quote the text that it comes from, with "appears".',
    };
  }
  if (isRead) return { results, answer };
  const unsupported = findings.find(({ isSeen, quote }) => !isSeen && hasQuote(quote, text));
  if (unsupported)
    return { results, fault: `The answer comes from ${excerpt(unsupported.quote)}, which was never seen.` };
  const isRelated = canFollow(said, seen, tokensOf(goal), sources);
  return {
    results,
    answer,
    doubt: isRelated ? undefined : 'The answer is not in its evidence, and cannot be worked out from it.',
  };
}

/** Whether an answer that was not read could have been worked out: from numbers, by counting, or as a choice. */
function canFollow(said: string[], seen: string[], goal: string[], sources: Source[]): boolean {
  const numbers = said.filter(isNumber);
  const isAmount = said.some((token) => /\p{Sc}/u.test(token));
  if (isAmount) return seen.some((token) => /\p{Sc}/u.test(token)) && seen.filter(isNumber).length > 0;
  if (seen.some(isNumber)) return true;
  // A count is of the things cited, or of a list that was read.
  const isCount = (number: string): boolean =>
    Number(number) <= sources.length || sources.some(({ bounds }) => !bounds);
  if (numbers.length > 0) return numbers.every(isCount);
  return (
    ['yes', 'no'].includes(said[0] ?? '') ||
    said.some((word) => seen.includes(word)) ||
    said.every((word) => goal.includes(word))
  );
}
