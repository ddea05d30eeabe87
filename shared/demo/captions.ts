import type { Step } from '../agent/steps/steps';
import type { Capture } from '../capture/capture';
import type { KeyName } from '../device/actions';
import { isHome } from '../recording/effects';
import type { WholeStep } from '../recording/source';
import type { SemanticNode } from '../semantic/screen';
import { semanticOf } from '../semantic/semantic';
import { fold } from '../semantic/words';
import { isBackControl, isSamePage, lookOf } from './looks';
import { appNameOf, briefly, capitalised, itemNameOf, nameAmong, phrasesOfNode, quotable } from './names';

/** A label of only such a verb acts on the item that it stands in. */
const ON_ITEM =
  /^(add|remove|delete|edit|book|buy|order|play|pause|call|follow|install|open|select|choose|share|save|download|join|like|view|reserve|archive)( one( more)?)?$/i;
/** A label that begins with such a verb, and goes on, is a sentence already. */
const COMMAND =
  /^(add|remove|delete|edit|book|buy|place|pay|open|select|choose|share|save|send|view|show|see|go|get|create|start|continue|confirm|proceed|sign|log|check|turn|set|apply|allow|take|switch|use|try|clear|tap) \S/i;
const CART = /\b(cart|basket|bag|trolley)\b/i;

const KEYS: Partial<Record<KeyName, string>> = {
  back: 'Go back',
  home: 'Go to the home screen',
  recents: 'Show the recent apps',
  volume_up: 'Turn the volume up',
  volume_down: 'Turn the volume down',
};

/** Buttons that shout, as many do, are quoted in a normal voice. */
const calm = (label: string): string =>
  /^\P{Ll}*\p{Lu}{3}\P{Ll}*$/u.test(label) ? capitalised(label.toLowerCase()) : label;
const nameOf = (node?: SemanticNode): string | undefined => node && nameAmong(phrasesOfNode(node));
const kindOf = (node?: SemanticNode): string =>
  node?.role === 'input' ? 'the field' : node ? 'the item' : 'the screen';

/** A step as one short sentence. Of an item it gives the name alone, and it quotes nothing that looks personal. */
export function captionOf(whole: WholeStep): string {
  const { step, proposal } = whole.turn;
  const node = proposal?.node;
  const subject = nameOf(node) ?? kindOf(node);
  switch (step?.type) {
    case 'tap':
    case 'tap_text':
      return tapCaption(node, whole);
    case 'tap_at':
    case 'visual_tap': {
      const described = step.type === 'visual_tap' ? quotable(step.target) : undefined;
      return `${step.action === 'long_press' ? 'Touch and hold' : 'Tap'} ${described ?? nameOf(node) ?? 'the screen'}`;
    }
    case 'long_press':
      return `Touch and hold ${subject}`;
    case 'double_tap':
      return `Double-tap ${subject}`;
    case 'type':
      return typingCaption(step.text, node);
    case 'paste':
      return `Paste into ${subject}`;
    case 'copy':
      return 'Copy the text';
    case 'read':
      return node?.role === 'list' ? 'Read the list' : 'Read the screen';
    case 'drag': {
      const destination = nameOf(proposal?.destination);
      return `Drag ${subject} ${destination ? `to ${destination}` : (step.direction ?? '')}`.trim();
    }
    case 'visual_drag':
    case 'swipe_at':
      return 'Drag across the screen';
    case 'pinch':
      return `Zoom ${step.zoom}`;
    case 'scroll':
      return `Scroll ${step.direction}`;
    case 'scroll_to':
      return quotable(step.text) ? `Scroll to ${quotable(step.text)}` : `Scroll ${step.direction ?? 'down'}`;
    case 'swipe':
      return `Swipe ${step.direction}${nameOf(node) ? ` on ${subject}` : ''}`;
    case 'set_progress':
      return `Set ${nameOf(node) ?? 'the slider'} to ${Math.round(step.value)}%`;
    case 'key':
      if (step.key === 'back' && whole.before?.facts.keyboardShown) return 'Close the keyboard';
      return KEYS[step.key] ?? `Press ${capitalised(step.key.replace('_', ' '))}`;
    default:
      return systemCaption(step);
  }
}

