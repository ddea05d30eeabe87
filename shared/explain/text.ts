import type { Capture } from '../capture/capture';
import { isOffScreen, nodeAt } from '../capture/tree';
import { excerpt } from '../semantic/words';
import { blindSpotOf } from './blind-spots';
import type { Explanation } from './explanation';
import { explainFound, explainSeveral, whyUnseen } from './found';
import { type Lead, weighLeads } from './leads';
import { matchesOfText } from './text-matches';
import { namesLike } from './mend/names';
import { onePerControl, sentences } from './naming';

const SEMANTIC_ID = /^[a-z]+_\d+$/;
const CODE = /\w\(\s*(\w+\s*[=:]\s*)?["']/;
const UNKNOWN_CODE =
  'It looks like code, but of no tool that Tapscope reads, so it was taken as text. Give the text, id or XPath alone.';

/** Leads to the nodes whose words are like a text. */
function leadsToText(capture: Capture, text: string): Lead[] {
  const wanted = { attributes: ['text', 'content-desc', 'hint'], wanted: text.trim(), isPartial: true };
  return namesLike(capture, wanted).map(({ raws, cost, has }) => ({
    part: text,
    raws: [...raws],
    cost,
    finding: () => `The nearest node has ${has}`,
  }));
}

/** A text means what a person sees, so it counts controls, and those that cannot be seen only if there is no other. */
export function explainText(capture: Capture, text: string): Explanation {
  const matches = onePerControl(capture, matchesOfText(capture, text));
  const seen = matches.filter((raw) => !whyUnseen(capture, raw));
  const covered = matches.filter((raw) => !isOffScreen(nodeAt(capture, raw), capture));
  const meant = [seen, covered, matches].find(({ length }) => length > 0) ?? [];
  if (meant.length > 1) return explainSeveral(capture, meant);
  if (meant[0] !== undefined) return explainFound(capture, meant[0]);

  const lead = `Nothing on this screen says ${excerpt(text)}.`;
  const { part, ...weighed } = weighLeads(capture, leadsToText(capture, text), () => lead);
  const answer = CODE.test(text) ? { ...weighed, warning: UNKNOWN_CODE } : weighed;
  if (part !== undefined) return answer;
  const why = SEMANTIC_ID.test(text.trim()) ? 'An id such as that belongs to one capture.' : blindSpotOf(capture);
  return { ...answer, message: sentences(`Nothing on this screen says ${excerpt(text)}, or anything like it.`, why) };
}
