import type { IDomFacade } from 'fontoxpath';
import type { Capture } from '../../capture/capture';
import { perCapture } from '../../capture/per-capture';
import { attributesOf } from '../attributes';

const ELEMENT = 1;
const ATTRIBUTE = 2;
const DOCUMENT = 9;

/** As much of a DOM node as the XPath library reads. */
export class XmlNode {
  readonly namespaceURI = null;
  readonly prefix = null;
  readonly localName: string;
  readonly name: string;
  readonly children: XmlNode[] = [];
  place = 0;
  value = '';
  /** Absent for the elements that have no bounds: the root and toasts. */
  raw: number | undefined;
  private attributeNodes: Map<string, XmlNode> | undefined;

  constructor(
    readonly nodeType: number,
    readonly nodeName: string,
    readonly parent: XmlNode | null,
    readonly values: Record<string, string> = {},
  ) {
    this.localName = this.name = nodeName;
    if (parent && nodeType === ELEMENT) this.place = parent.children.push(this) - 1;
  }

  attribute(name: string): XmlNode[] {
    if (!Object.hasOwn(this.values, name)) return [];
    this.attributeNodes ??= new Map();
    const node = this.attributeNodes.get(name) ?? new XmlNode(ATTRIBUTE, name, this);
    node.value = this.values[name] ?? '';
    node.raw = this.raw;
    this.attributeNodes.set(name, node);
    return [node];
  }
}

/** The library names the attribute that it is after as the bucket `name-<attribute>`. */
function attributeNodesOf(node: XmlNode, bucket?: string | null): XmlNode[] {
  if (bucket?.startsWith('name-')) return node.attribute(bucket.slice('name-'.length));
  return Object.keys(node.values).flatMap((name) => node.attribute(name));
}

/** To sort nodes, the library asks for parents and children millions of times, and that costs little. */
const SORTING_WORK = 0.02;

/** How the library reads our nodes. `onMove` is told the work of each move from one to another, in visits. */
export function facadeThat(onMove: (work: number) => void): IDomFacade {
  const moving =
    <T>(move: (node: XmlNode) => T, work = 1) =>
    (node: XmlNode): T => {
      onMove(work);
      return move(node);
    };
  return {
    getAllAttributes: attributeNodesOf,
    getAttribute: (node: XmlNode, name: string) => node.attribute(name)[0]?.value ?? null,
    getData: (node: XmlNode) => node.value,
    getChildNodes: moving((node) => node.children, SORTING_WORK),
    getFirstChild: moving((node) => node.children[0] ?? null),
    getLastChild: moving((node) => node.children.at(-1) ?? null),
    getNextSibling: moving((node) => node.parent?.children[node.place + 1] ?? null),
    getPreviousSibling: moving((node) => node.parent?.children[node.place - 1] ?? null),
    getParentNode: moving((node) => node.parent, SORTING_WORK),
  };
}

/** A dump calls every element `node`. Appium names each after its class. */
export type Dialect = 'dump' | 'appium';

function tagOf(className: string, dialect: Dialect): string {
  if (dialect === 'dump') return 'node';
  return className.replace(/[$@#&.]+/g, '.').replace(/^\.|\.$/g, '') || 'android.view.View';
}

function buildDocument(capture: Capture, dialect: Dialect): XmlNode {
  const element = (tag: string, parent: XmlNode, values?: Record<string, string>): XmlNode =>
    new XmlNode(ELEMENT, tag, parent, values);
  const document = new XmlNode(DOCUMENT, '#document', null);
  const hierarchy = { rotation: String(capture.rotation) };
  const listsWindows = capture.format === 'uiautomator-windows';
  const top = listsWindows
    ? element('display', element('displays', document))
    : element('hierarchy', document, hierarchy);
  const otherReaders = new Map<number, XmlNode>();
  for (const node of capture.nodes) {
    const isWindow = listsWindows && node.parent < 0;
    const tag = isWindow ? 'window' : tagOf(node.className, dialect);
    const made = element(tag, otherReaders.get(node.parent) ?? top, attributesOf(capture, node));
    made.raw = node.index;
    otherReaders.set(node.index, isWindow ? element('hierarchy', made, hierarchy) : made);
  }
  const toast = 'android.widget.Toast';
  for (const text of capture.toasts) {
    const hasBounds = capture.nodes.some((node) => node.className === toast && node.text === text);
    if (!hasBounds) element(tagOf(toast, dialect), top, { class: toast, text });
  }
  return document;
}

const DOCUMENTS = {
  dump: perCapture((capture) => buildDocument(capture, 'dump')),
  appium: perCapture((capture) => buildDocument(capture, 'appium')),
};

export function documentOf(capture: Capture, dialect: Dialect): XmlNode {
  return DOCUMENTS[dialect](capture);
}
