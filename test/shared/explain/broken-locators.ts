// Writes working locators for real controls as testers do, and breaks one part of each. It uses none of the explainer.
import type { Capture, RawNode } from '../../../shared/capture/capture';
import { ancestorsOf, childrenOf, parentOf } from '../../../shared/capture/tree';
import { javaString, pythonString, yamlString } from '../../../shared/locator/escape';
import { locatorsFor } from '../../../shared/locator/locators';
import { maestroPattern } from '../../../shared/locator/tools/maestro-selector';
import { xpathString } from '../../../shared/locator/xpath/write';
import type { SemanticNode } from '../../../shared/semantic/screen';

export interface Broken {
  kind: string;
  working: string;
  broken: string;
  /** The stretch of `broken` that differs. */
  part: string;
  /** A lost level has no text of its own. Any step before which one more level mends the path stands for it. */
  deepened?: (step: string) => string[];
}

export type Pick = <T>(from: readonly T[]) => T;
type Trait = [attribute: string, value: string];

const CLASSES = ['Button', 'TextView', 'ImageButton', 'FrameLayout', 'LinearLayout'].map((c) => `android.widget.${c}`);
const nameOf = (id: string) => id.replace(/^.*:id\//, '');

/** The ways in which one attribute goes wrong. `hasOtherName` allows a wholly new value. */
function faultsOf([attribute, value]: Trait, hasOtherName: boolean, pick: Pick): Record<string, Trait> {
  const as = (changed: string): Trait => [attribute, changed];
  if (attribute === 'class') return { class: as(pick(CLASSES)) };
  if (attribute === 'clickable' || attribute === 'enabled') return { state: as(String(value !== 'true')) };
  if (attribute === 'resource-id') {
    const renamed = (name: string) => as(value.slice(0, -nameOf(value).length) + name);
    return {
      'id package': as(value.replace(':id/', '.debug:id/')),
      'id reworded': renamed(pick([`${nameOf(value)}_v2`, `btn_${nameOf(value)}`, `main_${nameOf(value)}`])),
      ...(hasOtherName && { 'id replaced': renamed(pick(['primary_cta', 'widget7', 'lblCaption'])) }),
    };
  }
  const words = value.split(' ');
  return {
    case: as(value === value.toUpperCase() ? value.toLowerCase() : value.toUpperCase()),
    'extra word': as(pick([`${value} now`, `My ${value}`, `${value} settings`])),
    'missing word': as(words.length > 1 ? words.slice(0, -1).join(' ') : value),
    typo: as(value.replace(/(\p{L}{2})\p{L}(\p{L}{2})/u, '$1$2')),
    invisible: as(pick([value.replace(' ', '\u00a0'), `${value} `, `\u200e${value}`])),
    number: as(value.replace(/\d+/, (digits) => String(Number(digits) + 17))),
    attribute: [attribute === 'text' ? 'content-desc' : 'text', value],
    ...(hasOtherName && { 'words replaced': as(pick(['Proceed', 'Lorem ipsum', 'Weiter'])) }),
  };
}

const call =
  (names: Record<string, string>) =>
  ([attribute, value]: Trait) =>
    `${names[attribute] ?? attribute}(${attribute in names || attribute === 'text' ? javaString(value) : value})`;

/** How each tool writes a part, which is undefined if it cannot, and how it joins them. */
const TOOLS: { part: (trait: Trait) => string | undefined; join: (parts: string[]) => string }[] = [
  {
    part: ([attribute, value]) => `@${attribute}=${xpathString(value)}`,
    join: (parts) => `//*[${parts.join(' and ')}]`,
  },
  {
    part: ([attribute, value]) => `@${attribute}=${xpathString(value)}`,
    join: (parts) => `driver.find_element(AppiumBy.XPATH, ${pythonString(`//*[${parts.join('][')}]`)})`,
  },
  {
    part: ([attribute, value]) => {
      const method = { 'resource-id': 'resourceId', 'content-desc': 'description', class: 'className', text: 'text' }[
        attribute
      ];
      return method ? `${method}("${value.replaceAll('"', '\\"')}")` : `${attribute}(${value})`;
    },
    join: (parts) => `new UiSelector().${parts.join('.')}`,
  },
  {
    part: call({ 'resource-id': 'res', 'content-desc': 'desc', class: 'clazz' }),
    join: (parts) => `device.findObject(By.${parts.join('.')})`,
  },
  {
    part: ([attribute, value]) =>
      ({
        'resource-id': `withId(R.id.${nameOf(value)})`,
        text: `withText(${javaString(value)})`,
        'content-desc': `withContentDescription(${javaString(value)})`,
        enabled: value === 'true' ? 'isEnabled()' : 'not(isEnabled())',
        clickable: value === 'true' ? 'isClickable()' : 'not(isClickable())',
      })[attribute],
    join: (parts) => `onView(allOf(${parts.join(', ')}))`,
  },
  {
    part: ([attribute, value]) => {
      const key = { 'resource-id': 'id', text: 'text', 'content-desc': 'text' }[attribute];
      return key
        ? `${key}: ${yamlString(maestroPattern(value))}`
        : attribute === 'enabled'
          ? `enabled: ${value}`
          : undefined;
    },
    join: (parts) => ['- tapOn:', ...parts].join('\n    '),
  },
];

const isName = ([attribute]: Trait) => ['resource-id', 'text', 'content-desc'].includes(attribute);

function byAttributes(node: RawNode, pick: Pick): Broken | undefined {
  const words: Trait = node.text ? ['text', node.text] : ['content-desc', node.description];
  const state = pick(['clickable', 'enabled'] as const);
  const all: Trait[] = [
    ['resource-id', node.resourceId],
    words,
    ['class', node.className],
    [state, String(node[state])],
  ];
  const tool = pick(TOOLS);
  const traits = all.filter((trait) => trait[1] && tool.part(trait) && pick([true, isName(trait), false]));
  if (!traits.some(isName)) return undefined;
  const wrong = pick(traits);
  const hasOtherName = traits.some((trait) => trait !== wrong && isName(trait));
  const [kind, changed] = pick(Object.entries(faultsOf(wrong, hasOtherName, pick)));
  const write = (put: Trait) => tool.join(traits.map((trait) => tool.part(trait === wrong ? put : trait)!));
  return { kind, working: write(wrong), broken: write(changed), part: tool.part(changed)! };
}

/** From a neighbour, as our own list writes it. */
function byNeighbour(capture: Capture, node: RawNode, pick: Pick): Broken | undefined {
  const working = locatorsFor(capture, node.index).find(({ route }) => route.steps.length > 1)?.value;
  if (!working) return undefined;
  const [, before, after] = /^(.*?)\/\.\.(\/\/?[^.].*)$/.exec(working) ?? [];
  if (after && pick([true, false])) return { kind: 'one .. short', working, broken: before + after, part: after };
  const found = [...working.matchAll(/@([\w-]+)="([^"]*)"/g)];
  if (found.length === 0) return undefined;
  const { 0: old, 1: attribute, 2: value, index } = pick(found);
  const [kind, [name, changed]] = pick(Object.entries(faultsOf([attribute!, value!], false, pick)));
  const part = `@${name}="${changed}"`;
  return { kind, working, broken: working.slice(0, index) + part + working.slice(index + old.length), part };
}

/** From the root, as Appium Inspector writes it for a node with no name. */
function byAbsolutePath(capture: Capture, node: RawNode, pick: Pick): Broken {
  const steps = [node, ...ancestorsOf(capture, node)].toReversed().map((one) => {
    const parent = parentOf(capture, one);
    const siblings = parent ? childrenOf(capture, parent) : capture.nodes.filter((other) => other.parent < 0);
    const alike = siblings.filter(({ className }) => className === one.className);
    return { tag: one.className, number: alike.length > 1 ? alike.indexOf(one) + 1 : 0 };
  });
  const written = steps.map(({ tag, number }) => `/${tag}${number ? `[${number}]` : ''}`);
  const at = pick([...steps.keys()]);
  const { tag, number } = steps[at]!;
  const faults = {
    'path class': [written[at]!.replace(tag, pick(CLASSES))],
    'path index': [`/${tag}[${(number || 1) + 1}]`],
    'path level added': [`/${pick(CLASSES.slice(3))}`, written[at]!],
    ...(at < steps.length - 1 && { 'path level lost': [] }),
  };
  const [kind, put] = pick(Object.entries(faults));
  const left = written.toSpliced(at, 1, ...put);
  const broken = `/hierarchy${left.join('')}`;
  const deepened = (step: string) =>
    left.flatMap((one, place) => (one === step ? [`/hierarchy${left.toSpliced(place, 0, '/*').join('')}`] : []));
  const made = { kind, working: `/hierarchy${written.join('')}`, broken, part: put[0] ?? written[at + 1]! };
  return put.length === 0 ? { ...made, deepened } : made;
}

/** One try. The caller checks that `working` finds the control alone, and that `broken` finds nothing. */
export function breakLocator(capture: Capture, control: SemanticNode, pick: Pick): Broken | undefined {
  const nodes = control.raw.map((raw) => capture.nodes[raw]!);
  const form = pick(['attributes', 'attributes', 'attributes', 'attributes', 'neighbour', 'neighbour', 'absolute']);
  if (form === 'attributes') return byAttributes(pick(nodes), pick);
  return form === 'neighbour' ? byNeighbour(capture, nodes[0]!, pick) : byAbsolutePath(capture, nodes[0]!, pick);
}
