// What the user's rules say of a step. docs/rules.md gives the order in which they count.
import type { Capture } from '../../../capture/capture';
import type { KeyName } from '../../../device/actions';
import { containsPoint } from '../../../geometry';
import { isHome } from '../../../recording/effects';
import { mentionsSecret } from '../../../redaction/secrets';
import { controlAt } from '../../../semantic/hit-test';
import type { SemanticNode } from '../../../semantic/screen';
import { semanticOf } from '../../../semantic/semantic';
import { isPlainText, type Resolved } from '../../steps/resolve';
import { isPrivileged, type PhoneStep } from '../../steps/steps';
import type { Ruling } from '../approval';
import { allowRuleFor, allows, holdRuleFor, holds, ownerOf, saysHeldLabel } from './naming';
import { describeRule, type Rule, type RuleOf, type RuleOffer } from './rule';

export interface RulesInForce {
  stored: Rule[];
  ofRun: Rule[];
}

/** A valid step on its screen. */
export interface RuledStep extends Resolved {
  step: PhoneStep;
  capture: Capture;
  /** The package that it would stop, or open: by a launch, a link, or an icon on the home screen. */
  opens?: string;
}

/** These lead out of any app, and do nothing in it. */
const WAYS_OUT: KeyName[] = ['back', 'home', 'wake'];
/** The ids in Android's prompts for a permission, and in those for an app that has crashed or hangs. */
const SYSTEM_PROMPT_ID =
  /(permissioncontroller|packageinstaller):id\/(permission_(allow|deny)|grant_dialog)|^android:id\/aerr_/;

export function judgeByRules({ stored, ofRun }: RulesInForce, ruled: RuledStep): Ruling {
  // Each list of apps counts by itself, so that a run's can narrow the stored one and never widen it.
  const refusal = whyOutside(stored, ruled) ?? whyOutside(ofRun, ruled);
  if (refusal) return { kind: 'refuse', why: refusal };
  const rules = [...stored, ...ofRun];
  for (const rule of rules) {
    const why = rule.kind === 'hold' && whyHeld(rule, ruled);
    if (why) return { kind: 'hold', why };
  }
  const control = allowableControl(ruled);
  const isLongPress = ruled.action.type === 'long_press';
  const isAllowed = (rule: Rule): boolean =>
    rule.kind === 'allow' &&
    Boolean(rule.isLongPress) === isLongPress &&
    !!control &&
    allows(rule, control, ruled.capture);
  return { kind: rules.some(isAllowed) ? 'allow' : 'none' };
}

export function offerRules(ruled: RuledStep): RuleOffer {
  const [control, touched] = [allowableControl(ruled), touchedControl(ruled)];
  return {
    allow: control && allowRuleFor(control, ruled.capture, ruled.action.type === 'long_press'),
    hold: touched && holdRuleFor(touched, ruled.capture),
  };
}

/** The control that gets the touch. For a text inside a row, that is the row. */
function touchedControl({ action, node, capture }: RuledStep): SemanticNode | undefined {
  return node && isPlainText(node) && 'point' in action ? (controlAt(capture, action.point) ?? node) : node;
}

/** A rule can allow only a step whose effect its control tells. So no swipe, key, secret, or text that acts as Enter. */
function allowableControl(ruled: RuledStep): SemanticNode | undefined {
  const { action } = ruled;
  const isPlain =
    action.type === 'type'
      ? !mentionsSecret(action.text) && !/[\r\n\t]/.test(action.text)
      : ['tap', 'long_press', 'set_progress'].includes(action.type);
  return isPlain ? touchedControl(ruled) : undefined;
}

const isWayOut = ({ action }: RuledStep): boolean => action.type === 'key' && WAYS_OUT.includes(action.key);
const leavesScreen = ({ action }: RuledStep): boolean => ['launch_app', 'stop_app', 'open_link'].includes(action.type);

function whyHeld(rule: RuleOf<'hold'>, ruled: RuledStep): string | undefined {
  const { step, action, node, capture, opens } = ruled;
  const why = `Your rule: ${describeRule(rule)}.`;
  if (!rule.control && opens === rule.app) return why;
  if (isWayOut(ruled) || leavesScreen(ruled) || isPrivileged(action)) return undefined;
  if (rule.control && reachedNodes(ruled).some((reached) => holds(rule, reached, capture))) return why;
  if (rule.app !== undefined && rule.app !== ownerOf(node, capture)) return undefined;
  const label = rule.control?.label;
  if (!rule.control || (label && step.type === 'visual_tap' && saysHeldLabel(step.target, label))) return why;
  const isBarePlace = !node && (action.type === 'tap' || action.type === 'long_press');
  return isBarePlace ? `${why} No control is known at that place, so it may be that one.` : undefined;
}

/** Every node that a step may set off: its target, what lies under the finger, and for Enter what is in focus. */
function reachedNodes({ action, node, destination, capture }: RuledStep): SemanticNode[] {
  const { nodes } = semanticOf(capture);
  if (action.type === 'key') return action.key === 'enter' ? nodes.filter(({ state }) => state.focused) : [];
  const point = 'point' in action ? action.point : 'from' in action ? action.from : undefined;
  const aimed = [node, destination, point && controlAt(capture, point)];
  return nodes.filter(
    (other) =>
      aimed.some((target) => target && (target.id === other.id || target.overlaps?.includes(other.id))) ||
      (point && isPlainText(other) && containsPoint(other.bounds, point)),
  );
}

/** Why a step is outside the apps that these rules keep the agent in, worded for the decider. */
function whyOutside(rules: Rule[], ruled: RuledStep): string | undefined {
  const apps = rules.flatMap((rule) => (rule.kind === 'stay' ? [rule.app] : []));
  const { action, node, capture, opens } = ruled;
  // A privileged step belongs to no app, and always waits for the user.
  if (apps.length === 0 || isWayOut(ruled) || isPrivileged(action)) return undefined;
  const kept = `The user keeps this run inside ${apps.join(', ')}`;
  if (opens !== undefined || leavesScreen(ruled)) {
    if (apps.includes(opens ?? '')) return undefined;
    return `${kept}, and that would ${action.type === 'stop_app' ? 'stop' : 'open'} ${opens ?? 'an app that cannot be told'}. Work there, or say that the goal needs another app.`;
  }
  const app = ownerOf(node, capture);
  if (apps.includes(app) || isInSystemPrompt(node, capture) || browsesHome(ruled)) return undefined;
  return `${kept}, and that step is in ${app || 'an app that cannot be told'}. Press back, or launch ${apps.length > 1 ? 'one of them' : 'it'}.`;
}

function isInSystemPrompt(node: SemanticNode | undefined, capture: Capture): boolean {
  const own = capture.nodes[node?.raw[0] ?? -1];
  return !!own && capture.nodes.some((raw) => raw.window === own.window && SYSTEM_PROMPT_ID.test(raw.resourceId));
}

/** Looking for an icon: scrolling, and the swipes that turn a page or open the list of apps. */
function browsesHome({ step, capture }: RuledStep): boolean {
  return (
    isHome(capture) && (step.type === 'scroll' || step.type === 'scroll_to' || (step.type === 'swipe' && !step.target))
  );
}
