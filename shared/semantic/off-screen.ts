import type { RawNode } from '../capture/capture';
import type { Layout } from './layout';
import { isField } from './own-words';
import { isOutOfSight } from './rules/unseen';
import { cleanText, quote, shorten } from './words';

const SAMPLES = 3;
/** Shorter strings are mostly units and counts, and longer ones cost more than a hint is worth. */
const SAMPLE_LENGTH = { min: 6, max: 30 };
const MAX_COVERED_LISTS = 32;

const rawTextOf = (raw: RawNode): string => raw.text || raw.description;

/** The nodes that have words and are out of sight. What fields hold is left out, since some hold passwords. */
export function offScreenNodes({ capture, unseen }: Layout): RawNode[] {
  let fieldEnd = -1;
  return capture.nodes.filter((raw) => {
    if (isField(raw)) fieldEnd = Math.max(fieldEnd, raw.last);
    return raw.index > fieldEnd && (raw.text !== '' || raw.description !== '') && isOutOfSight(unseen[raw.index]);
  });
}

/** Leaves out the nodes of lists that lie under a dialog. */
function withinReach(nodes: RawNode[], { all }: Layout): RawNode[] {
  const covered = all.filter((view) => view.role === 'list' && view.cover).slice(0, MAX_COVERED_LISTS);
  return nodes.filter(({ index }) => !covered.some(({ raw }) => raw.index < index && index <= raw.last));
}

/** The "off screen" line: how many texts are out of sight, with samples from just after the last visible one. */
export function summariseOffScreen(layout: Layout): string | undefined {
  const nodes = withinReach(offScreenNodes(layout), layout);
  const count = new Set(nodes.map(rawTextOf)).size;
  const lastSeen = layout.all.findLast((view) => view.web && view.phrases.length > 0)?.raw.index ?? -1;
  const onward = nodes.filter((raw) => raw.index > lastSeen);
  const samples = new Set<string>();
  for (const raw of onward.length > 0 ? onward : nodes) {
    const text = cleanText(rawTextOf(raw));
    const isTelling = text.length >= SAMPLE_LENGTH.min && text.length <= SAMPLE_LENGTH.max;
    if (isTelling || (text !== '' && count <= SAMPLES)) samples.add(shorten(text, SAMPLE_LENGTH.max));
    if (samples.size === SAMPLES) break;
  }
  const examples = [...samples].map(quote).join(' ');
  if (count <= SAMPLES) return examples === '' ? undefined : `off screen: ${examples}`;
  return `off screen: ${count} texts${examples && `, like ${examples}`}`;
}
