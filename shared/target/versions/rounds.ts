import { group, sum } from 'd3-array';
import type { Capture } from '../../capture/capture';
import { nodeAt } from '../../capture/tree';
import { gapBetween, heightOf, shareOf, widthOf } from '../../geometry';
import { semanticOf } from '../../semantic/semantic';
import type { Control, Version } from './controls';
import { likenessOf } from './looks';
import { isSameSpot, type KeyOf, Pairing, type Sign, type Test } from './pairing';
import { ownWordsOf } from './raw-nodes';
import { holdsAll, isReworded, itemsAgree, overlapOf } from './wording';

/** The share of controls that two screens must have in common to be one page, and to be all but the same. */
const SAME_PAGE = 0.4;
const NEARLY_SAME = 0.7;
/** Correlations of two icons: above the first they are one drawing, and below the second they are not. */
const SAME_LOOK = 0.9;
const OTHER_LOOK = 0.4;

/** A key of several parts, which is empty if the first is. */
const key = (first: string, ...rest: string[]): string => first && [first, ...rest].join('\n');
const anyControl: KeyOf = () => 'any';
const byFamily: KeyOf = ({ family }) => family;
const twinOf: KeyOf = ({ family, name, id }) => key(family, name, id);

const inOneItem: Test = (was, now) => itemsAgree(was.item, now.item);
const looksDiffer: Test = (was, now) => (likenessOf(was.look, now.look) ?? 1) < OTHER_LOOK;
const mayBeTwins: Test = (was, now) => inOneItem(was, now) && (was.name !== '' || !looksDiffer(was, now));

/** Whether no other control of its screen, paired or not, has the same value. */
function soleTest({ before, after }: Pairing, valuesOf: (control: Control) => string[]): (value: string) => boolean {
  const sides = [before, after].map((side) => group(side.flatMap(valuesOf), (value) => value));
  return (value) => sides.every((side) => (side.get(value)?.length ?? 0) <= 1);
}

function onlySole(pairing: Pairing, keyOf: KeyOf): KeyOf {
  const isSole = soleTest(pairing, (control) => [keyOf(control)]);
  return (control) => (isSole(keyOf(control)) ? keyOf(control) : '');
}

/** What holds on any page: a control that has kept its words, or that has none and has kept its id. */
function pairByName(pairing: Pairing): void {
  const rounds: [Sign, KeyOf][] = [
    ['words', (it) => key(it.name, it.node.label, it.family, it.id)],
    ['words', (it) => key(it.name, it.family, it.id)],
    ['words', (it) => key(it.name, it.family)],
    ['id', (it) => (it.name ? '' : key(it.id, it.family))],
  ];
  for (const [by, keyOf] of rounds) pairing.pairUnique(by, (it) => keyOf(it) && key(it.node.context ?? '', keyOf(it)));
  for (const [by, keyOf] of rounds) pairing.pairUnique(by, keyOf, inOneItem);
}

/** A control that now says all that two or more said, where they stood, has taken the place of each. */
function pairMerged(pairing: Pairing): void {
  const named = pairing.freeBefore.filter(({ terms }) => terms.length > 0);
  for (const now of pairing.freeAfter.filter(({ terms }) => terms.length > 1)) {
    const parts = named.filter(
      (was) =>
        holdsAll(now.terms, was.terms) &&
        !pairing.pairs.has(was) &&
        shareOf(pairing.expectedBox(was), now.node.bounds) > 0.5,
    );
    if (new Set(parts.map(({ name }) => name)).size < 2) continue;
    for (const was of parts) pairing.add(was, now, 'words');
  }
}

/** A control is merged into a paired one too, if that has gained its words and its room. */
function pairAbsorbed(pairing: Pairing): void {
  const grown = [...pairing.pairs].map(([old, { now }]) => ({
    now,
    gained: now.terms.filter((term) => !old.terms.includes(term)),
  }));
  for (const was of pairing.freeBefore) {
    const [host, other] = grown.filter(
      ({ now, gained }) =>
        was.title.some((term) => gained.includes(term)) &&
        holdsAll(now.terms, was.title) &&
        shareOf(pairing.expectedBox(was), now.node.bounds) > 0.5,
    );
    if (host && !other && was.family !== 'list' && host.now.family !== 'list') pairing.add(was, host.now, 'words');
  }
}

