import type { Pixels } from '../../audit/measure-text';
import type { Capture, RawNode } from '../../capture/capture';
import { shortClass, withoutPackage } from '../../capture/short-names';
import { isWithin, nodeAt } from '../../capture/tree';
import { maskFigures } from '../../diff/figures';
import { type Bounds, heightOf, scaleBetween, widthOf } from '../../geometry';
import type { SemanticNode } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { contextPartsOf, familyOf, nameOf, titleOf } from '../identity';
import { type Look, lookOf } from './looks';
import { idTermsOf, itemTermsOf, spellingOf, termsOf } from './wording';

/** A screen in one version of an app. */
export interface Version {
  capture: Capture;
  /** Its screenshot. */
  pixels?: Pixels;
}

/** What a semantic node can be known by in another version. */
export interface Control {
  node: SemanticNode;
  raw: RawNode;
  /** Its place in reading order. */
  at: number;
  family: string;
  className: string;
  /** Its own resource id, without the package. */
  id: string;
  /** Its own id and those of the parts inside it. */
  ids: string[];
  idTerms: string[];
  /** The spelling of its label, or '' where the screen gives it none. */
  name: string;
  /** The spelling of its label with the figures blanked. */
  pattern: string;
  terms: string[];
  /** The terms of its first text. */
  title: string[];
  item: string[][];
  /** Only for an icon: what words look like says nothing that the words do not. */
  look?: Look;
}

const MAX_ICON_ASPECT = 3;

function iconLookOf({ capture, pixels }: Version, node: SemanticNode): Look | undefined {
  const [width, height] = [widthOf(node.bounds), heightOf(node.bounds)];
  const isSquarish = Math.max(width, height) <= MAX_ICON_ASPECT * Math.min(width, height);
  if (!pixels || !isSquarish || node.role === 'list' || node.raw.some((raw) => nodeAt(capture, raw).text)) return;
  const { x, y } = scaleBetween(pixels.display, pixels);
  const [left, top, right, bottom] = node.bounds;
  const box: Bounds = [Math.round(left * x), Math.round(top * y), Math.round(right * x), Math.round(bottom * y)];
  return lookOf(pixels, box);
}

export function controlsOf(version: Version): Control[] {
  const { capture } = version;
  return semanticOf(capture).nodes.map((node, at) => {
    const parts = node.raw.map((raw) => nodeAt(capture, raw));
    const raw = parts[0]!;
    const ids = [
      ...new Set(parts.filter((part) => isWithin(part, raw)).map(({ resourceId }) => withoutPackage(resourceId))),
    ].filter(Boolean);
    return {
      node,
      raw,
      at,
      family: familyOf(node),
      className: shortClass(raw.className),
      id: withoutPackage(raw.resourceId),
      ids,
      idTerms: idTermsOf(raw.resourceId || (ids[0] ?? '')),
      name: spellingOf(nameOf(node)),
      pattern: spellingOf(maskFigures(nameOf(node))),
      terms: termsOf(nameOf(node)),
      title: termsOf(titleOf(node)),
      item: itemTermsOf(contextPartsOf(node)),
      look: iconLookOf(version, node),
    };
  });
}
