import type { Capture } from '../../capture/capture';
import type { Dialect, XmlNode } from '../xpath/document';

export type Holds = (element: XmlNode, capture: Capture) => boolean;

/** A test on what a node is called: its text, description, hint or resource id. */
export interface NameTest {
  kind: 'name';
  source: string;
  /** Where it looks, by the names that XPath uses. */
  attributes: string[];
  wanted: string;
  /** The value may hold more than `wanted`. */
  isPartial: boolean;
  holds: Holds;
}

/** One part of a locator that can fail by itself. `source` is that part as the locator spells it. */
export type Test =
  | NameTest
  | { kind: 'class'; source: string; wanted: string; holds: Holds }
  | { kind: 'state'; source: string; attribute: string; holds: Holds }
  /** `shown` asks that the node is on the screen, as some tools do without being told. */
  | { kind: 'shown' | 'other'; source: string; holds: Holds }
  /** One of the nodes so far, from 0, or from the end if negative. */
  | { kind: 'index'; source: string; at: number; order?: (a: XmlNode, b: XmlNode, capture: Capture) => number }
  /** A tool's own way to choose among the nodes so far. */
  | { kind: 'narrow'; source: string; pick: (elements: XmlNode[]) => XmlNode[] }
  | { kind: 'related'; source: string; path: Path }
  | { kind: 'not'; source: string; tests: Test[] }
  | { kind: 'either'; source: string; options: Test[][] };

/**
 * XPath's axes, and some more. `anywhere` is its `//`, which numbers nodes within each parent. `all` stays on the nodes
 * so far, and numbers them together, like its brackets. The last four go by bounds.
 */
export type Axis =
  | 'self'
  | 'child'
  | 'parent'
  | 'descendant'
  | 'descendant-or-self'
  | 'ancestor'
  | 'ancestor-or-self'
  | 'following-sibling'
  | 'preceding-sibling'
  | 'following'
  | 'preceding'
  | 'anywhere'
  | 'all'
  | 'sibling'
  | 'above'
  | 'below'
  | 'left'
  | 'right';

export interface Step {
  axis: Axis;
  source: string;
  tests: Test[];
}

export type Path = Step[];

export type Language =
  'xpath' | 'uiselector' | 'attribute' | 'point' | 'ui-automator' | 'espresso' | 'compose' | 'maestro';

/** A locator of any tool, taken apart. */
export interface Query {
  language: Language;
  /** It finds what any of these finds. */
  paths: Path[];
  dialect?: Dialect;
  /** The raw nodes that it selects, where its language has an evaluator of its own. The paths then only explain it. */
  select?: (capture: Capture) => number[];
  /** The Appium client in whose code it was written. */
  client?: 'appium-js' | 'appium-python' | 'appium-java';
  /** What the code that it was pasted in goes on to do. A `check` asks more of the node, or of what is in it. */
  purpose?: 'click' | 'check' | 'expect-none';
  /** The keys that it stood under in a Maestro flow: the command, and then one such as `element` if it has that. */
  command?: [string, string?];
  /** Parts that ask about what no capture holds, and were left out. */
  unchecked?: string[];
}
