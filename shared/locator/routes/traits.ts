import type { Capture, RawNode } from '../../capture/capture';
import { shortId } from '../../capture/short-names';
import { publicNodesOf } from '../../redaction/without-passwords';
import { hasRange, showsHint } from '../../semantic/fields';
import { attributesOf } from '../attributes';
import type { Trait, TraitAttribute } from './route';

/** Longer values make a locator hard to read, and are likelier to be edited. */
export const LONG_VALUE = 60;

/** Some traits of a node. `risk` ranks how likely they are to differ on the next run: an id is 0, and a clock 12. */
export interface Mark {
  traits: Trait[];
  risk: number;
  /** What makes it risky, in words for the user. */
  caution?: string;
}

/** What XML cannot hold, and so what no two tools write alike. */
const NOT_XML = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;
const GENERATED_ID = /\d{2}|[-_:]\d|\d[-_:]|^[^a-z]*$|\d[a-z]+\d/i;
const STATE_WORD = /^(on|off)$/i;

type Rating = Omit<Mark, 'traits'>;

function rateId(id: string): Rating {
  const name = shortId(id);
  if (name.includes('obfuscated')) return { risk: 7, caution: 'The id is obfuscated, and says nothing of the node.' };
  // An app's own ids are compiled in, digits and all. A web page makes its ids up as it loads.
  if (id.includes(':id/') || !GENERATED_ID.test(name)) return { risk: 0 };
  return { risk: 13, caution: 'The id looks generated, and may differ on the next load.' };
}

function rateWords(words: string, risk: number): Rating {
  const letters = words.match(/[\p{L}\p{M}]/gu)?.length ?? 0;
  const digits = words.match(/\p{N}/gu)?.length ?? 0;
  if (digits === 0) return { risk: letters === 0 ? risk + 3 : risk };
  const caution = 'It holds a number, which may change.';
  if (/\p{Sc}/u.test(words) && letters < 30) return { risk: risk + 11, caution: 'It holds a price, which may change.' };
  if (letters <= 2 * digits) return { risk: risk + 10, caution };
  return letters < 30 ? { risk: risk + 3, caution } : { risk: risk + 0.5 };
}

function rateText(node: RawNode): Rating {
  const isValue =
    (node.editable && !showsHint(node)) || hasRange(node) || (node.checkable && STATE_WORD.test(node.text));
  return isValue ? { risk: 15, caution: 'The text is its value, and changes with it.' } : rateWords(node.text, 2);
}

const remembered = new WeakMap<RawNode, { names: Mark[]; marks?: Mark[] }>();

function traitOf(capture: Capture, node: RawNode, attribute: TraitAttribute): Trait | undefined {
  const value = attributesOf(capture, node)[attribute];
  if (!value?.trim() || NOT_XML.test(value)) return undefined;
  // A toast is in Appium's page source for a moment, and a password belongs in no test.
  if (attribute === 'text' && (node.password || capture.toasts.includes(value))) return undefined;
  const shown = attributesOf(capture, publicNodesOf(capture)[node.index] ?? node)[attribute];
  return shown === value ? { attribute, value } : undefined;
}

/** What a node is called: its id, description, text and hint, one to a mark. */
export function namesOf(capture: Capture, node: RawNode): Mark[] {
  const known = remembered.get(node);
  if (known) return known.names;
  const name = (attribute: TraitAttribute, rate: (value: string) => Rating): Mark[] => {
    const trait = traitOf(capture, node, attribute);
    return trait ? [{ traits: [trait], ...rate(trait.value) }] : [];
  };
  const names = [
    ...name('resource-id', rateId),
    ...name('content-desc', (value) => rateWords(value, 1)),
    ...name('text', () => rateText(node)),
    ...name('hint', (value) => rateWords(value, 2.5)),
  ];
  remembered.set(node, { names });
  return names;
}

function both(a: Mark, b: Mark): Mark {
  const riskier = a.risk >= b.risk ? a : b;
  return { traits: [...a.traits, ...b.traits], risk: riskier.risk + 0.75, caution: riskier.caution };
}

/** What sort of node it is: its class, and whether it takes taps or scrolls. */
function kindsOf(capture: Capture, node: RawNode): Mark[] {
  const className = traitOf(capture, node, 'class');
  const ability = (['clickable', 'scrollable'] as const)
    .map((attribute) => traitOf(capture, node, attribute))
    .find((trait) => trait?.value === 'true');
  const kinds = [className, ability].flatMap((trait) => (trait ? [{ traits: [trait], risk: 0 }] : []));
  return kinds[0] && kinds[1] ? [...kinds, both(kinds[0], kinds[1])] : kinds;
}

/** Every worthwhile way to describe a node by its own attributes, least risky first. */
export function marksOf(capture: Capture, node: RawNode): Mark[] {
  const names = namesOf(capture, node);
  const known = remembered.get(node) ?? { names };
  if (known.marks) return known.marks;
  const kinds = kindsOf(capture, node);
  const named = [...names, ...names.flatMap((a, at) => names.slice(at + 1).map((b) => both(a, b)))];
  const isLayout = /(Layout|\.View|ViewGroup)$/.test(node.className);
  const kindOnly = kinds.map(({ traits, risk }) => ({
    traits,
    risk: risk + (isLayout === (traits[0]?.attribute === 'class') ? 7 : 6),
  }));
  const marks = [...named, ...named.flatMap((name) => kinds.map((kind) => both(name, kind))), ...kindOnly];
  return (known.marks = marks.sort((a, b) => a.risk - b.risk));
}

export function isNamed(mark: Pick<Mark, 'traits'>): boolean {
  return mark.traits.some(({ attribute }) => !['class', 'clickable', 'scrollable'].includes(attribute));
}
