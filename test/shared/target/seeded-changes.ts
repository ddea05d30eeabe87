import type { Capture, RawNode } from '../../../shared/capture/capture';
import { TreeBuilder } from '../../../shared/capture/tree-builder';
import { explainAcross } from '../../../shared/explain/across-versions';
import { matchesOf } from '../../../shared/explain/matches';
import { type Bounds, heightOf, unionOf } from '../../../shared/geometry';
import { semanticNodeOf, semanticOf } from '../../../shared/semantic/semantic';

/** A raw node that can be edited. `origin` is its index before any change, and a new node has none. */
interface Twig {
  node: RawNode;
  origin?: number;
  parent?: Twig;
  children: Twig[];
}

type Random = () => number;
/** Changes the control, or returns false if this control cannot be changed so. */
type Change = (twig: Twig, random: Random, root: Twig) => boolean | void;

function seeded(seed: number): Random {
  let state = seed * 7919 + 1;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

const pick = <T>(list: T[], random: Random) => list[Math.floor(random() * list.length)]!;
const all = (twig: Twig): Twig[] => [twig, ...twig.children.flatMap(all)];
const NEW_WORDS = ['Harbour', 'Lantern', 'Meadow', 'Quartz', 'Saffron', 'Tundra', 'Velvet', 'Walnut'];

function set(twig: Twig, fields: Partial<RawNode>) {
  const node = { ...twig.node, ...fields };
  const [left, top, right, bottom] = node.bounds;
  const written = { text: node.text, 'content-desc': node.description, 'resource-id': node.resourceId };
  const bounds = `[${left},${top}][${right},${bottom}]`;
  twig.node = { ...node, attributes: { ...node.attributes, ...written, class: node.className, bounds } };
}

function shift(twig: Twig, dx: number, dy: number) {
  for (const part of all(twig)) {
    const [left, top, right, bottom] = part.node.bounds;
    set(part, { bounds: [left + dx, top + dy, right + dx, bottom + dy] });
  }
}

const moveTo = (twig: Twig, [left, top]: Bounds) => shift(twig, left - twig.node.bounds[0], top - twig.node.bounds[1]);

function copy({ node, children }: Twig, parent?: Twig): Twig {
  const twig: Twig = { node, parent, children: [] };
  twig.children = children.map((child) => copy(child, twig));
  return twig;
}

function rewrite(twig: Twig, edit: (words: string) => string) {
  const first = all(twig).find(({ node }) => node.text || node.description)?.node;
  const words = first?.text || first?.description;
  if (!words || twig.node.editable) return false;
  const edited = edit(words);
  for (const part of all(twig)) {
    const { text, description } = part.node;
    set(part, { text: text.replace(words, () => edited), description: description.replace(words, () => edited) });
  }
}

const reword: Change = (twig, random) =>
  rewrite(twig, (words) => {
    const parts = words.split(' ');
    return parts.length > 1 && random() < 0.5 ? parts.slice(0, -1).join(' ') : `${words} ${pick(NEW_WORDS, random)}`;
  });

const newId: Change = (twig, random) => {
  if (!twig.node.resourceId) return false;
  set(twig, { resourceId: `${twig.node.packageName}:id/${pick(NEW_WORDS, random).toLowerCase()}` });
};

const wrap: Change = (twig) => {
  const { parent } = twig;
  const wrapper: Twig = { node: twig.node, parent, children: [twig] };
  const flags = { clickable: false, longClickable: false, checkable: false, editable: false, scrollable: false };
  set(wrapper, { ...flags, focusable: false, focused: false, selected: false, password: false, checked: false });
  set(wrapper, { className: 'android.widget.FrameLayout', text: '', description: '', hint: '', resourceId: '' });
  parent!.children.splice(parent!.children.indexOf(twig), 1, wrapper);
  twig.parent = wrapper;
};

/** Trades places with a sibling of its size, or has the item that it is in do so. */
const reorder: Change = (twig, random, root) => {
  if (!twig.parent?.parent) return false;
  const sizeOf = ({ node: { bounds } }: Twig) => [bounds[2] - bounds[0], heightOf(bounds)].join();
  const siblings = twig.parent.children;
  const others = siblings.filter(
    (it) => it.node.bounds.join() !== twig.node.bounds.join() && sizeOf(it) === sizeOf(twig),
  );
  if (others.length === 0) return reorder(twig.parent, random, root);
  const other = pick(others, random);
  // Nothing in a tree tells apart two that trade places and are alike in every word and id.
  const namesOf = (it: Twig) =>
    all(it)
      .map(({ node }) => node.text + node.description + node.resourceId)
      .join('');
  if (namesOf(other) === namesOf(twig)) return false;
  const [mine, theirs, at, otherAt] = [
    twig.node.bounds,
    other.node.bounds,
    siblings.indexOf(twig),
    siblings.indexOf(other),
  ];
  moveTo(twig, theirs);
  moveTo(other, mine);
  [siblings[at], siblings[otherAt]] = [other, twig];
};

/** Its later siblings slide up into its place. */
const remove: Change = (twig) => {
  const siblings = twig.parent!.children;
  const at = siblings.indexOf(twig);
  const places = siblings.slice(at).map(({ node }) => node.bounds);
  siblings.splice(at, 1);
  siblings.slice(at).forEach((sibling, step) => moveTo(sibling, places[step]!));
};

/** It takes in the next control of its row or column, with that one's words and room. */
const merge: Change = (twig) => {
  const siblings = twig.parent!.children;
  const other = siblings[siblings.indexOf(twig) + 1];
  const first = other?.node.clickable && all(other).find(({ node }) => node.text || node.description)?.node;
  if (!first || rewrite(twig, (words) => `${words} & ${first.text || first.description}`) === false) return false;
  set(twig, { bounds: unionOf([twig.node.bounds, other.node.bounds]) });
  siblings.splice(siblings.indexOf(other), 1);
};

/** Another control of its kind comes before it, in its place, and it moves down with all that follow. */
const insert: Change = (twig, random) => {
  const other = copy(twig, twig.parent);
  if (!all(other).some(({ node }) => node.text || node.description)) return false;
  for (const part of all(other)) {
    const { text, description, hint } = part.node;
    const words = pick(NEW_WORDS, random);
    set(part, { text: text && words, description: description && words, hint: hint && words });
  }
  const siblings = twig.parent!.children;
  const at = siblings.indexOf(twig);
  for (const later of siblings.slice(at)) shift(later, 0, heightOf(other.node.bounds));
  siblings.splice(at, 0, other);
};

export const CHANGES = {
  reword,
  rename: (twig, random) => rewrite(twig, () => pick(NEW_WORDS, random)),
  'new id': newId,
  'all ids obfuscated': (_twig, _random, root) => {
    const ids = [...new Set(all(root).map(({ node }) => node.resourceId))];
    for (const part of all(root).filter(({ node }) => /^(?!android:).*:id\//.test(node.resourceId)))
      set(part, { resourceId: `app:id/a${ids.indexOf(part.node.resourceId).toString(36)}` });
  },
  move: (twig) => shift(twig.parent!.parent ? twig.parent! : twig, 0, -Math.min(60, twig.parent!.node.bounds[1])),
  reorder,
  wrap,
  merge,
  'another put first': insert,
  twin: (twig) => {
    const twin = copy(twig, twig.parent);
    shift(twin, 0, heightOf(twig.node.bounds));
    twig.parent!.children.push(twin);
  },
  'several at once': (twig, random, root) => {
    if (pick([reword, newId], random)(twig, random, root) === false) return false;
    for (const other of all(root).filter(({ node }) => node.clickable && random() < 0.2))
      pick([reword, newId], random)(other, random, root);
    reorder(twig, random, root);
    wrap(twig, random, root);
  },
  remove,
  'remove, and add another': (twig, random, root) => {
    const other = copy(twig, twig.parent);
    for (const part of all(other)) {
      const { text, description, hint } = part.node;
      const words = pick(NEW_WORDS, random);
      set(part, { text: text && words, description: description && words, hint: hint && words });
    }
    // With no words or no id of its own, another control in the same place could only be called renamed.
    if (!twig.node.resourceId || !all(other).some(({ node }) => node.text || node.description)) return false;
    for (const part of all(other)) newId(part, random, root);
    twig.parent!.children.push(other);
    remove(twig, random, root);
  },
} satisfies Record<string, Change>;

export type ChangeName = keyof typeof CHANGES;

/** The capture after a change to one control, and where each raw node of the original is in it. */
function changed(capture: Capture, raw: number, name: ChangeName, random: Random) {
  const root: Twig = { node: capture.nodes[0]!, children: [] };
  const twigs = capture.nodes.map((node): Twig => ({ node, origin: node.index, children: [] }));
  for (const twig of twigs) (twig.parent = twigs[twig.node.parent] ?? root).children.push(twig);
  if ((CHANGES[name] as Change)(twigs[raw]!, random, root) === false) return undefined;
  const builder = new TreeBuilder();
  const places = new Map<number | undefined, number>();
  const add = (twig: Twig, parent?: RawNode) => {
    const node = builder.add({ ...twig.node }, parent);
    places.set(twig.origin, node.index);
    for (const child of twig.children) add(child, node);
  };
  for (const twig of root.children) add(twig);
  return { capture: builder.finish(capture.format, capture), places };
}

export type Outcome = 'right' | 'listed' | 'missed' | 'wrong';

/** Changes some controls of a screen, one at a time, and judges the explanation of a locator by position. For a removed one, `right` is no answer. */
export function tryChanges(capture: Capture, name: ChangeName, seed: number, count: number) {
  const random = seeded(seed);
  const controls = semanticOf(capture).nodes.filter(
    ({ role, actions, raw }) => role !== 'list' && actions.length > 0 && capture.nodes[raw[0]!]!.parent >= 0,
  );
  const chosen = controls.map((node) => ({ node, order: random() })).sort((a, b) => a.order - b.order);
  return chosen.slice(0, count).flatMap(({ node }) => {
    const raw = node.raw[0]!;
    const after = changed(capture, raw, name, random);
    if (!after) return [];
    const place = after.places.get(raw);
    const right = place === undefined ? [] : [place, ...(semanticNodeOf(after.capture, place)?.raw ?? [])];
    // A ListView's taps go to its direct child, which is then the new wrapper.
    if (after.places.get(undefined) === after.capture.nodes[place ?? -1]?.parent) right.push(place! - 1);
    const { className } = capture.nodes[raw]!;
    const rank = capture.nodes.slice(0, raw + 1).filter((it) => it.className === className).length;
    const query = `(//*[@class="${className}"])[${rank}]`;
    if (matchesOf(capture, query)[0] !== raw) return [];
    const answer = explainAcross({ capture }, after, query);
    let outcome: Outcome = answer.candidates.slice(0, 3).some((it) => right.includes(it)) ? 'listed' : 'missed';
    if (answer.raw !== null) outcome = right.includes(answer.raw) ? 'right' : 'wrong';
    else if (place === undefined) outcome = 'right';
    const [hit] = matchesOf(after.capture, query);
    const hitsAnother = hit !== undefined && !right.includes(hit);
    return [{ node, outcome, answer, hitsAnother, right, before: capture, after: after.capture }];
  });
}
