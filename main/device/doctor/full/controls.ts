import type { Capture, RawNode } from '../../../../shared/capture/capture';
import { shortClass, shortId } from '../../../../shared/capture/short-names';
import { isWithin, nodeAt, subtreeOf } from '../../../../shared/capture/tree';
import { areaOf, heightOf, widthOf } from '../../../../shared/geometry';
import type { SemanticNode } from '../../../../shared/semantic/screen';
import { semanticOf } from '../../../../shared/semantic/semantic';

// Controls of a Settings app are found by role, shape and the names in its code, which no language changes.

/** Vendors draw switches of their own, and not all of them are marked as checkable. */
const VALUE_CONTROL = /switch|toggle|check|radio|bool|sliding|seek|slider/i;
const SEARCH = /search/i;
const VOICE = /voice|mic|speech/i;
/** Choices such as light and dark stand side by side, and a row that opens a page spans its list. */
const ROW_SHARE = 0.75;

const rawOf = (capture: Capture, node: SemanticNode): RawNode => nodeAt(capture, node.raw[0] ?? -1);
const codeNames = ({ className, resourceId }: RawNode): string => `${shortClass(className)} ${shortId(resourceId)}`;

/** Buttons with no switch, and no other control, in them. */
function plainButtons(capture: Capture): SemanticNode[] {
  return semanticOf(capture).nodes.filter((node) => {
    if (node.role !== 'button' || !node.actions.includes('tap')) return false;
    const raw = rawOf(capture, node);
    return subtreeOf(capture, raw).every(
      (part) => !part.checkable && !VALUE_CONTROL.test(codeNames(part)) && (part === raw || !part.clickable),
    );
  });
}

/** The largest list that scrolls. */
export function findList(capture: Capture): SemanticNode | undefined {
  const lists = semanticOf(capture).nodes.filter(({ actions }) => actions.includes('scroll'));
  return lists.sort((a, b) => areaOf(b.bounds) - areaOf(a.bounds))[0];
}

/** The rows that look as if they only open a page. */
export function findPageRows(capture: Capture): SemanticNode[] {
  const list = findList(capture);
  return plainButtons(capture).filter((node) => {
    const raw = rawOf(capture, node);
    const width = widthOf(node.bounds);
    return (
      !node.unlabeled &&
      (!list || isWithin(raw, rawOf(capture, list))) &&
      width >= ROW_SHARE * (list ? widthOf(list.bounds) : capture.size.width) &&
      width > 2 * heightOf(node.bounds) &&
      !subtreeOf(capture, raw).some((part) => SEARCH.test(codeNames(part)))
    );
  });
}

/** The middle row. Accounts, suggestions and quick switches stand at the top, and the last row may be cut off. */
export function findRow(capture: Capture): SemanticNode | undefined {
  const rows = findPageRows(capture);
  return rows[Math.floor(rows.length / 2)];
}

export function findSearchButton(capture: Capture): SemanticNode | undefined {
  return semanticOf(capture).nodes.find((node) => {
    if (node.role !== 'button' || !node.actions.includes('tap')) return false;
    const raw = rawOf(capture, node);
    const names = codeNames(raw);
    return SEARCH.test(names) && !VOICE.test(names) && !subtreeOf(capture, raw).some(({ checkable }) => checkable);
  });
}

export function findField(capture: Capture): SemanticNode | undefined {
  return semanticOf(capture).nodes.find(({ actions, state }) => actions.includes('type') && !state.password);
}
