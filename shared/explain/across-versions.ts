import type { Capture } from '../capture/capture';
import { shortClass } from '../capture/short-names';
import { nodeAt } from '../capture/tree';
import { labelOf } from '../diff/describe';
import { tryLocator } from '../locator/evaluate';
import { locatorsFor, queryOf } from '../locator/locators';
import { semanticNodeOf, semanticOf } from '../semantic/semantic';
import { excerpt } from '../semantic/words';
import type { Version } from '../target/versions/controls';
import { describeDifference, type Difference } from '../target/versions/differences';
import { type Counterpart, matchVersions, type VersionMatch } from '../target/versions/match-versions';
import { ownWordsOf } from '../target/versions/raw-nodes';
import { codeForBoth, isSameControl, locatorForBoth, type NodeIn } from './across-versions-locator';
import { explain, explainNode } from './explain';
import type { Cause, Explanation } from './explanation';
import { failing } from './leads';
import { matchesOf } from './matches';

export interface VersionExplanation extends Explanation {
  /** The raw node that the query means on the earlier screen. Null if it finds none there. */
  was: number | null;
  /** How `raw` differs from it. */
  differences: Difference[];
  /** Whether `locator` selects the control on the earlier screen too. */
  worksOnBoth: boolean;
}

const NEEDS_FIX: Cause[] = ['changed', 'wrong-node', 'several'];
const LIST = new Intl.ListFormat('en-GB');

/** `namesItem` adds the item of a list that it is in. */
function nameOf({ capture, raw }: NodeIn, namesItem = true): string {
  const [node, control] = [nodeAt(capture, raw), semanticNodeOf(capture, raw)];
  // An icon's own description often says less than the row that it is in.
  const words = (node.text || !control ? ownWordsOf(capture, node) : '') || (control?.unlabeled ? '' : control?.label);
  const unnamed = control ? `${control.role} ${labelOf(control)}` : `unnamed ${shortClass(node.className) || 'node'}`;
  const name = words ? excerpt(words, 60) : `the ${unnamed}`;
  return namesItem && control?.context ? `${name} in ${excerpt(control.context, 60)}` : name;
}

const sentence = (words: string): string => `${words.charAt(0).toUpperCase()}${words.slice(1)}.`;

function hitsAnother(hit: NodeIn): string {
  return `The locator now hits another ${semanticNodeOf(hit.capture, hit.raw) ? 'control' : 'node'}, ${nameOf(hit)}.`;
}

/** The query as it stands on both screens: what it means on the earlier, and all that it finds on each. */
interface Asked {
  query: string;
  old: NodeIn;
  capture: Capture;
  oldHits: number[];
  hits: number[];
  /** The query is a semantic id, which belongs to one capture and so finds nothing on the other. */
  isId: boolean;
}

function explainFound(asked: Asked, { raw, differences }: Counterpart & { kind: 'found' }): VersionExplanation {
  const { query, old, capture, oldHits, hits, isId } = asked;
  const now = { capture, raw };
  const both = locatorForBoth(old, now, query.includes('UiSelector'));
  const [best] = locatorsFor(capture, raw);
  const locator = both ?? (best ? queryOf(best) : null);
  const answer = { raw, candidates: [raw], locator, was: old.raw, differences, worksOnBoth: both !== undefined };
  const name = nameOf(now, false);
  const stays = name === nameOf(old, false) ? 'is still there' : `is still there, as ${name}`;
  const what = sentence(
    `${nameOf(old)} ${differences.length > 0 ? LIST.format(differences.map(describeDifference)) : stays}`,
  );
  const tap = explainNode(capture, raw);
  // A text that took no taps before either is one that the test reads.
  const wasOnlyRead = tap.cause === 'not-tappable' && explainNode(old.capture, old.raw).cause === 'not-tappable';
  const reach: Explanation = wasOnlyRead ? { ...tap, cause: 'ok' } : tap;
  const say = (...sentences: string[]): string =>
    [...sentences, ...(reach.cause === 'ok' ? [] : [reach.message])].join(' ');

  if (isId) return { cause: differences.length > 0 ? 'changed' : reach.cause, ...answer, message: say(what) };
  const [hit] = hits;
  if (hit === undefined) {
    if (differences.some(({ kind }) => kind !== 'moved')) return { cause: 'changed', ...answer, message: say(what) };
    const alone = explain(capture, query);
    if (alone.cause === 'near-miss' && alone.raw !== null && isSameControl(now, alone.raw))
      return { cause: 'changed', ...answer, part: alone.part, message: `${what} ${alone.message}` };
    const part = alone.candidates.every((one) => isSameControl(now, one)) ? alone.part : undefined;
    const around = part
      ? failing(part)
      : 'What the locator asks of its path, its neighbours or its state no longer holds.';
    return { cause: 'changed', ...answer, part, message: say(what, around) };
  }
  if (!isSameControl(now, hit)) {
    const message = say(hitsAnother({ capture, raw: hit }), what);
    return { cause: 'wrong-node', ...answer, message };
  }
  if (hits.length > oldHits.length && hits.some((other) => !isSameControl(now, other))) {
    const message = say(`The locator now matches ${hits.length} nodes, and the first is the right one.`, what);
    return { cause: 'several', ...answer, message };
  }
  const message = say('The locator still finds it.', ...(differences.length > 0 ? [what] : []));
  return { ...reach, ...answer, message };
}

