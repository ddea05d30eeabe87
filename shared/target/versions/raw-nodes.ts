import { greatest } from 'd3-array';
import type { Capture, RawNode } from '../../capture/capture';
import { withoutPackage } from '../../capture/short-names';
import { ancestorsOf, childrenOf, isWithin, nodeAt, parentOf } from '../../capture/tree';
import { publicNodesOf } from '../../redaction/without-passwords';
import { semanticNodeOf } from '../../semantic/semantic';
import { cleanText } from '../../semantic/words';
import type { Control } from './controls';
import type { Pairing } from './pairing';
import { overlapOf, termsOf } from './wording';

/** A raw node's own words. Never a password. */
export function ownWordsOf(capture: Capture, { index }: RawNode): string {
  const { text, description, hint, editable } = publicNodesOf(capture)[index]!;
  return cleanText((editable ? hint || description || text : text || description) || hint);
}

const idOf = ({ resourceId }: RawNode): string => withoutPackage(resourceId);
const kindOf = (node: RawNode): string => `${node.className} ${idOf(node)}`;

/** The part of `now` that plays the role that `raw` played in `was`: its title, its icon, or the control itself. */
export function partOf(pairing: Pairing, raw: RawNode, was: Control, now: Control): RawNode {
  const [before, after] = [pairing.was.capture, pairing.now.capture];
  const words = ownWordsOf(before, raw);
  const rankIn = (capture: Capture, { node }: Control, part: RawNode): number =>
    node.raw.filter((index) => kindOf(nodeAt(capture, index)) === kindOf(part)).indexOf(part.index);
  const scoreOf = (part: RawNode): number => {
    const said = ownWordsOf(after, part);
    return (
      (idOf(raw) !== '' && idOf(raw) === idOf(part) ? 2 : 0) +
      (words !== '' && words === said ? 3 : 2 * overlapOf(termsOf(words), termsOf(said))) +
      ((words === '') === (said === '') ? 1 : 0) +
      ((raw === was.raw) === (part === now.raw) ? (words === '' ? 2 : 0.75) : 0) +
      (raw.className === part.className ? 0.5 : 0) +
      (rankIn(before, was, raw) === rankIn(after, now, part) ? 0.25 : 0)
    );
  };
  const parts = now.node.raw.map((index) => nodeAt(after, index));
  return greatest(parts, scoreOf) ?? now.raw;
}

/** The one node of each tree that has these words, or this id and no words, even if it is covered or off screen. */
export function findNamesake({ was, now }: Pairing, raw: RawNode): RawNode | undefined {
  const keys: ((capture: Capture, node: RawNode) => string)[] = [
    (capture, node) => `${ownWordsOf(capture, node)}\n${idOf(node)}`,
    ownWordsOf,
  ];
  for (const keyOf of keys) {
    const wanted = keyOf(was.capture, raw);
    const [olds, news] = [was, now].map(({ capture }) => capture.nodes.filter((it) => keyOf(capture, it) === wanted));
    if (wanted.trim() !== '' && olds?.length === 1 && news?.length === 1) return news[0];
  }
  return undefined;
}

/** A layout is known by the controls that it holds: it is the node of its kind that holds them now, and no others. */
export function findHolder(pairing: Pairing, raw: RawNode): RawNode | undefined {
  const { was, now } = pairing;
  const pairs = [...pairing.pairs].map(([old, pair]) => ({ isInside: isWithin(old.raw, raw), node: pair.now.raw }));
  const first = pairs.find(({ isInside }) => isInside);
  if (!first) return undefined;
  const holders = ancestorsOf(now.capture, first.node).filter((above) =>
    pairs.every(({ isInside, node }) => isInside === isWithin(node, above) || isWithin(above, node)),
  );
  const twins = [raw, ...ancestorsOf(was.capture, raw)].filter(
    (above) =>
      kindOf(above) === kindOf(raw) &&
      [...pairing.pairs.keys()].every((old) => isWithin(old.raw, above) === isWithin(old.raw, raw)),
  );
  const ofKind = holders.filter((above) => kindOf(above) === kindOf(raw));
  const ofClass = holders.filter(({ className }) => className === raw.className);
  return ofKind.at(-twins.length) ?? ofKind[0] ?? (ofClass.length === 1 ? ofClass[0] : undefined);
}

/** A decoration is known by its parent, while that has as many children of its kind. */
export function findChild(
  { was, now }: Pairing,
  raw: RawNode,
  find: (parent: RawNode) => RawNode | undefined,
): RawNode | undefined {
  const parent = parentOf(was.capture, raw);
  const parentNow = parent && find(parent);
  if (!parent || !parentNow) return undefined;
  const alike = (capture: Capture, above: RawNode): RawNode[] =>
    childrenOf(capture, above).filter(
      (child) => kindOf(child) === kindOf(raw) && ownWordsOf(capture, child) === ownWordsOf(was.capture, raw),
    );
  const [olds, news] = [alike(was.capture, parent), alike(now.capture, parentNow)];
  const found = olds.length === news.length ? news[olds.indexOf(raw)] : undefined;
  return found && !semanticNodeOf(now.capture, found.index) ? found : undefined;
}