function pairBySimilarName(pairing: Pairing): void {
  const isNear: Test = (was, now) =>
    Math.hypot(...gapBetween(pairing.expectedBox(was), now.node.bounds)) <= heightOf(now.node.bounds);
  const sharesItemWords: Test = (was, now) => inOneItem(was, now) || overlapOf(was.item.flat(), now.item.flat()) >= 0.5;
  const isSoleId = soleTest(pairing, ({ ids }) => ids);
  const isSoleIdTerm = soleTest(pairing, ({ idTerms }) => [...new Set(idTerms)]);
  // Android's own ids, such as `button1`, name a place in a layout.
  const ownId: KeyOf = ({ id, raw }) => (isSoleId(id) && !raw.resourceId.startsWith('android:') ? id : '');

  pairing.pairUnique('id', (it) => key(ownId(it), it.family), sharesItemWords);
  pairing.pairUnique('id', ownId, (was, now) => was.name === now.name || isNear(was, now));
  pairMerged(pairing);
  pairing.pairUnique(
    'words',
    onlySole(pairing, (it) => key(it.title.join(), it.family)),
    sharesItemWords,
  );
  // A heading repeats the words of the button that led to it, and a caption outlives its field.
  const isSameView: Test = (was, now) => was.className === now.className && isNear(was, now);
  pairing.pairUnique(
    'words',
    onlySole(pairing, (it) => it.title.join()),
    (was, now) =>
      inOneItem(was, now) &&
      (now.family !== 'text' || isSameView(was, now)) &&
      (was.family !== 'text' || isNear(was, now)),
  );
  pairing.pairUnique('id', anyControl, (was, now) => {
    const sharesId = was.ids.some((id) => isSoleId(id) && now.ids.includes(id) && !isSystemId(id));
    return sharesId && inOneItem(was, now) && (was.family === now.family || isNear(was, now));
  });
  pairing.pairUnique(
    'similar words',
    onlySole(pairing, (it) => key(/\p{L}/u.test(it.pattern) ? it.pattern : '', it.family)),
    inOneItem,
  );
  const isSoleTitle = soleTest(pairing, ({ title }) => [title.join()]);
  pairing.pairUnique(
    'similar words',
    byFamily,
    (was, now) =>
      isReworded(was.title, now.title) &&
      inOneItem(was, now) &&
      (was.item.length > 0 || isSoleTitle(was.title.join())) &&
      (was.family !== 'text' || isNear(was, now)),
  );
  pairing.pairUnique('similar id', byFamily, (was, now) => {
    const [short, long] = [was.idTerms, now.idTerms].sort((a, b) => a.length - b.length);
    return holdsAll(long!, short!) && short!.some(isSoleIdTerm) && inOneItem(was, now);
  });
  pairing.pairUnique(
    'looks',
    byFamily,
    (was, now) => (likenessOf(was.look, now.look) ?? 0) > SAME_LOOK && inOneItem(was, now),
  );
}

const isSystemId = (id: string): boolean => /^(button\d|title|summary|message|icon|text\d|alertTitle)$/.test(id);

/** Controls that nothing of their own tells apart. If one has come or gone, the rest may have slid into its place. */
function pairTwins(pairing: Pairing): void {
  const isInPlace: Test = (was, now) => isSameSpot(pairing.expectedBox(was), now.node.bounds);
  const gapOf = pairing.gaps();
  pairing.pairInOrder(
    'neighbours',
    (it) => key(twinOf(it), gapOf(it)),
    (was, now) => {
      return mayBeTwins(was, now) && (was.name !== '' || was.id !== '' || isSameShape(pairing, was, now));
    },
  );
  const [before, after] = [group(pairing.freeBefore, twinOf), group(pairing.freeAfter, twinOf)];
  pairing.pairUnique(
    'place',
    (it) => (before.get(twinOf(it))?.length === after.get(twinOf(it))?.length ? twinOf(it) : ''),
    (was, now) => mayBeTwins(was, now) && isInPlace(was, now),
  );
  // Controls with no words whose ids have changed, as all do in an obfuscated build.
  const namelessOf: KeyOf = (it) => (it.name ? '' : key(it.family, it.className));
  const [olds, news] = [group(pairing.freeBefore, namelessOf), group(pairing.freeAfter, namelessOf)];
  const alikeIn = (side: typeof olds, control: Control): number =>
    side.get(namelessOf(control))?.filter((other) => hasOneSize(other, control)).length ?? 0;
  pairing.pairUnique(
    'place',
    namelessOf,
    (was, now) =>
      isInPlace(was, now) &&
      mayBeTwins(was, now) &&
      isSameShape(pairing, was, now) &&
      alikeIn(olds, was) === alikeIn(news, now),
  );
}

