import type { Capture, RawNode } from '../capture/capture';
import { perCapture } from '../capture/per-capture';
import { isOffScreen } from '../capture/tree';
import { messageOf } from '../errors';
import { tryLocator } from '../locator/evaluate';
import { publicNodesOf } from '../redaction/without-passwords';
import { searchable } from '../semantic/find-text';
import { semanticOf } from '../semantic/semantic';
import { explainTried } from './explain';
import type { Explanation } from './explanation';

export const SEARCH_FILTERS = {
  all: 'All nodes',
  tappable: 'Tappable',
  onScreen: 'On screen',
  dropped: 'Not in the text',
} as const;
export type SearchFilter = keyof typeof SEARCH_FILTERS;

export interface Matches {
  /** Raw nodes: those on screen first, each part in document order. */
  nodes: number[];
  offScreen: number;
  /** Why the query finds nothing, or nothing that a test could use. */
  explanation?: Explanation;
  /** Why a locator could not be evaluated. */
  error?: string;
}

const haystacksOf = perCapture((capture) =>
  publicNodesOf(capture).map((node) =>
    [node.text, node.description, node.hint, node.resourceId, node.className].map(searchable).join('\n'),
  ),
);

/** Text in the search box is also a way to browse, so of that only what stands in the way is told. */
function worthSaying(explanation: Explanation, found: number, isLocator: boolean): Explanation | undefined {
  const { cause, warning } = explanation;
  if (found === 0 || cause === 'covered' || cause === 'off-screen' || cause === 'disabled') return explanation;
  const isFound = cause !== 'absent' && cause !== 'near-miss';
  return isFound && (warning !== undefined || (isLocator && cause !== 'ok')) ? explanation : undefined;
}

/** Plain text is looked for in text, description, hint, resource id and class, or as a semantic id. A locator is evaluated. */
export function search(capture: Capture, typed: string, filter: SearchFilter): Matches | undefined {
  const query = typed.trim();
  if (!query && filter === 'all') return undefined;
  const { fates, nodes: semanticNodes } = semanticOf(capture);
  let found: RawNode[];
  let explanation: Explanation | undefined;
  try {
    const tried = tryLocator(capture, typed);
    const named = semanticNodes.find(({ id }) => id === query)?.raw[0];
    const [needle, texts] = [searchable(query), haystacksOf(capture)];
    found =
      tried?.matches.map((index) => capture.nodes[index]!) ??
      capture.nodes.filter(({ index }) => index === named || texts[index]?.includes(needle));
    if (query) explanation = worthSaying(explainTried(capture, typed, tried), found.length, tried !== undefined);
  } catch (error) {
    return { nodes: [], offScreen: 0, error: messageOf(error) };
  }

  const tappable = new Set(
    semanticNodes
      .filter(({ actions }) => actions.includes('tap'))
      .flatMap(({ raw }) => (query ? raw : raw.slice(0, 1))),
  );
  const passes: Record<SearchFilter, (node: RawNode) => boolean> = {
    all: () => true,
    tappable: ({ index }) => tappable.has(index),
    onScreen: (node) => !isOffScreen(node, capture),
    dropped: ({ index }) => fates[index]?.kind === 'dropped',
  };
  const [on, off]: [number[], number[]] = [[], []];
  for (const node of found.filter(passes[filter])) (isOffScreen(node, capture) ? off : on).push(node.index);
  return { nodes: [...on, ...off], offScreen: off.length, explanation };
}
