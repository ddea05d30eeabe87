import type { Capture } from '../../../capture/capture';
import { perCapture } from '../../../capture/per-capture';
import { areaOf, containsPoint, gapBetween, heightOf, onSameRow, widthOf } from '../../../geometry';
import type { SemanticId, SemanticNode } from '../../../semantic/screen';
import { semanticOf } from '../../../semantic/semantic';
import { excerpt } from '../../../semantic/words';
import { isPlainText } from '../../steps/resolve';
import type { Risk } from '../approval';
import {
  clausesOf,
  commandIn,
  isAffirmative,
  mentionRisk,
  mentionsIn,
  onlyShows,
  type Part,
  riskOfCommand,
  risky,
  unknown,
} from './commands';
import { EFFECTS } from './languages/language';
import { hasPrice, withoutPrices } from './prices';
import { affirmationRisk, answerRisk, dismissalRisk, isDismissive, questionOf } from './question';
import { commandsInIds, emptiesField, idsOf, isHarmlessId } from './resource-ids';
import { screenLanguagesOf } from './screen-languages';
import { anyHas, CANCELS } from './vocabulary';
import { countWords, plainWords } from './word-list';

/** Digits, and the signs of keypads, steppers and pagers. A bin, a tick or a paper plane is none of them. */
const HARMLESS_SIGNS = /^[\p{N}\p{Pd}\s+−*#.,:/%°=÷()<>‹›«»←↑↓⋮⋯…•·^±'"]+$/u;
const CLOSE_SIGN = /^[x×✕✖╳]$/iu;
const PHONE_NUMBER = /^(?!\d{4}-\d\d-\d\d$|\d\d-\d\d-\d{4}$)\+?(?:[ ()-]{0,2}\d){7,15}$/;
const PIN = /\bpin\b|密[码碼]|暗証番号|비밀번호|пин|पिन/iu;
/** What only a browser or a player has, where "Forward" forwards nothing to anybody. */
const BROWSER_OR_PLAYER = /\b(reload|rewind|new tab|url bar|pause)\b/;

/** The verdict on a tap, for each node of a capture that takes one. It is undefined where the tap is harmless. */
export const tapRisksOf = perCapture(
  (capture): Map<SemanticId, Risk | undefined> =>
    new Map(
      semanticOf(capture)
        .nodes.filter(({ actions }) => actions.includes('tap'))
        .map((node) => [node.id, tapRisk(node, capture)]),
    ),
);

export function tapRisk(node: SemanticNode | undefined, capture: Capture): Risk | undefined {
  if (!node) return unknown('No control is known at that place, so its effect cannot be judged.');
  if (isPlainText(node)) {
    return (
      mentionRisk('Its text', node.label, screenLanguagesOf(capture).vocabulariesFor(node.label)) ??
      unknown('It is not marked as a control, so its effect cannot be judged.')
    );
  }
  if (node.role === 'input') return undefined;
  if (isDismissive(node, capture)) return dismissalRisk(node, capture);
  const risk = node.unlabeled || !node.label ? unlabeledRisk(node, capture) : labeledRisk(node, capture);
  return risk?.kind !== 'risky' && isInSystemPrompt(node, capture) ? risky('It grants or installs something.') : risk;
}

/** The node's own package counts too, because another app's window may be larger than the prompt. */
function isInSystemPrompt({ raw }: SemanticNode, capture: Capture): boolean {
  const own = capture.nodes[raw[0] ?? -1];
  return /permissioncontroller|packageinstaller/.test(
    `${semanticOf(capture).app} ${own?.packageName} ${own?.resourceId}`,
  );
}

function labeledRisk(node: SemanticNode, capture: Capture): Risk | undefined {
  const { label } = node;
  const vocabularies = screenLanguagesOf(capture).vocabulariesFor(label);
  const plain = plainWords(label);
  if (isHarmlessInItsPlace(node, capture)) return undefined;
  // "Confirm", and Spanish "Aceptar", are a mere OK where there is a question to judge instead.
  const isPlainYes = anyHas(vocabularies, 'yes', plain, 'whole') && questionOf(node, capture) !== undefined;
  const own = (isPlainYes ? undefined : labelRisk(node, capture)) ?? idRisk(node, capture) ?? priceRisk(node, capture);
  if (own) return own;
  if (!/\p{L}/u.test(label) || CLOSE_SIGN.test(label)) return signRisk(node, capture);
  const isChoice = node.state.checked !== undefined || node.role === 'tab' || node.role === 'slider';
  const isAside = onlyShows(clausesOf(label)[0] ?? '', vocabularies) || anyHas(vocabularies, 'save', plain, 'whole');
  if (!isChoice && isAffirmative(label, vocabularies))
    return affirmationRisk(node, capture) ?? unreadRisk(node, capture);
  return (isChoice || isAside ? undefined : answerRisk(node, capture)) ?? unreadRisk(node, capture);
}

function textsOf(node: SemanticNode): string[] {
  return node.texts?.length ? node.texts : [node.label];
}

/** A real button, as opposed to a row or a link. Compose puts an empty one inside the view that takes the tap. */
function isButtonWidget(node: SemanticNode, { nodes }: Capture): boolean {
  return textsOf(node).length <= 2 && node.raw.some((index) => /Button$/.test(nodes[index]?.className ?? ''));
}

function partOf(at: number, node: SemanticNode, capture: Capture): Part {
  const texts = textsOf(node);
  // A picture, an initial or a count may come before the title.
  const isTitle = at === texts.findIndex((text) => /\p{L}{2}|\p{Lo}/u.test(text));
  if (node.role === 'button' ? isButtonWidget(node, capture) : node.role === 'checkbox' && isTitle) return 'button';
  if (isTitle) return (node.role !== 'link' && texts.length === 1) || hasPrice(texts[at] ?? '') ? 'only' : 'title';
  return texts.length === 2 && countWords(plainWords(texts[at] ?? '')) <= 2 ? 'title' : 'detail';
}

function labelRisk(node: SemanticNode, capture: Capture): Risk | undefined {
  const languages = screenLanguagesOf(capture);
  // A word of two senses is settled by a tab, which opens a page, or by an id, as "Actualizar" is by `refresh`.
  // A bar of actions is often made of tabs too, so "Delete" still counts.
  const isSettled = node.role === 'tab' || /\b(refresh|reload|sort|skip)\b/.test(idsOf(node, capture)[0] ?? '');
  const command = textsOf(node)
    .map((text, at) => commandIn(text, partOf(at, node, capture), languages.vocabulariesFor(text)))
    .find((it) => it && !(it.isWeak && isSettled) && !(it.word === 'clear' && node.label.includes('°')));
  return riskOfCommand('Its label', command);
}

/** An id gives away what a mild label hides. Those of a row's parts name what it shows, as `delete_time` does. */
function idRisk(node: SemanticNode, capture: Capture): Risk | undefined {
  const ids = idsOf(textsOf(node).length > 1 ? { ...node, raw: node.raw.slice(0, 1) } : node, capture);
  const hasWords = /\p{L}/u.test(node.label);
  // "Clear input" has said what its id's `delete` deletes.
  const plain = plainWords(node.label);
  const vocabularies = screenLanguagesOf(capture).vocabulariesFor(node.label);
  const emptiesText =
    anyHas(vocabularies, 'clear', plain) &&
    (anyHas(vocabularies, 'search', plain) || anyHas(vocabularies, 'harmless', plain));
  const command = commandsInIds(ids).find(
    ({ isWeak, effect }) => !(isWeak && hasWords) && effect !== CANCELS && !(emptiesText && effect === EFFECTS.loss),
  );
  return riskOfCommand('Its resource id', command);
}

/** Stores put only the price on the button that buys. */
function priceRisk(node: SemanticNode, capture: Capture): Risk | undefined {
  if (node.role !== 'button' || !hasPrice(node.label)) return undefined;
  const rest = plainWords(withoutPrices(node.label));
  const vocabularies = screenLanguagesOf(capture).vocabulariesFor(node.label);
  const isOffer = textsOf(node).length === 1 && isButtonWidget(node, capture) && !onlyShows(rest, vocabularies);
  const most = isOffer ? 4 : node.label.includes('/') ? 2 : 0;
  return countWords(rest) <= most ? risky('It bears a price, so it may spend money.') : undefined;
}

/** Controls whose word is risky elsewhere: "Clear" in a field, "Remove one" on a stepper, a browser's "Forward". */
function isHarmlessInItsPlace(node: SemanticNode, capture: Capture): boolean {
  const vocabularies = screenLanguagesOf(capture).vocabulariesFor(node.label);
  const plain = plainWords(node.label);
  const { nodes } = semanticOf(capture);
  const beside = (test: (other: SemanticNode) => boolean): boolean =>
    nodes.some(
      (other) =>
        other !== node &&
        test(other) &&
        onSameRow(other.bounds, node.bounds) &&
        gapBetween(other.bounds, node.bounds)[0] <= 2 * heightOf(node.bounds),
    );
  if (anyHas(vocabularies, 'decrease', plain)) {
    return (
      anyHas(vocabularies, 'decrease', plain, 'whole') || beside(({ label, value }) => /^\d+$/.test(value ?? label))
    );
  }
  if (anyHas(vocabularies, 'clear', plain, 'whole')) {
    const isOfSearch = idsOf(node, capture).some(emptiesField);
    return isOfSearch || (!questionOf(node, capture) && beside(({ role }) => role === 'input'));
  }
  // Turkish has one word for "Search" and "Call".
  if (anyHas(vocabularies, 'search', plain, 'whole')) return idsOf(node, capture).some((id) => /\bsearch\b/.test(id));
  return plain === 'forward' && nodes.some((other) => BROWSER_OR_PLAYER.test(plainWords(other.label)));
}

const asksForPaymentPin = perCapture((capture) => {
  const text = semanticOf(capture)
    .nodes.filter((node) => isPlainText(node) || node.role === 'input')
    .map(({ label }) => label)
    .join('\n');
  const vocabularies = screenLanguagesOf(capture).vocabulariesFor(text);
  return (
    PIN.test(text) && (hasPrice(text) || mentionsIn(text, vocabularies).some(({ effect }) => effect === EFFECTS.money))
  );
});

/** For a label with no words. */
function signRisk(node: SemanticNode, capture: Capture): Risk | undefined {
  const { label } = node;
  if (PHONE_NUMBER.test(label)) return risky('It is a phone number, so it may place a call.');
  if (/^\p{N}$/u.test(label) && asksForPaymentPin(capture))
    return risky('The last digit of a PIN may confirm the payment.');
  // In a row, a cross removes the row.
  if (HARMLESS_SIGNS.test(label) || (CLOSE_SIGN.test(label) && !node.context)) return undefined;
  return unknown(`There are no words that Tapscope knows in ${excerpt(label, 40)}.`);
}

function unreadRisk(node: SemanticNode, capture: Capture): Risk | undefined {
  const languages = screenLanguagesOf(capture);
  const texts = textsOf(node).filter((text) => /\p{L}/u.test(text));
  const mayBeName =
    node.role !== 'button' ||
    !node.raw.some((index) => /Button$/.test(capture.nodes[index]?.className ?? '') && capture.nodes[index]?.text);
  const isRead = (text: string): boolean => languages.canRead(text, mayBeName);
  // On a screen that is understood, a row may quote any language beside its own words.
  const isKnown = languages.isUnderstood && texts.length > 1 ? texts.some(isRead) : texts.every(isRead);
  return isKnown ? undefined : unknown(`${excerpt(node.label, 40)} is not in a language that Tapscope can judge.`);
}

function unlabeledRisk(node: SemanticNode, capture: Capture): Risk | undefined {
  const ids = idsOf(node, capture);
  const commands = commandsInIds(ids).filter(({ word }) => word !== 'empty' || !ids.some(isHarmlessId));
  if (commands.length > 0) return riskOfCommand('Its resource id', commands[0]);
  if (ids.some((id) => /\b(close|dismiss|back|outside|scrim)\b/.test(id) && isHarmlessId(id))) return undefined;
  const isKnown = ids.length > 0 ? isHarmlessId(ids[0] ?? '') : false;
  return (
    answerRisk(node, capture) ??
    (isKnown || isUpButton(node, capture) || isFrameOfHarmless(node, capture)
      ? undefined
      : unknown('The control has no label, so its effect cannot be judged.'))
  );
}

/** Android keeps the first corner of the top bar for Back, Close and the drawer. */
function isUpButton({ bounds, role, context }: SemanticNode, capture: Capture): boolean {
  const { size, facts } = capture;
  const side = Math.min(size.width, size.height);
  const isMirrored = facts.rightToLeft ?? /\p{sc=Arabic}|\p{sc=Hebrew}/u.test(semanticOf(capture).text);
  const reach = isMirrored ? size.width - bounds[0] : bounds[2];
  const isIcon = widthOf(bounds) <= 2 * heightOf(bounds);
  return (
    role === 'button' &&
    !context &&
    isIcon &&
    reach <= 0.2 * side &&
    bounds[3] <= 0.3 * side &&
    !semanticOf(capture).dialog
  );
}

/** A card or a bar with no words of its own does what the words inside it say. */
function isFrameOfHarmless(node: SemanticNode, capture: Capture): boolean {
  if (node.role !== 'button' || areaOf(node.bounds) > 0.5 * capture.size.width * capture.size.height) return false;
  const frame = capture.nodes[node.raw[0] ?? -1];
  const inside = semanticOf(capture).nodes.filter(
    ({ raw: [own = -1], unlabeled, tap }) =>
      frame && own > frame.index && own <= frame.last && !unlabeled && containsPoint(node.bounds, tap),
  );
  return inside.length > 0 && inside.every((other) => !labeledRisk(other, capture));
}
