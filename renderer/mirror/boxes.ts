import { readingOrderOf } from '../../shared/audit/reading-order';
import { nodeAt } from '../../shared/capture/tree';
import type { Capture } from '../../shared/capture/capture';
import type { ScreenDiff } from '../../shared/diff/changes';
import { areaOf, type Bounds } from '../../shared/geometry';
import { publicNodesOf } from '../../shared/redaction/without-passwords';
import type { SemanticNode } from '../../shared/semantic/screen';
import { semanticOf } from '../../shared/semantic/semantic';
import type { Layer } from './mirror-store';
import type { Risks } from './use-risks';

/** These colours ignore the theme, since they lie over the phone's picture, which has a theme of its own. */
export const INK = {
  control: '#2f6bff',
  field: '#00897b',
  plain: '#8a93a6',
  selected: '#e5197f',
  hovered: '#2f6bff',
  match: '#f5b400',
  target: '#f26a00',
  added: '#13914a',
  changed: '#c77700',
  removed: '#d92d20',
  risky: '#d92d20',
  unknown: '#c77700',
  stop: '#7a3ed6',
} as const;

export interface Box {
  bounds: Bounds;
  ink: string;
  tag?: string;
  /** Its place in an order. Unlike a tag, it is drawn however small the box is. */
  number?: number;
  /** The text to write inside the box when there is no screenshot. */
  caption?: string;
  isDashed?: boolean;
  /** In place of the layer's own. */
  lineWidth?: number;
  /** From 0 to 1. */
  fill?: number;
}

export interface LayerInputs {
  diff?: ScreenDiff;
  findings?: { raw: number; rule: string }[];
  risks?: Risks;
}

function semanticBox({ id, role, bounds, actions }: SemanticNode): Box {
  if (role === 'list' || actions.length === 0) return { bounds, ink: INK.plain, isDashed: true };
  return { bounds, ink: role === 'button' || role === 'link' || role === 'tab' ? INK.control : INK.field, tag: id };
}

export function boxesOf(layer: Layer, capture: Capture, { diff, findings = [], risks }: LayerInputs): Box[] {
  switch (layer) {
    case 'semantic':
      return semanticOf(capture).nodes.map(semanticBox);
    case 'tappable':
      return semanticOf(capture)
        .nodes.filter(({ actions }) => actions.includes('tap'))
        .map((node) => ({ ...semanticBox(node), fill: 0.14 }));
    case 'held':
      return semanticOf(capture)
        .nodes.filter(({ id }) => risks?.has(id))
        .map(({ id, bounds }) => {
          const kind = risks?.get(id)?.kind;
          if (!kind) return { bounds, ink: INK.plain, isDashed: true };
          return { bounds, ink: INK[kind], tag: kind, fill: 0.25, lineWidth: 2 };
        });
    case 'raw':
      return capture.nodes
        .filter(({ bounds }) => areaOf(bounds) > 0)
        .map(({ bounds, clickable }) => ({ bounds, ink: clickable ? INK.control : INK.plain }));
    case 'changes':
      return [
        ...(diff?.removed ?? []).map(({ bounds }) => ({ bounds, ink: INK.removed, isDashed: true })),
        ...(diff?.added ?? []).map(({ bounds }) => ({ bounds, ink: INK.added, tag: 'added', fill: 0.12 })),
        ...(diff?.changed ?? []).map(({ after, what }) => ({
          bounds: after.bounds,
          ink: INK.changed,
          tag: what.join(', '),
          fill: 0.12,
        })),
      ];
    case 'audit':
      return findings.flatMap(({ raw, rule }) => {
        const node = capture.nodes[raw];
        return node ? [{ bounds: node.bounds, ink: INK.removed, tag: rule, fill: 0.14 }] : [];
      });
    case 'order':
      return readingOrderOf(capture).map(({ number, raw, isCovered }) => {
        const { bounds } = nodeAt(capture, raw);
        return isCovered ? { bounds, ink: INK.plain, isDashed: true } : { bounds, ink: INK.stop, number };
      });
    case 'none':
      return [];
  }
}

/** The boxes that are drawn in place of a missing screenshot. */
export function wireframeOf(capture: Capture): Box[] {
  const { fates } = semanticOf(capture);
  return publicNodesOf(capture)
    .filter((node) => (node.text || node.description) && node.last === node.index && areaOf(node.bounds) > 0)
    .filter((node) => fates[node.index]?.kind !== 'dropped')
    .map(({ bounds, text, description }) => ({ bounds, ink: 'transparent', caption: text || description }));
}
