import { assessRisk } from '../../agent/policy/risk/risk';
import { isPhoneStep } from '../../agent/steps/steps';
import type { Check } from '../../agent/verify/checks';
import type { CheckResult } from '../../agent/verify/verdict';
import type { Capture } from '../../capture/capture';
import type { WholeStep } from '../../recording/source';
import { searchable } from '../../semantic/find-text';
import type { SemanticNode } from '../../semantic/screen';
import { appOf, semanticOf } from '../../semantic/semantic';
import { hasWords, ownTextsOf } from '../../target/find-as-written';
import { findLikely } from '../../target/find-likely';
import type { FlowCheck, FlowStep } from '../flow';
import { opening, proposeChecks, proposeTerms } from '../propose-checks';
import { hasWithheld } from '../withheld';
import { nameTarget } from './name-target';
import { changedPicture, isByHand, isSame, targetIn } from './recorded-step';

/** Their effect is checked by the step itself, or depends on the display. */
const SELF_CHECKING: FlowStep['type'][] = [
  'type',
  'paste',
  'hide',
  'rotate',
  'scroll',
  'scroll_to',
  'read',
  'copy',
  'wait',
  'launch',
];

/** What to check after a step: what its decider expected and saw, or else what the screen showed next. */
export function checksAfter(whole: WholeStep, step: FlowStep | undefined): FlowCheck[] {
  const { turn, before, after } = whole;
  // The check of a step by hand was a proposal too, and perhaps an earlier release's.
  const own = isByHand(turn) || step?.type === 'scroll' ? [] : checksThatHeld(whole);
  if (step?.type === 'set') return own.filter((check) => !('control' in check) || !isSame(check.control, step.control));
  if (!step || SELF_CHECKING.includes(step.type)) return own;
  const [best] = before && after ? proposeChecks(before, after) : [];
  // Not every tool can check a picture, playback or the app in front, and a `visual` check needs a model.
  const isInTree = (check: FlowCheck): boolean => 'appears' in check || 'gone' in check || 'control' in check;
  const isNeeded = !own.some(isInTree) || best?.kind === 'total';
  const caption = best && 'in' in best.check ? { appears: best.check.in?.[0] } : undefined;
  if (best && isNeeded)
    return [...own.filter((check) => !isSame(check, caption) && !isSame(check, best.check)), best.check];
  return own.length === 0 && changedPicture(turn) ? [{ pixels: 'screen' }] : own;
}

/** What must hold before a step that cannot be undone, such as the total before Pay. */
export function checksBefore(whole: WholeStep): FlowCheck[] {
  const { step, proposal } = whole.turn;
  if (!step || !isPhoneStep(step) || !proposal || !whole.before) return [];
  const resolved = { action: proposal.action, node: targetIn(whole) };
  const isTouch = ['tap', 'double_tap', 'long_press', 'key'].includes(resolved.action.type);
  if (!isTouch || assessRisk(step, resolved, whole.before)?.kind !== 'risky') return [];
  // A recorded tree does not tell which of its texts were live, and its card does.
  const live = proposal.card?.filter((line) => line.live).map(({ text }) => text) ?? [];
  const checks = proposeTerms(resolved, whole.before).map(({ check }) => check);
  return checks.filter((check) => !('appears' in check) || !live.some((text) => text.includes(check.appears)));
}

function checksThatHeld(whole: WholeStep): FlowCheck[] {
  const { step, expect = [], verdict, approved } = whole.turn;
  const given = step?.type === 'done' ? (step.evidence ?? []) : expect;
  const resultOf = (check: Check): CheckResult | undefined =>
    verdict?.results.find((result) => JSON.stringify(result.check) === JSON.stringify(check));
  // A check that only repeats what the step promises has no result of its own.
  const held = (check: Check): boolean => {
    const result = resultOf(check);
    return result ? result.holds === true && !result.isLive : verdict?.kind === 'verified' || approved === true;
  };
  return given
    .filter(held)
    .map((check) => asFlowCheck(check, whole))
    .filter((check) => !hasWithheld(check));
}

function asFlowCheck(check: Check, { seen, before, after }: WholeStep): FlowCheck {
  const shown = after ?? seen;
  if ('appears' in check) return { appears: inWholeWords(check.appears, shown) };
  if ('app' in check) return { app: (shown && appOf(shown)) || check.app };
  const idIn = (name: string): SemanticNode | undefined => seen && semanticOf(seen).nodes.find(({ id }) => id === name);
  if ('pixels' in check) return /^[a-z]+_\d+$/.test(check.pixels) ? { pixels: 'screen' } : check;
  if (!('control' in check)) return check;
  const node = idIn(check.control);
  const later = node && seen && shown && findLikely(semanticOf(seen), node.id, semanticOf(shown));
  const control = later ? nameTarget(later, shown) : node ? nameTarget(node, seen ?? before) : { label: check.control };
  return 'value' in check ? { control, value: String(check.value) } : { ...check, control };
}

/** An agent's check may be part of a word, and a flow's is not. */
function inWholeWords(text: string, capture: Capture | undefined): string {
  const nodes = capture ? semanticOf(capture).nodes : [];
  const texts = nodes.flatMap((node) => [...ownTextsOf(node).toReversed(), node.value ?? '']);
  if (texts.some((shown) => hasWords(shown, text))) return text;
  return opening(texts.find((shown) => searchable(shown).includes(searchable(text))) ?? text);
}
