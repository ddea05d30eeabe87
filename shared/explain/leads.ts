import type { Capture } from '../capture/capture';
import { hasId } from '../semantic/screen';
import { semanticNodeOf } from '../semantic/semantic';
import type { Explanation } from './explanation';
import { whyOutOfReach, whyUnseen } from './found';
import { nameOfNode, onePerControl, sentences } from './naming';
import { spelledOut } from './spelling';

/** One guess at why a query finds nothing: with this part put right, it finds these nodes. */
export interface Lead {
  /** As the query spells it. */
  part: string;
  raws: number[];
  /** How far-fetched the guess is, from 0. */
  cost: number;
  /** What is there instead, as sentences about one of the nodes. */
  finding: (raw: number) => string;
  /** What to say instead, when it is not certain which node is meant. */
  findingOfSeveral?: string;
}

/** Up to this cost, a lead is an answer. */
export const MOST_LIKELY = 0.65;
/** Up to this cost, its nodes are worth a look. Beyond it, a lead only tells which part fails. */
export const MOST_ALIKE = 0.85;
/** A lead to another control must cost this much more than the best, or there is doubt. */
const MARGIN = 0.055;
const MOST_CANDIDATES = 10;
const MOST_NAMED = 3;

export const NONE_LIKE_IT = 'Nothing on this screen is like it, so there is no good candidate.';
export const NONE_WITH_THE_REST = 'Nothing like it satisfies the rest, so there is no good candidate.';

const LIST = new Intl.ListFormat('en-GB', { type: 'disjunction' });

export const failing = (part: string): string => `This part fails: ${spelledOut(part, 200)}.`;

function named(capture: Capture, raws: number[]): string {
  const names = [...new Set(raws.slice(0, MOST_NAMED).map((raw) => nameOfNode(capture, raw)))];
  return LIST.format(raws.length > MOST_NAMED ? [...names, `${raws.length - MOST_NAMED} more`] : names);
}

/** Tests more often look for a control than for a text, and seldom for a bare layout or for what cannot be seen. */
function oddnessOf(capture: Capture, raw: number): number {
  const node = semanticNodeOf(capture, raw);
  if (!node) return whyUnseen(capture, raw) ? 0.1 : 0.15;
  return hasId(node) ? 0 : 0.06;
}

/** The answer that some leads add up to. `blame` words the first sentence. */
export function weighLeads(capture: Capture, leads: Lead[], blame = failing): Explanation {
  const ranked = leads
    .flatMap((lead) => lead.raws.map((raw) => ({ ...lead, raw, rank: lead.cost + oddnessOf(capture, raw) })))
    .sort((a, b) => a.rank - b.rank);
  const nodesOf = (some: typeof ranked): number[] =>
    onePerControl(
      capture,
      some.map(({ raw }) => raw),
    );
  const [best] = ranked;
  const candidates = nodesOf(ranked.filter(({ cost }) => cost <= MOST_ALIKE)).slice(0, MOST_CANDIDATES);
  const unsure = { raw: null, candidates, locator: null };
  if (!best) return { cause: 'absent', ...unsure, message: NONE_LIKE_IT };
  const { part, raw } = best;
  if (best.cost > MOST_LIKELY) {
    const nearest =
      candidates.length > 0 && `No node is a good candidate. The nearest is ${named(capture, candidates.slice(0, 1))}.`;
    return { cause: 'absent', ...unsure, part, message: sentences(blame(part), nearest || best.finding(raw)) };
  }
  const rivals = nodesOf(ranked.filter(({ rank }) => rank <= best.rank + MARGIN));
  if (rivals.length > 1) {
    const doubt = `It is not certain which is meant: ${named(capture, rivals)}.`;
    return {
      cause: 'near-miss',
      ...unsure,
      part,
      message: sentences(blame(part), best.findingOfSeveral ?? best.finding(raw), doubt),
    };
  }
  const message = sentences(blame(part), best.finding(raw), whyOutOfReach(capture, raw)?.message);
  return { cause: 'near-miss', raw, candidates, locator: null, part, message };
}
