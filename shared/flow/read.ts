import { type Document, isMap, isNode, isScalar, isSeq } from 'yaml';
import type { z } from 'zod';
import { decodeText, withPlainLineEnds } from '../capture/decode';
import { messageOf } from '../errors';
import { type Flow, FLOW_VERSION } from './flow';
import { FlowError } from './mistake';
import { flowSchema } from './schema';
import { isMapping } from './values';
import { parseYaml, type Slip, slipsIn } from './yaml-text';

export const MAX_FLOW_BYTES = 1_000_000;

export interface FlowFile {
  file: string;
  flow: Flow;
  /** The line that each step begins on, from 1. */
  lines: number[];
}

type Issue = z.core.$ZodIssue;

/** Reads a flow. `file` is how messages name it. Throws a `FlowError`, which has the line of each mistake. */
export function readFlow(content: Uint8Array | string, file = 'flow'): FlowFile {
  if (content.length > MAX_FLOW_BYTES)
    throw new FlowError([{ file, line: 1, message: 'A flow may have 1 MB at most. Split it.' }], 'too-large');
  const text = withPlainLineEnds(typeof content === 'string' ? content.replace(/^\ufeff/, '') : decodeText(content));
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const lineAt = (offset: number): number => starts.findLastIndex((start) => start <= offset) + 1;
  const refuse = (slips: Slip[], code?: 'newer-version'): FlowError =>
    new FlowError(
      slips.sort((a, b) => a.offset - b.offset).map(({ offset, message }) => ({ file, line: lineAt(offset), message })),
      code,
    );

  const garbled = text.search(/[\ufffd\0]/);
  if (garbled >= 0) throw refuse([{ offset: garbled, message: 'This is not UTF-8 text. Save the file as UTF-8.' }]);
  let document = parseYaml('');
  let slips: Slip[];
  let data: unknown;
  try {
    document = parseYaml(text);
    slips = slipsIn(text, document);
    data = slips.length === 0 && document.toJS();
  } catch (error) {
    // Aliases that multiply, or nesting without end.
    slips = [{ offset: 0, message: `This is not valid YAML: ${messageOf(error)}.` }];
  }
  if (slips.length > 0) throw refuse(slips);
  if (!isMapping(data)) {
    const message = `A flow begins with "version: ${FLOW_VERSION}", and lists its steps under "steps:".`;
    throw refuse([{ offset: 0, message }]);
  }
  if (typeof data.version === 'string' && Number(data.version) > FLOW_VERSION) {
    const message = `This flow has version ${Number(data.version)}, and this Tapscope reads version ${FLOW_VERSION}. Update Tapscope.`;
    throw refuse([{ offset: offsetOf(document, ['version']), message }], 'newer-version');
  }

  // A heading with nothing under it, as when its lines are commented out.
  for (const key of ['name', 'tags', 'vars', 'secrets']) if (data[key] === '') delete data[key];
  if (data.steps === '') data.steps = [];
  const { data: flow, error } = flowSchema.safeParse(data);
  if (error) throw refuse(telling(error.issues).map((issue) => slipOf(issue, document)));
  return { file, flow, lines: flow.steps.map((_, at) => lineAt(offsetOf(document, ['steps', at]))) };
}

/** The issues worth telling: of a union those of the form that was meant, and no missing key beside a misspelt one. */
function telling(issues: Issue[], base: PropertyKey[] = []): Issue[] {
  const all = issues.flatMap((issue): Issue[] => {
    const path = [...base, ...issue.path];
    if (issue.code !== 'invalid_union') return [{ ...issue, path }];
    const forms = issue.errors.map((errors) => telling(errors));
    const isOtherKind = (form: Issue[]): boolean => form.some((one) => one.code === 'invalid_type' && !one.path.length);
    return telling(forms.find((form) => !isOtherKind(form)) ?? forms[0] ?? [], path);
  });
  const misspelt = new Set(all.filter(({ code }) => code === 'unrecognized_keys').map(({ path }) => path.join()));
  return all.filter(
    ({ code, path }) =>
      code === 'unrecognized_keys' ||
      !(misspelt.has(path.join()) || (code === 'invalid_type' && misspelt.has(path.slice(0, -1).join()))),
  );
}

function slipOf(issue: Issue, document: Document): Slip {
  const path = issue.code === 'unrecognized_keys' ? [...issue.path, issue.keys[0]!] : issue.path;
  const offset = offsetOf(document, path);
  if (issue.code === 'custom' && issue.params?.isWhole) return { offset, message: issue.message.trim() };
  const key = String(path.findLast((part) => typeof part === 'string') ?? 'the flow').slice(0, 60);
  const isBare = issue.code === 'unrecognized_keys' && !isScalar(document.getIn(path, true)) && !document.getIn(path);
  if (isBare && !/Did you mean/.test(issue.message))
    return {
      offset,
      message: `"${key}" has no value. A text with a comma needs quotes, and a colon a space after it.`,
    };
  return { offset, message: `"${key}" ${issue.message}`.trim() };
}

/** Where the key or item at a path begins, or else the nearest one around it. */
function offsetOf(document: Document, path: PropertyKey[]): number {
  let [node, offset]: [unknown, number] = [document.contents, 0];
  for (const part of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.value === part) : undefined;
    const mark: unknown = isSeq(node) ? node.items[Number(part)] : pair?.key;
    if (!isNode(mark)) break;
    [node, offset] = [pair ? pair.value : mark, mark.range?.[0] ?? offset];
  }
  return offset;
}
