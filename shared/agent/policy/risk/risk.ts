import type { Capture } from '../../../capture/capture';
import { mentionsSecret } from '../../../redaction/secrets';
import type { Resolved } from '../../steps/resolve';
import type { PhoneStep } from '../../steps/steps';
import type { Risk } from '../approval';
import { mentionRisk, risky, unknown } from './commands';
import { keyRisk, typingRisk } from './key-risk';
import { screenLanguagesOf } from './screen-languages';
import { tapRisk } from './tap-risk';
import { ENGLISH } from './vocabulary';

const STOPS = 'An app that is stopped loses what it has not saved.';
const GRANTS = 'It grants permissions, and Android does not ask.';

/** Undefined only for a step that code can tell is harmless. What it cannot judge is a risk too. */
export function assessRisk(step: PhoneStep, { action, node }: Resolved, capture: Capture): Risk | undefined {
  switch (action.type) {
    case 'tap':
    case 'double_tap':
    case 'long_press':
    case 'set_progress':
      return (step.type === 'visual_tap' ? descriptionRisk(step.target, capture) : undefined) ?? tapRisk(node, capture);
    case 'type':
      if (mentionsSecret(action.text)) return risky('It types a secret.');
      return typingRisk(action.text, node, capture);
    case 'drag':
    case 'swipe':
      return unknown('A swipe or drag can delete, answer or confirm, and nothing on the screen says so.');
    case 'scroll':
    case 'scroll_to':
      return ['left', 'right'].includes(action.direction) ? unknown('A sideways swipe can delete a row.') : undefined;
    case 'key':
      return keyRisk(action.key, capture);
    case 'open_link':
      return linkRisk(action.url);
    case 'stop_app':
      return unknown(STOPS);
    case 'launch_app':
      if (action.reset === 'data') return { ...risky('It erases all that the app has stored.'), isAlwaysHeld: true };
      if (action.grant?.length) return { ...risky(GRANTS), isAlwaysHeld: true };
      return action.reset && unknown(STOPS);
    case 'grant':
      return { ...risky(GRANTS), isAlwaysHeld: true };
    case 'read':
    case 'copy':
    case 'pinch':
    case 'rotate':
      return undefined;
    case 'shell':
      return { ...risky('A shell command can read, change or delete anything that adb can.'), isAlwaysHeld: true };
    case 'install':
      return { ...risky('It installs an app, or replaces one.'), isAlwaysHeld: true };
  }
}

function descriptionRisk(description: string, capture: Capture): Risk | undefined {
  return mentionRisk('Its description', description, screenLanguagesOf(capture).vocabulariesFor(description));
}

function linkRisk(url: string): Risk | undefined {
  const scheme = /^([a-z][a-z\d+.-]*):/i.exec(url)?.[1]?.toLowerCase() ?? '';
  if (/^(tel|sip|sms|smsto|mms|mmsto|mailto|upi|market|intent)$/.test(scheme)) {
    return risky(`A ${scheme}: link can call, send, pay or install.`);
  }
  const isPlain = /^(https?|geo)$/.test(scheme);
  return (
    mentionRisk('The link', url, [ENGLISH]) ??
    (isPlain ? undefined : unknown("An app's own link can do anything in that app."))
  );
}
