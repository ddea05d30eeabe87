// How a rule names a control: making a rule from a control, and telling whether a rule means a control.
import type { Capture } from '../../../capture/capture';
import { areaOf, boundsOf, centreOf } from '../../../geometry';
import { mentionsSecret } from '../../../redaction/secrets';
import type { SemanticNode } from '../../../semantic/screen';
import { semanticOf } from '../../../semantic/semantic';
import { fold } from '../../../semantic/words';
import { findExactly } from '../../../target/find-exactly';
import { nameOf, titleOf } from '../../../target/identity';
import { selectorOf } from '../../../target/selector';
import { hasPhrase } from '../../steps/wording';
import { PACKAGE_NAME, type RuleOf } from './rule';

/** A page with no more controls than this is a question and its answers, even where it is no dialog. */
const CONTROLS_OF_A_QUESTION = 3;
/** An unlabeled control that takes more of the screen is a surface, where the place says what a tap does. */
const SHARE_OF_A_SURFACE = 0.1;

/** The app that a control belongs to, which for a system prompt need not be the one in front. */
export function ownerOf(node: SemanticNode | undefined, capture: Capture): string {
  return capture.nodes[node?.raw[0] ?? -1]?.packageName || semanticOf(capture).app || capture.facts.packageName || '';
}

/**
 * The words that give a control its meaning. In a dialog that is all the rest of it. Flutter, Compose and web pages may
 * not show that something is a dialog, so a button with no id of the app's own counts as an answer to the text around it.
 */
function questionOf(node: SemanticNode, capture: Capture): string[] {
  const { nodes, dialog } = semanticOf(capture);
  const others = nodes.filter(({ id }) => id !== node.id);
  if (dialog) return others.map(nameOf).filter(Boolean);
  const middle = centreOf(node.bounds)[1];
  // The text around a chat's Send is the conversation, and what it sends is in the field.
  if (others.some(({ role, bounds }) => role === 'input' && bounds[1] <= middle && middle <= bounds[3])) return [];
  const hasOwnId = /^(?!android:).+:id\//.test(capture.nodes[node.raw[0] ?? -1]?.resourceId ?? '');
  const isQuestionPage = nodes.filter(({ actions }) => actions.includes('tap')).length <= CONTROLS_OF_A_QUESTION;
  return hasOwnId && !isQuestionPage ? [] : (node.surroundings ?? []);
}

/** Strict, since a wrong match sends a step unasked: the whole label, and the id with its digits. */
export function allows(rule: RuleOf<'allow'>, node: SemanticNode, capture: Capture): boolean {
  const { label, id, ...rest } = rule.control;
  const isSurface = !nameOf(node) && areaOf(node.bounds) > SHARE_OF_A_SURFACE * areaOf(boundsOf(capture.size));
  if (isSurface || node.overlaps?.length) return false;
  const question = questionOf(node, capture);
  const isQuestionUnread = semanticOf(capture).dialog && question.length === 0;
  return (
    (rule.app === undefined || rule.app === ownerOf(node, capture)) &&
    (label === undefined || fold(label) === fold(nameOf(node))) &&
    (id === undefined || id === (node.resourceId ?? '')) &&
    findExactly(rest, [node]).length > 0 &&
    (rule.question === undefined || (!isQuestionUnread && rule.question.join('\n') === question.join('\n')))
  );
}

const withoutNumbers = (text: string): string => (/\p{L}/u.test(text) ? text.replace(/\p{N}+/gu, ' ') : text);

/** Whether a text has the words of a label that is to be held. "Pay $5" also holds "Pay $7 now". */
export function saysHeldLabel(text: string, label: string): boolean {
  return hasPhrase(text, label) || hasPhrase(withoutNumbers(text), withoutNumbers(label));
}

/** Loose, since a wrong match only asks: the label's words anywhere in the control, and the id of any part of it. */
export function holds({ app, control = {} }: RuleOf<'hold'>, node: SemanticNode, capture: Capture): boolean {
  const { label, id, ...rest } = control;
  const ids = node.raw.map((index) => capture.nodes[index]?.resourceId.replace(/^.*:id\//, ''));
  return (
    (app === undefined || app === ownerOf(node, capture)) &&
    (!label || [nameOf(node), ...(node.texts ?? [])].some((text) => saysHeldLabel(text, label))) &&
    (!id || id === node.resourceId || ids.includes(id)) &&
    findExactly(rest, [node]).length > 0
  );
}

/** The narrowest rule that allows a control. There is none unless it means that control alone on this screen. */
export function allowRuleFor(node: SemanticNode, capture: Capture, isLongPress: boolean): RuleOf<'allow'> | undefined {
  const [app, control, question] = [ownerOf(node, capture), selectorOf(node), questionOf(node, capture)];
  const rule = { kind: 'allow' as const, app, control, question, ...(isLongPress && { isLongPress }) };
  if (!PACKAGE_NAME.test(app) || !(control.label || control.id) || mentionsSecret(JSON.stringify(rule)))
    return undefined;
  const meant = semanticOf(capture).nodes.filter((other) => allows(rule, other, capture));
  return meant.length === 1 && meant[0]?.id === node.id ? rule : undefined;
}

/** The rule that holds a control wherever its app shows it: by its title, or else by its id. */
export function holdRuleFor(node: SemanticNode, capture: Capture): RuleOf<'hold'> | undefined {
  const [app, label, id] = [ownerOf(node, capture), titleOf(node), node.resourceId];
  const control = label && !mentionsSecret(label) ? { label } : id && { id };
  return control && PACKAGE_NAME.test(app) ? { kind: 'hold', app, control } : undefined;
}
