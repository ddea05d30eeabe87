import type { Capture } from '../../../capture/capture';
import type { PhoneAction } from '../../../device/actions';
import type { SemanticNode, SemanticScreen } from '../../../semantic/screen';
import { semanticOf } from '../../../semantic/semantic';
import { excerpt } from '../../../semantic/words';
import type { Risk } from '../approval';
import { isPlainText, type Resolved } from '../../steps/resolve';
import { mentionsSecret } from '../../../redaction/secrets';
import type { PhoneStep } from '../../steps/steps';
import { hasPhrase } from '../../steps/wording';
import { canRead, isAffirmative, isDismissive, riskyWordIn } from './words';

const risky = (why: string): Risk => ({ kind: 'risky', why });
const unknown = (why: string): Risk => ({ kind: 'unknown', why });

/** Undefined only for a step that code can tell is harmless. What it cannot judge is a risk too. */
export function assessRisk(step: PhoneStep, { action, node }: Resolved, capture: Capture): Risk | undefined {
  switch (action.type) {
    case 'tap':
    case 'long_press':
    case 'set_progress':
      if (step.type === 'visual_tap') return wordRisk('Its description', step.target) ?? placeRisk(node, capture);
      return placeRisk(node, capture);
    case 'type':
      if (mentionsSecret(action.text)) return risky('It types a secret.');
      return /[\r\n\t]/.test(action.text) ? unknown('A line break or tab can act as Enter, and send it.') : undefined;
    case 'swipe':
      return unknown('A swipe or drag can delete, answer or confirm, and nothing on the screen says so.');
    case 'scroll':
    case 'scroll_to':
      return ['left', 'right'].includes(action.direction) ? unknown('A sideways swipe can delete a row.') : undefined;
    case 'key':
      return keyRisk(action, capture);
    case 'open_link':
      return linkRisk(action.url);
    case 'launch_app':
      return undefined;
    case 'shell':
      return { ...risky('A shell command can read, change or delete anything that adb can.'), isAlwaysHeld: true };
    case 'install':
      return { ...risky('It installs an app, or replaces one.'), isAlwaysHeld: true };
  }
}

function wordRisk(where: string, text: string): Risk | undefined {
  const found = riskyWordIn(text);
  return found && risky(`${where} says ${excerpt(found.word)}, so it may ${found.effect}.`);
}

function placeRisk(node: SemanticNode | undefined, capture: Capture): Risk | undefined {
  if (!node) return unknown('No control is known at that place, so its effect cannot be judged.');
  if (isPlainText(node))
    return (
      wordRisk('Its text', node.label) ?? unknown('It is not marked as a control, so its effect cannot be judged.')
    );
  const screen = semanticOf(capture);
  const around = textAround(node, screen);
  // A dialog that asks "Cancel your booking?" turns its Cancel button around.
  if (isDismissive(node.label)) return screen.dialog && hasPhrase(around, 'cancel') ? ambiguous(node) : undefined;
  if (node.role === 'input') return undefined;
  const asks = screen.dialog || isAffirmative(node.label);
  return (
    wordRisk('Its label', node.label) ??
    wordRisk('Its resource id', idWords(node, capture)) ??
    (/^cancel\b/i.test(node.label) ? risky('It cancels something.') : undefined) ??
    (isInSystemPrompt(node, screen, capture) ? risky('It grants or installs something.') : undefined) ??
    (asks ? wordRisk(screen.dialog ? 'The dialog' : 'The screen', around) : undefined) ??
    (isAffirmative(node.label) && /\p{Sc}/u.test(around) ? risky('It goes ahead beside a price.') : undefined) ??
    unreadable(node, asks ? around : '')
  );
}

/** The node's own package counts too, because another app's window may be larger than the prompt. */
function isInSystemPrompt({ raw }: SemanticNode, { app }: SemanticScreen, { nodes }: Capture): boolean {
  const own = nodes[raw[0] ?? -1];
  return /permissioncontroller|packageinstaller/.test(`${app} ${own?.packageName} ${own?.resourceId}`);
}

function ambiguous(node: SemanticNode): Risk {
  return unknown(`The dialog is about cancelling, so ${excerpt(node.label)} could mean either answer.`);
}

function unreadable(node: SemanticNode, question: string): Risk | undefined {
  if (node.unlabeled || !node.label) return unknown('The control has no label, so its effect cannot be judged.');
  if (!canRead(node.label)) return unknown(`There are no words that Tapscope knows in ${excerpt(node.label, 40)}.`);
  if (question && !canRead(question)) return unknown('It answers a question in words that Tapscope does not know.');
  return undefined;
}

function textAround(node: SemanticNode, screen: SemanticScreen): string {
  return screen.nodes
    .filter((other) => other !== node && !other.unlabeled && !isDismissive(other.label))
    .map((other) => other.label)
    .join('\n');
}

/** `com.shop:id/btnPay_now` gives "btn Pay_now". */
function idWords(node: SemanticNode, capture: Capture): string {
  const names = node.raw.map((index) => capture.nodes[index]?.resourceId.replace(/^.*\//, '') ?? '');
  return names.join('\n').replace(/([a-z])([A-Z])/g, '$1 $2');
}

function keyRisk({ key }: Extract<PhoneAction, { type: 'key' }>, capture: Capture): Risk | undefined {
  const field = semanticOf(capture).nodes.find((node) => node.role === 'input' && node.state.focused);
  if (key === 'delete' || key === 'forward_delete') {
    return field ? undefined : unknown('With no field in focus, that key may delete what is selected.');
  }
  if (key !== 'enter') return undefined;
  const isSearch =
    field &&
    /\b(search|find|url|query)\b|搜索|搜尋/i.test(`${field.label} ${idWords(field, capture)}`.replaceAll('_', ' '));
  return isSearch ? undefined : unknown('Enter may send or confirm what is in focus.');
}

function linkRisk(url: string): Risk | undefined {
  const scheme = /^([a-z][a-z\d+.-]*):/i.exec(url)?.[1]?.toLowerCase() ?? '';
  if (/^(tel|sip|sms|smsto|mms|mmsto|mailto|upi|market|intent)$/.test(scheme)) {
    return risky(`A ${scheme}: link can call, send, pay or install.`);
  }
  const isPlain = /^(https?|geo)$/.test(scheme);
  return wordRisk('The link', url) ?? (isPlain ? undefined : unknown("An app's own link can do anything in that app."));
}
