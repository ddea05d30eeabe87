import type { RawNode } from '../../capture/capture';
import { nodeAt } from '../../capture/tree';
import type { SemanticNode } from '../../semantic/screen';
import { semanticNodeOf } from '../../semantic/semantic';
import { rankCandidates } from './candidates';
import type { Control, Version } from './controls';
import { type Difference, differencesOf } from './differences';
import type { Pairing, Sign } from './pairing';
import { findChild, findHolder, findNamesake, partOf } from './raw-nodes';
import { pairVersions } from './rounds';
import { itemsAgree } from './wording';

/** What became of a node. `raw` and `candidates` are raw nodes of the later screen. */
export type Counterpart =
  | { kind: 'found'; raw: number; by: Sign; differences: Difference[] }
  | { kind: 'unsure'; candidates: number[] }
  | { kind: 'gone' };

export interface ControlPair {
  was: SemanticNode;
  now: SemanticNode;
}

export interface VersionMatch {
  /** False where the screens have too little in common to be one page. Then only unchanged names are matched. */
  isSamePage: boolean;
  /** In the earlier screen's order. Controls that were merged share one `now`. */
  pairs: ControlPair[];
  /** What became of a raw node of the earlier screen. */
  find(raw: number): Counterpart;
}

type Found = { node: RawNode; by: Sign } | undefined;

function locate(pairing: Pairing, isSamePage: boolean, raw: RawNode, control: Control | undefined): Found {
  const pair = control && pairing.pairs.get(control);
  if (control && pair) return { node: partOf(pairing, raw, control, pair.now), by: pair.by };

  const namesake = findNamesake(pairing, raw);
  const owner = namesake && semanticNodeOf(pairing.now.capture, namesake.index);
  // It may be covered or off screen now, or have been so before, or have been split from its row.
  const isSplit = (now: Control): boolean =>
    now.node === owner &&
    owner.texts?.length === 1 &&
    control!.node.raw.length > 1 &&
    itemsAgree(control!.item, now.item);
  if (namesake && (!owner || !control || (isSamePage && pairing.freeAfter.some(isSplit))))
    return { node: namesake, by: raw.text || raw.description ? 'words' : 'id' };
  if (!isSamePage) return undefined;

  const find = (parent: RawNode): RawNode | undefined =>
    locate(pairing, isSamePage, parent, controlAt(pairing, parent))?.node;
  const node = control ? undefined : (findHolder(pairing, raw) ?? findChild(pairing, raw, find));
  return node && { node, by: 'neighbours' };
}

function controlAt({ before }: Pairing, { index }: RawNode): Control | undefined {
  return before.find(({ node }) => node.raw.includes(index));
}

/**
 * Strictness "likely", across versions of an app: which control of `now` each control of `was` has become. It only
 * proposes, so never act on its answer unasked. In doubt it lists candidates and names none.
 */
export function matchVersions(was: Version, now: Version): VersionMatch {
  const { pairing, isSamePage } = pairVersions(was, now);
  return {
    isSamePage,
    pairs: pairing.before.flatMap((old) => {
      const pair = pairing.pairs.get(old);
      return pair ? [{ was: old.node, now: pair.now.node }] : [];
    }),
    find(index) {
      const raw = nodeAt(was.capture, index);
      const control = controlAt(pairing, raw);
      const found = locate(pairing, isSamePage, raw, control);
      if (found) {
        const differences = differencesOf(pairing, raw, found.node, control);
        return { kind: 'found', raw: found.node.index, by: found.by, differences };
      }
      const candidates = control
        ? rankCandidates(pairing, control, isSamePage).map((other) => partOf(pairing, raw, control, other).index)
        : [];
      return candidates.length > 0 ? { kind: 'unsure', candidates } : { kind: 'gone' };
    },
  };
}
