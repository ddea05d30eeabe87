import type { Capture, CaptureFormat, RawNode } from './capture';
import { withPlainLineEnds } from './decode';
import { type Attributes, fieldsOf } from './node-fields';
import { cutOff, empty, foreign } from './refusals';
import { TreeBuilder } from './tree-builder';
import { parseElement, type XmlElement } from './xml-elements';

export const XML_ROOT = /<(hierarchy|displays)(?=[\s>/])/;

/** The root element alone, without the stack trace that some phones print before it or the line that follows it. */
function cutOutRoot(text: string, root: RegExpExecArray): string {
  if (/<!(DOCTYPE|ENTITY)/i.test(text)) throw foreign('it declares a DTD, which no capture has');
  const closing = new RegExp(`</${root[1]}\\s*>`).exec(text);
  if (!closing || closing.index < root.index) {
    if (/^<\w+[^<>]*\/>/.test(text.slice(root.index))) throw empty('has no nodes');
    throw cutOff(`it ends before </${root[1]}>`);
  }
  const end = closing.index + closing[0].length;
  if (text.includes(`<${root[1]}`, end)) throw foreign('it holds several dumps, one after another');
  return withPlainLineEnds(text.slice(root.index, end).replace(/<!--[^]*?(-->|$)/g, ''));
}

function formatOf(rootTag: string | undefined, first: RawNode | undefined, firstTag: string): CaptureFormat {
  if (rootTag === 'displays') return 'uiautomator-windows';
  if (firstTag !== 'node') return 'appium';
  return first?.attributes['visible-to-user'] === undefined ? 'uiautomator' : 'openatx';
}

/** Reads every XML dialect: they differ in tag names and in what surrounds the nodes, not in the attributes we use. */
export function parseXml(text: string): Capture {
  const root = XML_ROOT.exec(text);
  if (!root) throw cutOff('it ends before its first node');
  const xml = cutOutRoot(text, root);
  // Every node has bounds, and every toast a text.
  if (!/(bounds|text)\s*=\s*["']/.test(xml)) throw empty('has no nodes with bounds');
  const builder = new TreeBuilder();
  const toasts: string[] = [];
  let hierarchy: Attributes | undefined;
  let first: RawNode | undefined;
  let firstTag = '';
  let displays = 0;

  const visit = (elements: XmlElement[], parent: RawNode | undefined): void => {
    for (const element of elements) {
      const [tag = ''] = Object.keys(element);
      const { [tag]: children, ':@': attributes = {} } = element;
      // The text between tags.
      if (!Array.isArray(children)) continue;
      let node = parent;
      if ((attributes.class ?? tag) === 'android.widget.Toast' && attributes.text) toasts.push(attributes.text);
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
  visit([parseElement(xml)], undefined);
  return builder.finish(formatOf(root[1], first, firstTag), { rotation: Number(hierarchy?.rotation), toasts });
}
