import { z } from 'zod';
import type { Capture, RawNode } from '../capture/capture';
import { isWithin } from '../capture/tree';
import { areaOf, type Bounds, boundsOf, intersect, widthOf } from '../geometry';
import { contentOf } from '../semantic/fields';
import { boxesSpelling, shownIn } from './boxes';
import { LONGEST_HIDDEN } from './hidden-limits';
import { SecretMatcher } from './matcher';
import { essenceOf, patternsForHidden } from './patterns';
import { isStructure, scrubData } from './scrub-data';

/** Something that the user chose to hide: a text, or a kind of view that has no words, such as a photo. */
export const hiddenItemSchema = z.union([
  z.strictObject({ text: z.string().trim().min(1).max(LONGEST_HIDDEN) }),
  z.strictObject({ view: z.strictObject({ className: z.string(), resourceId: z.string(), width: z.number() }) }),
]);
export type HiddenItem = z.infer<typeof hiddenItemSchema>;

/** Stands for a hidden text. Its number is the text's place among them, from 1. */
export const HIDDEN_MARK = /\{\{hidden_(\d+)\}\}/g;

const BULLETS = '•••';

/** An id from the app's resources. Any other, such as a test tag or a web page's, may be made of the user's data. */
const COMPILED_ID = /^[\w.]+:id\/\w+$/;
/** Further fields that hold a word from a fixed list, which a recording cannot be opened without. */
const CHOICE = /^(proof|live|zoom|by)$/;
/** The least of a text's start that is hidden in a field where it is being typed. */
const SHORTEST_START = 2;
/** How far a cover reaches past its node, as a share of the display's shorter side. */
const MARGIN_SHARE = 0.008;

/** What a click on a node hides: its words, or else each view of its kind. */
export function hiddenItemFor(node: RawNode): HiddenItem {
  const text = (node.text.trim() || node.description.trim()).slice(0, LONGEST_HIDDEN);
  const { className, resourceId, bounds } = node;
  return text ? { text } : { view: { className, resourceId, width: widthOf(bounds) } };
}

/** What the user chose to hide in one recording. It takes that out of data, and says where to cover a screen's picture. */
export class Hidden {
  private readonly matcher = new SecretMatcher(patternsForHidden);
  private readonly starts = new SecretMatcher();
  private readonly texts: string[];

  /** The marks that have been put in. */
  private readonly met = new Set<string>();

  constructor(
    private readonly items: HiddenItem[],
    private readonly marks: 'numbered' | 'bullets' = 'numbered',
  ) {
    this.texts = items.flatMap((item) => ('text' in item ? item.text : []));
    this.texts.forEach((text, at) => this.matcher.add(text, markOf(at)));
  }

  /** Learns the parts of a text that a field held while it was being typed. Call it for every screen before the rest. */
  noteCapture({ nodes }: Capture): void {
    for (const content of nodes.filter(({ editable }) => editable).map(contentOf)) {
      const typed = essenceOf(content);
      const at = this.texts.findIndex((text) => essenceOf(text).startsWith(typed));
      if (at >= 0 && typed.length >= SHORTEST_START) this.starts.add(content, markOf(at));
    }
  }

  readonly scrubText = (text: string): string => this.shown(this.starts.scrub(this.matcher.scrub(text)));

  /** The texts that were in nothing that has been scrubbed so far. */
  unmetTexts(): string[] {
    // One that lies within another hidden text is covered with it.
    const met = this.texts.filter((_, at) => this.met.has(markOf(at))).map(essenceOf);
    return this.texts.filter((text) => !met.some((other) => other.includes(essenceOf(text))));
  }

  scrub<Value>(value: Value): Value {
    return scrubData(value, this.scrubText, isFixed);
  }

  /** The tree as it may be shared, and the boxes to cover in its picture, in display pixels. */
  inCapture(capture: Capture): { tree: Capture; covers: Bounds[] } {
    const spelled = new Map(
      this.texts.flatMap((text, at) =>
        boxesSpelling(text, capture).flatMap(({ nodes }) => nodes.map((node) => [node, markOf(at)] as const)),
      ),
    );
    const nodes = capture.nodes.map((node) => {
      const mark = spelled.get(node);
      return this.scrub(mark ? scrubData(node, (text) => (text === shownIn(node) ? mark : text)) : node);
    });
    const wordsOf = ({ text, description, hint }: RawNode): string => [text, description, hint].join('\n');
    const holders = capture.nodes.filter((node) => wordsOf(node) !== wordsOf(nodes[node.index]!));
    // A row's description often repeats the words of its children, which are the ones that draw them.
    const drawing = holders.filter(
      (node) => node.text !== nodes[node.index]!.text || !holders.some((it) => it !== node && isWithin(it, node)),
    );
    const boxes = [...drawing, ...capture.nodes.filter((node) => this.isHiddenView(node))].map(({ bounds }) => bounds);
    const toasts = this.scrub(capture.toasts);
    const { width, height } = capture.size;
    const lowerHalf: Bounds = [0, height / 2, width, height];
    // A toast has no bounds. A keyboard offers the words being typed as suggestions, and is in no plain dump.
    if (toasts !== capture.toasts) boxes.push(lowerHalf);
    if (holders.some(({ focused, editable }) => focused && editable) && capture.facts.keyboardShown !== false)
      boxes.push(suggestionsOf(capture) ?? lowerHalf);
    const tree = { ...capture, nodes, toasts, facts: this.scrub(capture.facts) };
    return { tree, covers: boxes.filter((box) => areaOf(box) > 0).map((box) => withMargin(box, capture)) };
  }

  private shown(text: string): string {
    return text.replace(HIDDEN_MARK, (mark) => {
      this.met.add(mark);
      return this.marks === 'bullets' ? BULLETS : mark;
    });
  }

  private isHiddenView({ className, resourceId, bounds }: RawNode): boolean {
    return this.items.some(
      (item) =>
        'view' in item &&
        item.view.className === className &&
        item.view.resourceId === resourceId &&
        (resourceId !== '' || item.view.width === widthOf(bounds)),
    );
  }
}

function isFixed(key: string, text: string): boolean {
  if (/^resource[-_]?id$/i.test(key)) return COMPILED_ID.test(text);
  return isStructure(key, text) || (CHOICE.test(key) && /^[a-z_-]+$/.test(text));
}

const markOf = (at: number): string => `{{hidden_${at + 1}}}`;

/** The top quarter of the keyboard. */
function suggestionsOf({ facts: { keyboardBounds } }: Capture): Bounds | undefined {
  if (!keyboardBounds) return undefined;
  const [left, top, right, bottom] = keyboardBounds;
  return [left, top, right, top + (bottom - top) / 4];
}

function withMargin(box: Bounds, { size }: Capture): Bounds {
  const margin = Math.ceil(Math.min(size.width, size.height) * MARGIN_SHARE);
  const wider: Bounds = [box[0] - margin, box[1] - margin, box[2] + margin, box[3] + margin];
  return intersect(wider, boundsOf(size));
}
