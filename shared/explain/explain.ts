import type { Capture } from '../capture/capture';
import { hasCode } from '../errors';
import { type Tried, tryLocator } from '../locator/evaluate';
import type { Language } from '../locator/query/query';
import { semanticOf } from '../semantic/semantic';
import { findAsWritten } from '../target/find-as-written';
import type { WrittenSelector } from '../target/selector';
import { blindSpotOf, listThatScrolls, otherAppInFront } from './blind-spots';
import type { Explanation } from './explanation';
import { fixFor } from './fix';
import { explainFound, explainSeveral, whyUnseen } from './found';
import { weighLeads } from './leads';
import { findLeads, unseenMatches } from './mend/find-leads';
import { sentences } from './naming';
import { explainWritten } from './selector';
import { explainText } from './text';
import { withWarnings } from './warnings';

/** The tools that do not simply take the first of several matches. */
const WITH_SEVERAL: Partial<Record<Language, string>> = {
  espresso: 'Espresso fails on more than one.',
  compose: 'onNode fails on more than one.',
};

function explainMiss(capture: Capture, { query }: Tried): Explanation {
  const unseen = unseenMatches(capture, query).filter((raw) => whyUnseen(capture, raw));
  const [first, second] = unseen;
  if (first === undefined) {
    const answer = weighLeads(capture, findLeads(capture, query));
    if (answer.cause !== 'absent') return answer;
    const why = otherAppInFront(capture, answer.part) ?? blindSpotOf(capture) ?? listThatScrolls(capture);
    return { ...answer, message: sentences(answer.message, why) };
  }
  const answer = second === undefined ? explainFound(capture, first) : explainSeveral(capture, unseen);
  return { ...answer, message: `This locator passes over what is not on the screen. ${answer.message}` };
}

function explainLocator(capture: Capture, tried: Tried): Explanation {
  const { matches, query } = tried;
  if (matches.length > 1) return explainSeveral(capture, matches, WITH_SEVERAL[query.language]);
  if (matches[0] !== undefined) return explainFound(capture, matches[0]);
  try {
    return explainMiss(capture, tried);
  } catch (error) {
    if (!hasCode(error, 'malformed-locator')) throw error;
    const message = 'Nothing matches, and it has too many parts to try each in turn. Try a part of it.';
    return { cause: 'absent', raw: null, candidates: [], locator: null, message };
  }
}

/** What a text, a semantic id or a locator finds, or why it finds nothing. Throws for a malformed locator. */
export function explain(capture: Capture, query: string): Explanation {
  return explainTried(capture, query, tryLocator(capture, query));
}

/** As `explain`, for a caller that has tried the query already. */
export function explainTried(capture: Capture, query: string, tried: Tried | undefined): Explanation {
  const answer = tried ? explainLocator(capture, tried) : explainText(capture, query);
  const needsFix = answer.cause === 'near-miss' || !tried;
  const fix = needsFix && answer.raw !== null ? fixFor(capture, answer.raw, tried?.query) : {};
  return withWarnings(capture, { ...answer, ...fix }, tried);
}

/** Whether a tap on a node that has been found would reach it. */
export function explainNode(capture: Capture, raw: number): Explanation {
  return withWarnings(capture, explainFound(capture, raw));
}

/** Why a selector found no control, or several. `found` are the raw nodes that the caller's own matching gave. */
export function explainSelector(
  capture: Capture,
  selector: WrittenSelector,
  found = findAsWritten(selector, semanticOf(capture).nodes).flatMap(({ raw }) => raw.slice(0, 1)),
): Explanation {
  const answer = explainWritten(capture, selector, found);
  const fix = answer.cause === 'near-miss' && answer.raw !== null ? fixFor(capture, answer.raw) : {};
  return withWarnings(capture, { ...answer, ...fix });
}