function explainLost({ old, capture, hits }: Asked, candidates: number[], isSamePage: boolean): VersionExplanation {
  const answer = { raw: null, candidates, locator: null, was: old.raw, differences: [], worksOnBoth: false };
  const item = semanticNodeOf(old.capture, old.raw)?.context;
  const isElsewhere = (raw: number): boolean => semanticNodeOf(capture, raw)?.context !== item;
  const names = [...new Set(candidates.slice(0, 3).map((raw) => nameOf({ capture, raw }, isElsewhere(raw))))];
  const what = [
    sentence(`${nameOf(old)} is ${names.length > 0 ? 'gone, or has changed too much to be sure of' : 'gone'}`),
    ...(names.length > 0 ? [`The nearest ${names.length > 1 ? 'are' : 'is'} ${LIST.format(names)}.`] : []),
    ...(isSamePage ? [] : ['The two screens have little in common, so the test may be on another page.']),
  ].join(' ');
  const [hit] = hits;
  if (hit === undefined) return { cause: 'absent', ...answer, message: what };
  if (!candidates.some((raw) => isSameControl({ capture, raw }, hit))) {
    const message = `${hitsAnother({ capture, raw: hit })} ${what}`;
    return { cause: 'wrong-node', ...answer, message };
  }
  if (hits.length > 1) {
    const message = `The locator matches ${hits.length} nodes, and nothing tells which of them was ${nameOf(old)}.`;
    return { cause: 'several', ...answer, message };
  }
  const message = `The locator now finds ${nameOf({ capture, raw: hit })}. It is not certain that this was ${nameOf(old)}.`;
  return { cause: 'changed', ...answer, message };
}

/**
 * What became of the control that a query finds first on the screen of a test that passed. Throws for a malformed
 * locator. A caller that asks often about the same two screens may keep their `match`.
 */
export function explainAcross(
  was: Version,
  now: Version,
  query: string,
  match: VersionMatch = matchVersions(was, now),
): VersionExplanation {
  const { capture } = now;
  const oldHits = matchesOf(was.capture, query);
  const isId = semanticOf(was.capture).nodes.some(({ id }) => id === query.trim());
  const hits = isId ? [] : matchesOf(capture, query);
  const [meant] = oldHits;
  if (meant === undefined) {
    const alone = explain(capture, query);
    const lead =
      hits.length > 0
        ? 'It finds nothing on the earlier screen, so the two may be the wrong way round.'
        : 'It finds nothing on either screen.';
    return { ...alone, message: `${lead} ${alone.message}`, was: null, differences: [], worksOnBoth: false };
  }
  const counterpart = match.find(meant);
  const asked = { query, old: { capture: was.capture, raw: meant }, capture, oldHits, hits, isId };
  if (counterpart.kind !== 'found')
    return explainLost(asked, counterpart.kind === 'unsure' ? counterpart.candidates : [], match.isSamePage);
  const answer = explainFound(asked, counterpart);
  const pasted = NEEDS_FIX.includes(answer.cause) && tryLocator(capture, query)?.query;
  return pasted ? { ...answer, ...codeForBoth(asked.old, { capture, raw: counterpart.raw }, pasted) } : answer;
}
