import type { Capture } from '../../../capture/capture';
import { heightOf, onSameRow, widthOf } from '../../../geometry';
import type { SemanticNode } from '../../../semantic/screen';
import { semanticOf } from '../../../semantic/semantic';
import type { Risk } from '../approval';
import { mentionsIn, unknown } from './commands';
import { EFFECTS } from './languages/language';
import { hasPrice } from './prices';
import { idsOf } from './resource-ids';
import { screenLanguagesOf } from './screen-languages';
import { anyHas, type Command, ENGLISH } from './vocabulary';
import { plainWords } from './word-list';

/** Fields that act on Enter however tall they are. */
const ACTS_ON_ENTER = /\b(chat|message|msg|composer|comment|reply|prompt|terminal|console|command|shell)\b/;
/** A field for one line is about an eighth as high as the display is wide. */
const MIN_SHARE_OF_TALL_FIELD = 0.25;

function isNamed(list: 'search' | 'note', field: SemanticNode, capture: Capture): boolean {
  const label = field.unlabeled ? '' : field.label;
  return (
    anyHas(screenLanguagesOf(capture).vocabulariesFor(label), list, plainWords(label)) ||
    idsOf(field, capture).some((id) => ENGLISH.has(list, id))
  );
}

function commandsOf({ label }: SemanticNode, capture: Capture): Command[] {
  return mentionsIn(label, screenLanguagesOf(capture).vocabulariesFor(label));
}

/** A chat's box has its button at its side, whatever that is called. */
function isComposer(field: SemanticNode, capture: Capture): boolean {
  const sends = (node: SemanticNode): boolean =>
    commandsOf(node, capture).some(({ effect }) => effect === EFFECTS.send);
  const isBeside = ({ role, bounds }: SemanticNode): boolean =>
    role === 'button' && onSameRow(bounds, field.bounds) && widthOf(bounds) < widthOf(field.bounds) / 2;
  return sends(field) || semanticOf(capture).nodes.some((node) => isBeside(node) && (node.unlabeled || sends(node)));
}

/** Whether Enter only starts a new line there. A dump does not say so, which leaves the field's name, size and place. */
function takesLines(field: SemanticNode, capture: Capture): boolean {
  const isOneLine = field.state.password || capture.nodes[field.raw[0] ?? -1]?.attributes.multiline === 'false';
  const names = plainWords([field.label, ...idsOf(field, capture)].join(' '));
  if (isOneLine || isComposer(field, capture) || (ACTS_ON_ENTER.test(names) && !/\bbody\b/.test(names))) return false;
  const { width, height } = capture.size;
  if (heightOf(field.bounds) >= MIN_SHARE_OF_TALL_FIELD * Math.min(width, height)) return true;
  // The "Add a note" of a payment is one line, and Enter there may pay.
  const pays = (node: SemanticNode): boolean =>
    hasPrice(node.label) || commandsOf(node, capture).some(({ effect, isWeak }) => effect === EFFECTS.money && !isWeak);
  return isNamed('note', field, capture) && !semanticOf(capture).nodes.some((node) => node !== field && pays(node));
}

export function typingRisk(text: string, field: SemanticNode | undefined, capture: Capture): Risk | undefined {
  if (text.includes('\t')) return unknown('A tab can move to another control, and what follows can press it.');
  if (!/[\r\n]/.test(text) || (field && takesLines(field, capture))) return undefined;
  return unknown('A line break can act as Enter in this field, and send it.');
}

export function keyRisk(key: string, capture: Capture): Risk | undefined {
  const field = semanticOf(capture).nodes.find((node) => node.role === 'input' && node.state.focused);
  if (key === 'delete' || key === 'forward_delete') {
    return field ? undefined : unknown('With no field in focus, that key may delete what is selected.');
  }
  if (key !== 'enter' || (field && (isNamed('search', field, capture) || takesLines(field, capture)))) return undefined;
  return unknown('Enter may send or confirm what is in focus.');
}
