import type { Capture, RawNode } from '../capture/capture';
import { isWebView, isWithin, subtreeOf } from '../capture/tree';
import { areaOf, type Size, thicknessOf } from '../geometry';
import type { SemanticNode } from '../semantic/screen';
import { semanticOf } from '../semantic/semantic';
import { takesTouches } from '../semantic/view';
import { excerpt } from '../semantic/words';

export interface Control {
  semantic: SemanticNode;
  raw: RawNode;
}

const SHOWN_CHARACTERS = 50;
/** One CSS pixel, at the highest density. */
const HIDDEN_PX = 5;

/** Older WebViews call every paragraph clickable, so there a plain View's flag says nothing. */
function callsAllClickable(capture: Capture, page: RawNode): boolean {
  const worded = subtreeOf(capture, page).filter((node) => /\p{L}/u.test(node.text + node.description));
  return worded.length >= 10 && worded.filter((node) => node.clickable).length >= 0.9 * worded.length;
}

/** Whether a node has the size of a touch target. A map or a backdrop is too large, and a hidden skip link too small. */
function isTargetSized({ bounds }: RawNode, { width, height }: Size): boolean {
  return thicknessOf(bounds) > HIDDEN_PX && areaOf(bounds) <= (width * height) / 2;
}

/** What the user can reach and operate, in document order. Nothing covered or out of sight is among them. */
export function controlsOf(capture: Capture): Control[] {
  const oldPages = capture.nodes.filter((node) => isWebView(node) && callsAllClickable(capture, node));
  const controls = semanticOf(capture).nodes.flatMap((semantic) => {
    const raw = capture.nodes[semantic.raw[0] ?? -1];
    if (!raw || semantic.role === 'list' || !isTargetSized(raw, capture.size)) return [];
    if (raw.className === 'android.view.View' && oldPages.some((page) => isWithin(raw, page))) return [];
    const isOperable = semantic.actions.includes('tap') || (semantic.state.disabled && takesTouches(raw));
    return isOperable ? [{ semantic, raw }] : [];
  });
  return controls.sort((a, b) => a.raw.index - b.raw.index);
}

export function quoted(text: string): string {
  return excerpt(text, SHOWN_CHARACTERS);
}

/** Such as `button "Add"`, or `button (top right)` when the screen gives it no name. */
export function describe({ semantic: { role, label, unlabeled } }: Control): string {
  return unlabeled ? `${role} (${label})` : `${role} ${quoted(label)}`;
}
