import type { Capture, RawNode } from '../../capture/capture';
import { rawXmlOf } from '../../capture/raw-xml';
import { centreOf } from '../../geometry';
import type { REPRESENTATIONS } from '../../model/choices';
import { controlAt } from '../../semantic/hit-test';
import type { NodeAction, SemanticNode } from '../../semantic/screen';
import { semanticNodeOf } from '../../semantic/semantic';
import type { Check } from '../verify/checks';
import { typingOf } from '../steps/form';
import { SEMANTIC_ID } from '../steps/ids';
import type { Decision } from '../ports';
import type { Prompt } from '../../model/messages';
import { type Reply, replyOf } from './reply';
import { type Step, targetOf } from '../steps/steps';

export type Representation = (typeof REPRESENTATIONS)[number];

const RAW_ID = /^(?:node_)?(\d+)$/;
const PICTURE_LINES = /^A (?:screenshot|close-up)\b.* is attached\.\n?/gm;

/**
 * A prompt from `buildPrompt`, with its screen in another form. `vision` needs the capture's screenshot. Under `raw`
 * the history loses its semantic ids and its lists of changes, which would be the semantic text by another route.
 */
export function withRepresentation(
  prompt: Prompt,
  capture: Capture & { screenshot?: Uint8Array },
  representation: Representation,
): Prompt {
  const { screenshot, size } = capture;
  if (representation === 'vision') {
    if (prompt.pictures.length > 0 || !screenshot || capture.facts.isSecure) return prompt;
    const text = prompt.text.replace(/^<\/screen>$/m, '$&\nA screenshot is attached.');
    return { ...prompt, text, pictures: [{ png: screenshot, display: size }] };
  }
  const text = prompt.text.replace(PICTURE_LINES, '');
  const screen = /^<screen>\n[^]*\n<\/screen>$/m.exec(text);
  if (representation === 'semantic' || !screen) return { ...prompt, text, pictures: [] };
  const history = text
    .slice(0, screen.index)
    .replace(/^( +changed:) .*/gm, '$1 the screen')
    .replace(/^# Recent steps$[^]*/m, (steps) => steps.replace(SEMANTIC_ID, 'that node'));
  const tree = `<screen>\n${namedXmlOf(capture)}\n</screen>\nA target's id is the id attribute of a node.`;
  // A small model copies the form of the examples' ids, which would count against the raw tree.
  const system = prompt.system.replace(SEMANTIC_ID, (id) => id.replace(/^[a-z]+/, 'node'));
  return { ...prompt, system, text: history + tree + text.slice(screen.index + screen[0].length), pictures: [] };
}

function namedXmlOf(capture: Capture): string {
  const nodes = capture.nodes.map((node) => {
    const { id: own, ...others } = node.attributes;
    return { ...node, attributes: { id: `node_${node.index}`, ...(own && { 'own-id': own }), ...others } };
  });
  return rawXmlOf({ ...capture, nodes });
}

/**
 * A decision made under `representation`, as the loop takes it. A raw node stands for the control that it is part of,
 * or else for whatever a finger on its centre would hit. A reply that cannot be read is left for the loop to refuse.
 */
export function fromRepresentation(decision: Decision, capture: Capture, representation: Representation): Decision {
  if (representation !== 'raw') return decision;
  let reply: Reply;
  try {
    reply = replyOf(decision);
  } catch {
    return decision;
  }
  const expect = reply.expect?.map((check) => checkFromRaw(check, capture));
  const criteria = Array.isArray(reply.criteria)
    ? reply.criteria.map((check) => checkFromRaw(check, capture))
    : reply.criteria;
  const moreFields = reply.moreFields?.map((field) => ({
    ...field,
    target: targetOf(stepFromRaw(typingOf(field), capture))!,
  }));
  return { ...decision, reply: { ...reply, step: stepFromRaw(reply.step, capture), moreFields, expect, criteria } };
}

/** The raw node that an id of the `raw` representation names. */
function rawNodeNamed(capture: Capture, id: string): RawNode | undefined {
  return capture.nodes[Number(RAW_ID.exec(id)?.[1])];
}

function stepFromRaw(step: Step, capture: Capture): Step {
  if (step.type === 'done') return { ...step, evidence: step.evidence?.map((check) => checkFromRaw(check, capture)) };
  if (step.type === 'drag' && step.to) {
    const to = targetOf(stepFromRaw({ type: 'drag', target: step.to }, capture));
    return { ...stepFromRaw({ ...step, to: undefined }, capture), to } as Step;
  }
  const target = targetOf(step);
  if (!target) return step;
  const raw = rawNodeNamed(capture, target.id);
  // The brackets keep a lucky guess at a semantic id from working. With no label, the refusal offers no other ids.
  if (!raw) return { ...step, target: { id: `<${target.id}>` } } as Step;
  const isScroll = step.type === 'scroll' || step.type === 'scroll_to';
  const isOnWords = step.type === 'read' || step.type === 'copy';
  const own = isOnWords ? semanticNodeOf(capture, raw.index) : undefined;
  const node = own ?? (isScroll ? listAround(raw, capture) : controlFor(raw, capture, actionOf(step)));
  if (node) return { ...step, target: { id: node.id } } as Step;
  const [x, y] = centreOf(raw.bounds);
  if (step.type === 'tap') return { type: 'tap_at', x: Math.max(0, x), y: Math.max(0, y) };
  const isOptional = isScroll || step.type === 'swipe' || step.type === 'look';
  return { ...step, target: isOptional ? undefined : { id: `<${target.id}, which takes no ${step.type}>` } } as Step;
}

function actionOf({ type }: Step): NodeAction {
  if (type === 'paste') return 'type';
  return type === 'type' || type === 'set_progress' ? type : 'tap';
}

function controlFor(raw: RawNode, capture: Capture, action: NodeAction): SemanticNode | undefined {
  const own = semanticNodeOf(capture, raw.index);
  return own?.actions.includes(action) ? own : controlAt(capture, centreOf(raw.bounds));
}

function listAround(raw: RawNode, capture: Capture): SemanticNode | undefined {
  const own = semanticNodeOf(capture, raw.index);
  const parent = capture.nodes[raw.parent];
  return own?.actions.includes('scroll') ? own : parent && listAround(parent, capture);
}

function checkFromRaw(check: Check, capture: Capture): Check {
  const rename = (name: string): string => {
    const raw = name.startsWith('node_') ? rawNodeNamed(capture, name) : undefined;
    return (raw && semanticNodeOf(capture, raw.index)?.id) ?? name;
  };
  if ('control' in check) return { ...check, control: rename(check.control) };
  return 'pixels' in check ? { pixels: rename(check.pixels) } : check;
}
