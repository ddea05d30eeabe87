import { z } from 'zod';
import type { Capture, RawNode } from '../capture/capture';
import { areaOf, type Bounds, boundsOf, intersect } from '../geometry';
import { publicNodesOf } from '../redaction/without-passwords';
import { isPassword } from '../semantic/fields';
import { cleanText } from '../semantic/words';
import type { Random } from './random';
import { fileVersion, oneOrMore, words } from './task-file';
import { parseYamlFile } from './yaml-file';

/** Something to pick on a capture. It is given in the screen's own terms, so that it favours no representation. */
export interface PickTarget {
  /** The file's name within the folder. */
  capture: string;
  /** Completes "Tap ...". */
  name: string;
  bounds: Bounds;
  /** Words without which the pick could only be a guess. */
  needs: string[];
  tags: string[];
}

const bounds = z.union([z.string(), z.array(z.string())]).transform((written, context): Bounds => {
  const [left = 0, top = 0, right = 0, bottom = 0, ...more] =
    String(written)
      .match(/-?[\d.]+/g)
      ?.map(Number) ?? [];
  if (more.length === 0 && right > left && bottom > top) return [left, top, right, bottom];
  context.addIssue({ code: 'custom', message: 'must be [left, top, right, bottom], in pixels' });
  return z.NEVER;
});

const targetSchema = z.strictObject({
  capture: words,
  name: words,
  bounds,
  needs: oneOrMore(words).default([]),
  tags: oneOrMore(words).default([]),
});

const fileSchema = z.strictObject(
  { version: fileVersion, targets: z.array(targetSchema).min(1, 'lists no target') },
  {
    error: ({ code }) => (code === 'invalid_type' ? 'The file must hold "targets:", with a list under it.' : undefined),
  },
);

export function parseTargetFile(name: string, text: string): PickTarget[] {
  return parseYamlFile(name, text, fileSchema).targets;
}

const MAX_NAME_CHARS = 60;

/**
 * Targets for a capture that was given none: innermost clickable nodes whose words occur nowhere else on it. They come
 * from the raw tree alone, so whatever the semantic text leaves out counts against it.
 */
export function drawTargets(file: string, capture: Capture, amount: number, random: Random): PickTarget[] {
  const [nodes, { size }] = [publicNodesOf(capture), capture];
  const wordsOf = (node: RawNode): string => (isPassword(node) ? '' : cleanText(node.text || node.description));
  const shownPart = (node: RawNode): Bounds => intersect(node.bounds, boundsOf(size));
  const candidates = nodes
    .filter((node) => node.clickable && node.enabled && node.visible && areaOf(shownPart(node)) > 0)
    .flatMap((node): PickTarget[] => {
      const subtree = nodes.slice(node.index, node.last + 1);
      const label = subtree.map(wordsOf).find(Boolean);
      if (!label || label.length > MAX_NAME_CHARS || subtree.slice(1).some((inner) => inner.clickable)) return [];
      if (nodes.some((other) => (other.index < node.index || other.index > node.last) && wordsOf(other) === label))
        return [];
      return [{ capture: file, name: `"${label}"`, bounds: shownPart(node), needs: [label], tags: [] }];
    });
  return random.shuffle(candidates).slice(0, amount);
}
