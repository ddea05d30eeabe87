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
import { anyHas, ENGLISH } from './vocabulary';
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

/** Whether Enter only starts a new line there. A dump does not say so, which leaves the field's name, size and place. */
function takesLines(field: SemanticNode, capture: Capture): boolean {
  const raw = capture.nodes[field.raw[0] ?? -1];
  const { nodes } = semanticOf(capture);
  const languages = screenLanguagesOf(capture);
  const names = plainWords([field.label, ...idsOf(field, capture)].join(' '));
  const sends = (node: SemanticNode): boolean =>
    mentionsIn(node.label, languages.vocabulariesFor(node.label)).some(({ effect }) => effect === EFFECTS.send);
  // A chat's box has its button beside it, whatever that is called.
  const isComposer =
    sends(field) ||
    nodes.some(
      (node) =>
        node.role === 'button' &&
        onSameRow(node.bounds, field.bounds) &&
        node.bounds[0] >= field.bounds[0] + widthOf(field.bounds) / 2 &&
        (node.unlabeled || sends(node)),
    );
  if (field.state.password || isComposer || raw?.attributes.multiline === 'false') return false;
  if (ACTS_ON_ENTER.test(names) && !/\bbody\b/.test(names)) return false;
  const isTall = heightOf(field.bounds) >= MIN_SHARE_OF_TALL_FIELD * Math.min(capture.size.width, capture.size.height);
  // The "Add a note" of a payment is one line, and Enter there may pay.
  return (
    isTall ||
    (isNamed('note', field, capture) &&
      !nodes.some(
        ({ label }) =>
          hasPrice(label) ||
          mentionsIn(label, languages.vocabulariesFor(label)).some(
            ({ effect, isWeak }) => effect === EFFECTS.money && !isWeak,
          ),
      ))
  );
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
