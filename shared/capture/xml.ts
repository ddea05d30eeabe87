import { XMLParser, type X2jOptions } from 'fast-xml-parser';
import { attributeReader, type Attributes } from './attributes';
import type { Capture, CaptureFormat, RawNode } from './capture';
import { MAX_DEPTH, MAX_NODES, tooLarge } from './limits';
import { fieldsOf } from './node-fields';
import { cutOff, empty, foreign } from './refusals';
import { TreeBuilder } from './tree-builder';

const XML_OPTIONS = {
  ignoreAttributes: true,
  preserveOrder: true,
  processEntities: false,
  parseTagValue: false,
  jPath: false,
  // Room for the elements around the nodes: displays, display and hierarchy.
  maxNestedTags: MAX_DEPTH + 3,
} satisfies X2jOptions;

/** An element of the skeleton, where every tag is `n`. */
interface Element {
  n: Element[];
}

interface Opening {
  tag: string;
  /** Where its attributes start. */
  start: number;
}

const TAG_NAME = /<\/?[^\s<>/"'=]+/y;
const DAMAGED = 'its XML is not well formed';

export const XML_ROOT = /<(hierarchy|displays)(?=[\s>/])/;

/** The root element alone, without the stack trace that some phones print before it or the line that follows it. */
function cutOutRoot(text: string, root: RegExpExecArray): string {
  const hasMarkup = text.includes('<!');
  if (hasMarkup && /<!(DOCTYPE|ENTITY)/i.test(text)) throw foreign('it declares a DTD, which no capture has');
  const closing = new RegExp(`</${root[1]}\\s*>`).exec(text);
  if (!closing || closing.index < root.index) {
    if (/^<\w+[^<>]*\/>/.test(text.slice(root.index))) throw empty('has no nodes');
    throw cutOff(`it ends before </${root[1]}>`);
  }
  const end = closing.index + closing[0].length;
  if (text.includes(`<${root[1]}`, end)) throw foreign('it holds several dumps, one after another');
  const xml = text.slice(root.index, end);
  return hasMarkup ? xml.replace(/<!--[^]*?(-->|$)/g, '') : xml;
}

/**
 * The nesting alone, and each opening tag in order. The parser is slow to pass over names and attributes, and says
 * nothing about a missing closing tag. XML allows no `<` in a value, so each one starts a tag.
 */
function skeletonOf(xml: string): { skeleton: string; openings: Opening[] } {
  const tags: string[] = [];
  const openings: Opening[] = [];
  let depth = 0;
  for (let at = xml.indexOf('<'), next; at >= 0; at = next) {
    next = xml.indexOf('<', at + 1);
    const mark = xml[at + 1];
    if (mark === '!' || mark === '?') continue;
    TAG_NAME.lastIndex = at;
    const start = TAG_NAME.test(xml) ? TAG_NAME.lastIndex : -1;
    const end = xml.lastIndexOf('>', next < 0 ? undefined : next);
    if (start < 0 || end < at) throw cutOff(DAMAGED);
    const isEmpty = mark !== '/' && xml[end - 1] === '/';
    tags.push(mark === '/' ? '</n>' : isEmpty ? '<n/>' : '<n>');
    if (mark === '/') depth--;
    else if (openings.push({ tag: xml.slice(at + 1, start), start }) > MAX_NODES + MAX_DEPTH) throw tooLarge('nodes');
    else if (!isEmpty) depth++;
  }
  if (depth !== 0) throw cutOff(DAMAGED);
  return { skeleton: tags.join(''), openings };
}

function parseElements(xml: string): Element[] {
  try {
    return new XMLParser(XML_OPTIONS).parse(xml) as Element[];
  } catch (error) {
    if (error instanceof Error && error.message.includes('nested tags')) throw tooLarge('depth');
    throw cutOff(DAMAGED);
  }
}

function formatOf(rootTag: string | undefined, first: RawNode | undefined, firstTag: string): CaptureFormat {
  if (rootTag === 'displays') return 'uiautomator-windows';
  if (firstTag !== 'node') return 'appium';
  return first?.attributes['visible-to-user'] === undefined ? 'uiautomator' : 'openatx';
}

/** Reads every XML dialect: they differ in tag names and in what surrounds the nodes, not in the attributes we use. */
export function parseXml(text: string, root: RegExpExecArray): Capture {
  const xml = cutOutRoot(text, root);
  const { skeleton, openings } = skeletonOf(xml);
  const attributesAt = attributeReader(xml);
  const builder = new TreeBuilder();
  const toasts: string[] = [];
  let hierarchy: Attributes | undefined;
  let first: RawNode | undefined;
  let firstTag = '';
  let displays = 0;
  let visited = 0;

  const visit = (elements: Element[], parent: RawNode | undefined): void => {
    for (const { n: children } of elements) {
      const opening = openings[visited++];
      if (!opening) throw cutOff(DAMAGED);
      const { tag, start } = opening;
      const attributes = attributesAt(start);
      let node = parent;
      if ((attributes.class ?? tag) === 'android.widget.Toast' && attributes.text) toasts.push(attributes.text);
      if (
        tag === 'node' &&
        attributes.bounds === undefined &&
        xml.slice(start, xml.indexOf('<', start)).includes(' bounds=')
      )
        throw cutOff(DAMAGED);
      if (attributes.bounds !== undefined) {
        node = builder.add(fieldsOf(attributes, attributes.class ?? (tag === 'node' ? '' : tag)), parent);
        // Taps and the mirror belong to the first display.
        if (displays > 1) node.visible = false;
        if (parent?.className === 'window') parent.packageName ||= node.packageName;
        first ??= node;
        firstTag ||= tag;
      } else if (tag === 'hierarchy') hierarchy ??= attributes;
      else if (tag === 'display') displays++;
      visit(children, node);
    }
  };
  visit(parseElements(skeleton), undefined);
  return builder.finish(formatOf(root[1], first, firstTag), { rotation: Number(hierarchy?.rotation), toasts });
}
