import type { Capture } from '../capture/capture';
import { perCapture } from '../capture/per-capture';
import { outcomesOf } from './raw-node-outcomes';
import { buildLayout, layoutOf, type Layout } from './layout';
import { nodesOf } from './nodes';
import { summariseOffScreen } from './off-screen';
import { addContext } from './outline/context';
import { flatten } from './outline/entry';
import { buildOutline } from './outline/outline';
import { printHeading, printOutline } from './print';
import type { SemanticNode, SemanticScreen, Span } from './screen';
import { situationOf } from './situation';
import { cleanText, quote, shorten } from './words';

const note = (text: string): Span[] => [{ text }];

function screenOf(layout: Layout): SemanticScreen {
  const outline = buildOutline(layout);
  addContext(outline, layout.dialog);
  const entries = flatten(outline);
  const situation = situationOf(layout, entries);
  const nodes = nodesOf(entries, layout.capture.size, situation.canvas);
  const toasts = layout.capture.toasts.map(cleanText).filter(Boolean);
  const offScreen = summariseOffScreen(layout);
  const lines = [
    ...printHeading(situation, entries.length === 0).map(note),
    ...toasts.map((toast) => note(`toast ${quote(shorten(toast))}`)),
    ...printOutline(outline, nodes),
    ...(offScreen ? [note(offScreen)] : []),
  ];
  return {
    app: situation.app,
    text: lines.map((line) => line.map((span) => span.text).join('')).join('\n'),
    lines,
    nodes: [...nodes.values()],
    fates: outcomesOf(layout, entries),
    dialog: situation.dialog,
    webContentMissing: situation.webContentMissing,
    canvas: situation.canvas !== undefined,
    toasts,
  };
}

/** Does all the work anew at each call, for benchmarks. */
export function buildSemantic(capture: Capture): SemanticScreen {
  return screenOf(buildLayout(capture));
}

/** The semantic screen of a capture. It is cached, so fill in the capture's facts and size first. */
export const semanticOf = perCapture((capture) => screenOf(layoutOf(capture)));

/** The semantic node that a raw node was kept as, or merged into. */
export function semanticNodeOf(capture: Capture, raw: number | undefined): SemanticNode | undefined {
  const { nodes, fates } = semanticOf(capture);
  const outcome = fates[raw ?? -1];
  return outcome && outcome.kind !== 'dropped' ? nodes.find(({ id }) => id === outcome.id) : undefined;
}

/** The package in front: as the system tells it, or else as the tree does. */
export function appOf(capture: Capture): string {
  return capture.facts.packageName ?? semanticOf(capture).app;
}
