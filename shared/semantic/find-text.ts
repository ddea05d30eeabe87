import type { Capture } from '../capture/capture';
import { areaOf } from '../geometry';
import { layoutOf } from './layout';
import { offScreenNodes } from './off-screen';
import type { SemanticNode, SemanticScreen } from './screen';
import { fold } from './words';

/** People and models type plain hyphens and quotes where a screen has typographic ones, as in "Wi‑Fi" and "Don’t". */
export function searchable(text: string): string {
  return fold(text)
    .replace(/[\u2010-\u2015\u2212]/g, '-')
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"');
}

function matcher(query: string, exact: boolean): (text: string) => boolean {
  const wanted = searchable(query);
  return (text) => wanted !== '' && (exact ? searchable(text) === wanted : searchable(text).includes(wanted));
}

/** A node's texts from the screen, without a label that Tapscope made up. */
function textsOf({ label, unlabeled, texts = [], value = '' }: SemanticNode): string[] {
  return [unlabeled ? '' : label, ...texts, value];
}

/** Ignores case. Nodes that take taps come first, then disabled controls, then the smallest. Nothing covered is ever among them. */
export function findByText(screen: SemanticScreen, query: string, { exact = false } = {}): SemanticNode[] {
  const matches = matcher(query, exact);
  const taps = (node: SemanticNode): number => (node.actions.includes('tap') ? 2 : node.state.disabled ? 1 : 0);
  return screen.nodes
    .filter((node) => textsOf(node).some(matches))
    .sort((a, b) => taps(b) - taps(a) || areaOf(a.bounds) - areaOf(b.bounds));
}

/** Whether a label, value or toast on the screen holds a text. */
export function showsText(screen: SemanticScreen, text: string): boolean {
  const matches = matcher(text, false);
  return screen.nodes.some((node) => textsOf(node).some(matches)) || (screen.toasts ?? []).some(matches);
}

/** The raw nodes that hold a text and are out of sight, such as the rest of a web page. */
export function searchOffScreen(capture: Capture, query: string): number[] {
  const matches = matcher(query, false);
  return offScreenNodes(layoutOf(capture))
    .filter((raw) => matches(raw.text) || matches(raw.description))
    .map((raw) => raw.index);
}