function systemCaption(step: Step | undefined): string {
  if (step?.type === 'launch_app') return `Open ${appNameOf(step.app) ?? 'the app'}`;
  if (step?.type === 'stop_app') return `Close ${appNameOf(step.app) ?? 'the app'}`;
  if (step?.type === 'open_link')
    return `Open ${/^https?:\/\/(?:[^/?#]*@)?(?:www\.)?([^/?#:]+)/i.exec(step.url)?.[1] ?? 'the link'}`;
  if (step?.type === 'rotate') return 'Turn the phone';
  if (step?.type === 'grant') return 'Grant the permissions';
  return step?.type === 'install' ? 'Install the app' : 'Run a command on the phone';
}

function typingCaption(text: string, field: SemanticNode | undefined): string {
  const name = nameOf(field);
  if (text === '') return `Clear ${name ?? 'the field'}`;
  if (field?.state.password) return 'Enter the password';
  const typed = quotable(text);
  const about = `${field?.label} ${field?.resourceId} ${field?.value}`;
  if (!typed || /address|street/i.test(about)) return `Fill in ${name ?? 'the field'}`;
  if (/search/i.test(about)) return `Search for “${typed}”`;
  return name ? `Enter “${typed}” in ${name}` : `Enter “${typed}”`;
}

function tapCaption(node: SemanticNode | undefined, { before, after }: WholeStep): string {
  if (!node) return 'Tap the screen';
  const name = nameOf(node);
  if (node.role === 'input') return `Tap ${name ?? 'the field'}`;
  if (isBackControl(node)) return /^(close|cancel|dismiss)/i.test(node.label) ? `Tap ${name}` : 'Go back';
  const item = itemNameOf(node, before);
  const { checked } = node.state;
  if (node.role === 'switch') return `Turn ${checked ? 'off' : 'on'} ${name ?? item ?? 'the switch'}`;
  if (node.role === 'checkbox') return `${checked ? 'Untick' : 'Tick'} ${name ?? item ?? 'the box'}`;
  if (node.role === 'radio' || node.role === 'tab') return `Choose ${name ?? item ?? 'the option'}`;
  if (name && before && isHome(before)) return `Open ${name}`;

  const phrases = phrasesOfNode(node).map(calm);
  const [first = ''] = phrases;
  const place = /^(add|save|move) (to .+)$/i.exec(first);
  if (item && place && quotable(first))
    return withArticle(`${capitalised(place[1]!)} ${item} ${place[2]!.toLowerCase()}`);
  if (item && ON_ITEM.test(first)) {
    const cart = /^add$/i.test(first) && after && cartOn(after);
    return `${capitalised(first)} ${item}${cart ? ` to the ${cart}` : ''}`;
  }
  // A row's later lines describe it, so only a last phrase that follows figures is its command: "1 item · ₹29, View cart".
  const command = [first, ...(/\d/.test(first) ? phrases.slice(-1) : [])].find((phrase) => COMMAND.test(phrase));
  const sentence = command && briefly(command);
  if (sentence) return withArticle(capitalised(sentence));
  if (!name) return phrases.length > 0 ? 'Choose the item' : item ? `Tap the button beside ${item}` : 'Tap the button';
  return `${leadsToPageOf(name, before, after) ? 'Open' : 'Tap'} ${name}`;
}

function withArticle(sentence: string): string {
  return sentence.replace(/\b(view|open|to|from) (cart|basket|bag)$/i, (_, verb: string, cart: string) =>
    [verb, 'the', cart.toLowerCase()].join(' '),
  );
}

function cartOn(capture: Capture): string | undefined {
  return CART.exec(
    semanticOf(capture)
      .nodes.map(({ label }) => label)
      .join('\n'),
  )?.[0].toLowerCase();
}

/** Whether the tap opened another page, with the control's name as a heading. */
function leadsToPageOf(name: string, before?: Capture, after?: Capture): boolean {
  if (!before || !after || isSamePage(lookOf(before), lookOf(after))) return false;
  return semanticOf(after).nodes.some(({ label, actions }) => actions.length === 0 && fold(label) === fold(name));
}