const isAbout = (a: number, b: number): boolean => Math.max(a, b) <= 1.3 * Math.min(a, b);

function hasOneSize({ node: a }: Control, { node: b }: Control): boolean {
  return isAbout(widthOf(a.bounds), widthOf(b.bounds)) && isAbout(heightOf(a.bounds), heightOf(b.bounds));
}

function isSameShape(pairing: Pairing, was: Control, now: Control): boolean {
  const [from, to] = [pairing.expectedBox(was), now.node.bounds];
  return (
    was.className === now.className && isAbout(widthOf(from), widthOf(to)) && isAbout(heightOf(from), heightOf(to))
  );
}

/** Whether a control stands exactly where one with other words stood, and is built the same. */
function pairRenamed(pairing: Pairing, isNearlySame: boolean): void {
  const gapOf = pairing.gaps();
  const [before, after] = [group(pairing.freeBefore, gapOf), group(pairing.freeAfter, gapOf)];
  pairing.pairUnique('neighbours', gapOf, (was, now) => {
    const [olds, news] = [before.get(gapOf(was))?.length, after.get(gapOf(was))?.length];
    const isAlike = was.family === now.family && was.className === now.className && olds === news;
    if (!isAlike || !inOneItem(was, now) || looksDiffer(was, now)) return false;
    if (!isSameSpot(pairing.expectedBox(was), now.node.bounds)) return false;
    const hasKeptId = was.id === now.id;
    const shared = was.pattern === now.pattern && olds === 1 ? 1 : overlapOf(was.terms, now.terms);
    if (shared >= 0.5 && was.pattern !== now.pattern) return hasKeptId || olds === 1;
    // A row in which several texts have all changed shows another record.
    const isRecord = (was.node.texts?.length ?? 0) > 1 && shared === 0 && was.node.raw.length > 2;
    return olds === 1 && isNearlySame && !isRecord && (hasKeptId || shared === 1 || sharesIdTerms(was, now));
  });
}

const sharesIdTerms: Test = (was, now) => overlapOf(was.idTerms, now.idTerms) > 0.5;

/** Undoes each renaming whose old words are still in the tree: the control may only have been pushed out of sight. */
function doubtRenamings(pairing: Pairing): void {
  const [before, after] = [pairing.was.capture, pairing.now.capture];
  const sayingOf = (capture: Capture, raw: number): string =>
    key(ownWordsOf(capture, nodeAt(capture, raw)), nodeAt(capture, raw).className);
  const [olds, news] = [before, after].map((capture) => group(capture.nodes.keys(), (raw) => sayingOf(capture, raw)));
  pairing.keep((was, now) => {
    const saying = was.node.raw.map((raw) => sayingOf(before, raw)).find(Boolean);
    if (!saying || was.name === now.name) return true;
    const still = news!.get(saying) ?? [];
    return still.length < olds!.get(saying)!.length || still.some((raw) => now.node.raw.includes(raw));
  });
}

/** How many controls are paired. Nameless ones lie in the same places on many pages, so they count half. */
function weightOf({ pairs }: Pairing): number {
  return sum(pairs, ([was, { by }]) => (was.name === '' && by !== 'id' ? 0.5 : 1));
}

/** Pairs the controls of two versions in rounds, from the surest sign to the weakest. */
export function pairVersions(was: Version, now: Version): { pairing: Pairing; isSamePage: boolean } {
  const pairing = new Pairing(was, now);
  const sizes = [pairing.before.length, pairing.after.length];
  pairByName(pairing);
  const byName = new Set(pairing.pairs.keys());
  pairBySimilarName(pairing);
  pairTwins(pairing);
  // One pair alone cannot vouch for itself.
  const isSamePage = pairing.pairs.size >= Math.min(2, ...sizes) && weightOf(pairing) >= SAME_PAGE * Math.min(...sizes);
  if (!isSamePage) {
    const [before, after] = [semanticOf(was.capture), semanticOf(now.capture)];
    // The "Delete" of a dialog is not the "Delete" that opened it.
    const isOpener: Test = (a, b) => before.dialog !== after.dialog && a.id !== '' && b.id !== '' && a.id !== b.id;
    pairing.keep((a, b) => byName.has(a) && before.app === after.app && !isOpener(a, b));
    return { pairing, isSamePage };
  }
  pairRenamed(pairing, pairing.pairs.size + 1 >= NEARLY_SAME * Math.max(...sizes));
  pairTwins(pairing);
  doubtRenamings(pairing);
  pairAbsorbed(pairing);
  return { pairing, isSamePage };
}
