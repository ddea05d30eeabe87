import { shortId } from '../capture/short-names';
import type { Size } from '../geometry';
import type { Entry } from './outline/entry';
import { fallbackName } from './outline/names';
import { actionsOf, valueOf } from './outline/state';
import type { SemanticNode } from './screen';
import type { View } from './view';

function nodeOf(entry: Entry, size: Size, canvas: View | undefined): SemanticNode {
  const { id, role, label, view, state, aim, context, surroundings } = entry;

  const value = valueOf(view);
  const node: SemanticNode = {
    id,
    role,
    label: label || (view === canvas ? 'canvas' : fallbackName(entry, size)),
    state,
    actions: actionsOf(entry),
    bounds: view.raw.bounds,
    tap: aim.tap,
    raw: [view.raw.index, ...entry.merged.map((part) => part.view.raw.index).sort((a, b) => a - b)],
    texts: [...new Set(entry.phrases.map((phrase) => phrase.whole))],
  };
  if (label === '') node.unlabeled = true;
  if (value !== undefined) node.value = value;
  if (context) node.context = context;
  if (surroundings) node.surroundings = surroundings;
  if (view.raw.resourceId !== '') node.resourceId = shortId(view.raw.resourceId);
  if (aim.exposed) node.exposed = aim.exposed;
  return node;
}

export function nodesOf(entries: Entry[], size: Size, canvas: View | undefined): Map<Entry, SemanticNode> {
  const ids = new Map(entries.map((entry) => [entry.view, entry.id]));
  return new Map(
    entries.map((entry) => {
      const node = nodeOf(entry, size, canvas);
      const overlaps = entry.aim.rivals.flatMap((rival) => ids.get(rival) ?? []);
      if (overlaps.length > 0) node.overlaps = overlaps;
      return [entry, node];
    }),
  );
}
