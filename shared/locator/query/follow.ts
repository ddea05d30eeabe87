import type { Capture } from '../../capture/capture';
import { MAX_VISITS, pastLimit } from '../limits';
import { type Dialect, documentOf, type XmlNode } from '../xpath/document';
import type { Axis, Path, Query, Step, Test } from './query';

/** An element's subtree, as a stretch of all elements in document order. */
interface Span {
  all: XmlNode[];
  first: number;
  end: number;
}

const spans = new WeakMap<XmlNode, Span>();

function measure(element: XmlNode, all: XmlNode[]): void {
  const first = all.push(element) - 1;
  for (const child of element.children) measure(child, all);
  spans.set(element, { all, first, end: all.length });
}

const spanOf = (element: XmlNode): Span => spans.get(element)!;

function rootOf(capture: Capture, dialect: Dialect = 'appium'): XmlNode {
  const root = documentOf(capture, dialect);
  if (!spans.has(root)) measure(root, []);
  return root;
}

function ancestorsOf(element: XmlNode): XmlNode[] {
  const ancestors: XmlNode[] = [];
  for (let above = element.parent; above; above = above.parent) ancestors.push(above);
  return ancestors;
}

/** Nearest first, as XPath numbers them. */
function along(element: XmlNode, axis: Axis, capture: Capture): XmlNode[] {
  const { all, first, end } = spanOf(element);
  const siblings = element.parent?.children ?? [];
  const edgeOf = ({ raw }: XmlNode, side: 0 | 1): number => capture.nodes[raw ?? -1]?.bounds[side] ?? NaN;
  switch (axis) {
    case 'self':
    case 'all':
      return [element];
    case 'child':
      return element.children;
    case 'parent':
      return element.parent ? [element.parent] : [];
    case 'anywhere':
    case 'descendant':
      return all.slice(first + 1, end);
    case 'descendant-or-self':
      return all.slice(first, end);
    case 'ancestor':
      return ancestorsOf(element);
    case 'ancestor-or-self':
      return [element, ...ancestorsOf(element)];
    case 'following-sibling':
      return siblings.slice(element.place + 1);
    case 'preceding-sibling':
      return siblings.slice(0, element.place).reverse();
    case 'sibling':
      return siblings.filter((other) => other !== element);
    case 'following':
      return all.slice(end);
    case 'preceding':
      return all.filter((other) => spanOf(other).end <= first).reverse();
    case 'above':
    case 'left':
      return all.filter((other) => edgeOf(other, axis === 'left' ? 0 : 1) < edgeOf(element, axis === 'left' ? 0 : 1));
    case 'below':
    case 'right':
      return all.filter((other) => edgeOf(other, axis === 'right' ? 0 : 1) > edgeOf(element, axis === 'right' ? 0 : 1));
  }
}

/** Of elements in document order, those that are not inside another. */
function outermost(elements: XmlNode[]): XmlNode[] {
  let end = 0;
  return elements.filter((element) => {
    const isOutside = spanOf(element).first >= end;
    if (isOutside) end = spanOf(element).end;
    return isOutside;
  });
}

/** Follows paths on one capture. It throws once they have looked at too many nodes, all together. */
export class Walker {
  private visits = 0;
  private readonly relations = new Map<Test, Map<XmlNode, boolean>>();

  constructor(
    private readonly capture: Capture,
    private readonly dialect?: Dialect,
  ) {}

  /** Where a path leads, in document order. */
  follow(path: Path, from = [rootOf(this.capture, this.dialect)]): XmlNode[] {
    return path.reduce((elements, step) => {
      const reached = this.groupsOf(elements, step).flatMap((group) => this.passing(group, step.tests));
      return reached.length < 2 ? reached : [...new Set(reached)].sort((a, b) => spanOf(a).first - spanOf(b).first);
    }, from);
  }

  passing(elements: XmlNode[], tests: Test[]): XmlNode[] {
    return tests.reduce((left, test) => this.passingOne(this.counted(left), test), elements);
  }

  private passingOne(elements: XmlNode[], test: Test): XmlNode[] {
    switch (test.kind) {
      case 'index': {
        const { order } = test;
        const one = (order ? elements.toSorted((a, b) => order(a, b, this.capture)) : elements).at(test.at);
        return one ? [one] : [];
      }
      case 'narrow':
        return test.pick(elements);
      case 'related':
        return elements.filter((element) => this.isRelated(element, test));
      case 'not':
        return elements.filter((element) => this.passing([element], test.tests).length === 0);
      case 'either': {
        const kept = new Set(test.options.flatMap((option) => this.passing(elements, option)));
        return elements.filter((element) => kept.has(element));
      }
      default:
        return elements.filter((element) => test.holds(element, this.capture));
    }
  }

  private isRelated(element: XmlNode, test: Test & { kind: 'related' }): boolean {
    const known = this.relations.get(test) ?? new Map<XmlNode, boolean>();
    const answer = known.get(element) ?? this.follow(test.path, [element]).length > 0;
    this.relations.set(test, known.set(element, answer));
    return answer;
  }

  /** The lists of elements that a step's tests are put to. An index counts within one list. */
  private groupsOf(from: XmlNode[], { axis, tests }: Step): XmlNode[][] {
    if (axis === 'all') return [from];
    const isNumbered = tests.some(({ kind }) => kind === 'index' || kind === 'narrow');
    const byParent = isNumbered && axis === 'anywhere';
    const isDeep = byParent || (!isNumbered && /^(anywhere|descendant)/.test(axis));
    const groups = (isDeep ? outermost(from) : from).map((one) =>
      this.counted(along(one, byParent ? 'descendant-or-self' : axis, this.capture)),
    );
    if (byParent) return [...new Set(groups.flat())].map(({ children }) => children);
    return isNumbered || groups.length < 2 ? groups : [[...new Set(groups.flat())]];
  }

  private counted(elements: XmlNode[]): XmlNode[] {
    this.visits += elements.length;
    if (this.visits > MAX_VISITS) throw pastLimit('visits');
    return elements;
  }
}

export function rawsOf(elements: XmlNode[]): number[] {
  return [...new Set(elements.flatMap(({ raw }) => raw ?? []))].sort((a, b) => a - b);
}

/** The raw nodes that a query selects, in document order. */
export function selectBy(capture: Capture, { select, paths, dialect }: Query): number[] {
  const walker = new Walker(capture, dialect);
  return select?.(capture) ?? rawsOf(paths.flatMap((path) => walker.follow(path)));
}
