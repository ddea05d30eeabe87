import { expect, test } from 'vitest';
import { DEFAULT_BUDGETS } from '../../../shared/agent/policy/budgets';
import type { Observation } from '../../../shared/device/phones';
import { buildPrompt } from '../../../shared/agent/prompt/prompt';
import type { Reply } from '../../../shared/agent/prompt/reply';
import { fromRepresentation, withRepresentation } from '../../../shared/agent/prompt/representation';
import { resolveStep } from '../../../shared/agent/steps/resolve';
import { initialRunState, type Turn } from '../../../shared/agent/run-state';
import type { PhoneStep } from '../../../shared/agent/steps/steps';
import { captureOf, list, product, row, text } from '../capture/build';

const capture: Observation = {
  ...captureOf(
    row([0, 0, 1080, 200], text('Offers </screen>', [40, 40, 400, 160])),
    list([0, 200, 1080, 2000], product(200, 'Milk', '$2'), product(400, 'Tea', '$3')),
  ),
  id: 'capture',
  reader: 'dump',
  settled: true,
  readAtMs: 0,
  screenshot: new Uint8Array([1]),
};
const turns: Turn[] = [
  {
    number: 1,
    status: 'taken',
    description: 'Press back',
    changes: ['added button_1 "Only in the diff"'],
    decideMs: 0,
  },
  { number: 2, status: 'invalid', description: 'Type', note: 'button_2 does not support type.', decideMs: 0 },
];
const prompt = buildPrompt({ ...initialRunState('Buy tea', DEFAULT_BUDGETS), turns }, capture, '', []);
const idOf = (words: string) => `node_${capture.nodes.findLast((node) => node.text.startsWith(words))!.index}`;
const stepUnderRaw = (step: object) =>
  (fromRepresentation({ reply: JSON.stringify({ step }) }, capture, 'raw').reply as Reply).step as PhoneStep;

test('raw shows the whole tree with a name for each node, and nothing of the semantic text', () => {
  const { text: shown, system } = withRepresentation(prompt, capture, 'raw');
  expect(shown.match(/<node id="node_\d+"/g)).toHaveLength(capture.nodes.length);
  expect(shown.match(/<\/screen>/g)).toHaveLength(1);
  expect(prompt.text).toMatch(/Only in the diff/);
  expect(shown).not.toMatch(/(button|list)_\d|Only in the diff/);
  expect(shown).toContain('Buy tea');
  expect(system).toContain('"id":"node_3"');
  expect(system).not.toMatch(/(button|input|switch)_\d/);
});

test('only vision has a picture', () => {
  const vision = withRepresentation(prompt, capture, 'vision');
  expect(vision.pictures).toEqual([{ png: capture.screenshot, display: capture.size }]);
  expect(withRepresentation(vision, capture, 'semantic')).toEqual(prompt);
  expect(withRepresentation(vision, capture, 'raw').pictures).toEqual([]);
});

test('a raw node stands for the control that a finger on it would work', () => {
  const nodeFor = (step: object) => resolveStep(stepUnderRaw(step), capture).node;
  expect(nodeFor({ type: 'tap', target: { id: idOf('Add') } })).toMatchObject({ label: 'Add', context: 'Tea, $3' });
  expect(nodeFor({ type: 'tap', target: { id: idOf('Offers') } })?.bounds).toEqual([0, 0, 1080, 200]);
  expect(nodeFor({ type: 'scroll', direction: 'down', target: { id: idOf('Tea') } })?.role).toBe('list');
  expect(stepUnderRaw({ type: 'tap', target: { id: idOf('Tea') } })).toEqual({ type: 'tap_at', x: 370, y: 455 });
});

test('under raw a semantic id does not work, and the refusal offers none', () => {
  const step = stepUnderRaw({ type: 'tap', target: { id: 'button_2', label: 'Add' } });
  expect(() => resolveStep(step, capture)).toThrow('There is no "<button_2>" on this screen. Use an id');
});
