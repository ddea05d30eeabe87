// Changes to the steps of a flow's text. Each touches only that step's lines, so comments and layout stay as they are.
import { isMap, isNode, isScalar, isSeq, Lexer, type Node } from 'yaml';
import { withPlainLineEnds } from '../capture/decode';
import { TapscopeError } from '../errors';
import type { FlowStep } from './flow';
import { readFlow } from './read';
import { writeStep } from './write';
import { parseYaml, withoutBraces } from './yaml-text';

/** A step's lines, and the comments and empty lines between it and the step before. */
export interface Block {
  above: string;
  body: string;
}

/** Puts steps in place of the one at `index`. Its comments stay, with the first of them. */
export function replaceStep(text: string, index: number, ...steps: FlowStep[]): string {
  return edit(text, (blocks, indent) => {
    const { above, body } = blockAt(blocks, index);
    const { onFirstLine, others } = commentsIn(body);
    const written = steps.map((step) => writeStep(step, indent)).join('');
    const kept = others.map((comment) => `${indent}${comment}\n`).join('');
    blocks[index] = { above: above + kept, body: written.replace('\n', () => `${onFirstLine}\n`) };
  });
}

/** Puts steps before the one at `index`, or at the end where that is the number of steps. */
export function insertSteps(text: string, index: number, ...steps: FlowStep[]): string {
  return edit(text, (blocks, indent) => {
    if (index !== blocks.length) blockAt(blocks, index);
    blocks.splice(index, 0, ...steps.map((step) => ({ above: '', body: writeStep(step, indent) })));
  });
}

/** Moves a step, with the comments above it, so that it has the index `to`. */
export function moveStep(text: string, from: number, to: number): string {
  return edit(text, (blocks) => {
    const moved = blockAt(blocks, from);
    blockAt(blocks, to);
    blocks.splice(from, 1);
    blocks.splice(to, 0, moved);
  });
}

/** The comments above the step stay, since they may head a whole section. */
export function deleteStep(text: string, index: number): string {
  return edit(text, (blocks) => void (blockAt(blocks, index).body = ''));
}

/** Each step's own text, with no indentation before its dash. */
export function stepLinesOf(text: string): Block[] {
  let found: Block[] = [];
  edit(text, (blocks, indent) => {
    found = blocks.map(({ above, body }) => ({ above, body: body.replace(new RegExp(`^${indent}`, 'gm'), '') }));
  });
  return found;
}

/** Puts lines that a person typed, as `stepLinesOf` gives them, in place of the step at `index`. */
export function rewriteStep(text: string, index: number, lines: string): string {
  return edit(text, (blocks, indent) => {
    blockAt(blocks, index).body = `${lines.trimEnd().replace(/^(?=.)/gm, indent)}\n`;
  });
}

function blockAt(blocks: Block[], index: number): Block {
  const block = blocks[index];
  if (!block) throw new TapscopeError('bad-input', `The flow has no step ${index + 1}. It has ${blocks.length}.`);
  return block;
}

/** The comments within a step's lines: whatever follows a `#` that lies in no scalar. */
function commentsIn(body: string): { onFirstLine: string; others: string[] } {
  const found = { onFirstLine: '', others: [] as string[] };
  let [offset, isFirstLine] = [0, true];
  for (const token of new Lexer().lex(withoutBraces(body))) {
    if (['\x02', '\x18', '\x1f'].includes(token)) continue;
    const own = body.slice(offset, (offset += token.length));
    if (token.startsWith('#') && isFirstLine) found.onFirstLine = ` ${own}`;
    else if (token.startsWith('#')) found.others.push(own);
    isFirstLine &&= !token.includes('\n');
  }
  return found;
}

function edit(original: string, change: (blocks: Block[], indent: string) => void): string {
  const { flow } = readFlow(original);
  const mark = original.startsWith('\ufeff') ? '\ufeff' : '';
  const text = withPlainLineEnds(original.slice(mark.length)).replace(/([^\n])$/, '$1\n');
  const { contents } = parseYaml(text);
  const pair = isMap(contents) ? contents.items.find(({ key }) => isScalar(key) && key.value === 'steps') : undefined;
  if (!pair || (isMap(contents) && contents.flow))
    throw new TapscopeError('unsupported', 'This flow is written as JSON. Write it as YAML lines to edit it here.');
  const lineStart = (offset: number): number => text.lastIndexOf('\n', offset - 1) + 1;
  const lineEnd = (offset: number): number => text.indexOf('\n', offset - 1) + 1;
  const list = pair.value;
  let [head, indent, end] = [text.slice(0, lineEnd(pair.key.range[1])), '  ', lineEnd(pair.key.range[1])];
  let blocks: Block[] = [];
  if (isSeq(list) && !list.flow) {
    indent = text.slice(lineStart(list.range[0]), list.range[0]);
    blocks = list.items.map((item) => {
      const [from, start] = [end, text.slice(end).search(/^ *-(?=\s)/m) + end];
      end = lineEnd(endOf(item));
      return { above: text.slice(from, start), body: text.slice(start, end) };
    });
  } else if (isSeq(list)) {
    // `steps: [...]` becomes a line for each step.
    end = lineEnd(list.range[1]);
    head = `${text.slice(0, pair.key.range[1])}:${text.slice(list.range[1], end)}`;
    blocks = flow.steps.map((step) => ({ above: '', body: writeStep(step) }));
  }
  change(blocks, indent);
  const edited = head + blocks.map(({ above, body }) => above + body).join('') + text.slice(end);
  // An edit can break an alias, or hold a step that is not valid.
  readFlow(edited);
  return mark + (original.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited);
}

/** Where a node's last value ends. Its own range takes in the comments that follow it. */
function endOf(node: Node): number {
  const isBlock = (isMap(node) || isSeq(node)) && !node.flow;
  const last: unknown = !isBlock ? undefined : isMap(node) ? node.items.at(-1)?.value : node.items.at(-1);
  return isNode(last) ? endOf(last) : node.range![1];
}
