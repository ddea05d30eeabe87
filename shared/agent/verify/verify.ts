import type { PhoneAction } from '../../device/actions';
import { describeCrash } from '../../device/crash';
import type { ScreenDiff } from '../../diff/changes';
import { describeDiff } from '../../diff/describe';
import { diffScreens } from '../../diff/diff';
import { withoutLive } from '../../diff/live';
import { findLikely } from '../../target/find-likely';
import { withoutClocks } from '../../diff/same-screen';
import type { SemanticNode, SemanticScreen } from '../../semantic/screen';
import { semanticOf } from '../../semantic/semantic';
import { excerpt } from '../../semantic/words';
import type { Check } from './checks';
import { type Comparison, evaluateChecks, readingsOf } from './evaluate';
import type { AimedAction } from '../steps/proposal';
import { confirmedBySending } from './read-moves';
import { readScroll } from './read-scroll';
import { explainTyping, wantedIn } from './read-typing';
import { isPrivileged, type PhoneStep } from '../steps/steps';
import { type CheckResult, type Verdict, verdictOf } from './verdict';

export interface Verification {
  verdict: Verdict;
  changes: string[];
}

/** Whether the tree may well not show this step's effect, so that the picture must be compared. */
export function actsOnPicture(step: PhoneStep): boolean {
  return ['visual_tap', 'visual_drag', 'tap_at', 'swipe', 'swipe_at', 'double_tap', 'drag', 'pinch'].includes(
    step.type,
  );
}

/** Judges a step that was sent. `proposal` is as it stood on the capture just before. */
export async function verifyStep(
  proposal: AimedAction,
  expect: Check[],
  how: Comparison,
  signal: AbortSignal,
): Promise<Verification> {
  const [before, after] = [how.before.capture, how.after.capture];
  const isReadable = !before.readFailure && !after.readFailure;
  const diff = isReadable ? withoutClocks(diffScreens(semanticOf(before), semanticOf(after))) : undefined;
  const changes = diff ? describeDiff(withoutLive(diff, before, after)) : [];
  if (before.facts.keyboardShown !== after.facts.keyboardShown) {
    changes.push(after.facts.keyboardShown ? 'the keyboard opened' : 'the keyboard closed');
  }

  const { crash } = after;
  if (crash) return { verdict: { kind: 'failed', why: describeCrash(crash), results: [], crash }, changes };

  const own = await readBack(proposal, diff, { ...how, chosenOn: semanticOf(before) }, signal);
  const isNew = ({ claim }: CheckResult): boolean => !own.some((result) => result.claim === claim);
  const expected = (await evaluateChecks(expect, how, signal)).filter(isNew);
  // A control that left with its screen cannot be read back, and that must not spoil what the decider's checks show.
  const told = expected.length > 0 ? own.filter(({ holds }) => holds !== undefined) : own;
  const results = [...told, ...expected];
  if (results.length > 0) return { verdict: verdictOf(results), changes };

  const hasPictures = before.screenshot && after.screenshot;
  const seen = hasPictures && changes.length === 0 ? await evaluateChecks([{ pixels: 'screen' }], how, signal) : [];
  if (seen[0]?.holds) changes.push('the picture changed');
  const verdict: Verdict =
    changes.length > 0 || !isReadable || isPrivileged(proposal.action)
      ? {
          kind: 'uncertain',
          why: 'Nothing was said to expect, so there is no proof that it did the right thing.',
          results: seen,
        }
      : { kind: 'failed', why: 'Nothing on the screen changed.', results: seen };
  return { verdict, changes };
}

/** What an action promises by its nature, whatever the decider expects of it. */
async function readBack(
  { action, node }: AimedAction,
  diff: ScreenDiff | undefined,
  how: Comparison,
  signal: AbortSignal,
): Promise<CheckResult[]> {
  const after = how.after.capture;
  const confirmed = confirmedBySending(action);
  if (confirmed) return [confirmed];
  if (action.type === 'set_progress' && node)
    return [readSlider(node, action.percent, how.chosenOn, semanticOf(after))];
  if (action.type === 'scroll') return diff ? [readScroll(action, how.before.capture, after, diff)] : [];
  if (action.type === 'type' && node) {
    const results = await evaluateChecks([{ control: node.id, value: wantedIn(node, action) }], how, signal);
    return results.map((result) =>
      result.holds === false ? explainTyping(result, action, node, how.before.capture, after) : result,
    );
  }
  if (action.type === 'launch_app' || action.type === 'open_link') {
    // The device layer has confirmed the focus, or thrown. What is left to prove is that it was not so already.
    const app = after.facts.packageName;
    const tells = action.type === 'launch_app' || app !== how.before.capture.facts.packageName;
    return app && tells ? evaluateChecks([{ app }], how, signal) : [];
  }
  return evaluateChecks(impliedChecks(action, node), how, signal);
}

function impliedChecks(action: PhoneAction, node: SemanticNode | undefined): Check[] {
  if (action.type === 'scroll_to') return [{ appears: action.text }];
  if (!node) return [];
  if (action.type !== 'tap' || node.state.checked === undefined) return [];
  return [{ control: node.id, checked: node.role === 'radio' || !node.state.checked }];
}

/** Android gives a slider's value in the app's own units and not its range, so only an equal number is proof. */
function readSlider(node: SemanticNode, percent: number, before: SemanticScreen, after: SemanticScreen): CheckResult {
  const claim = `${excerpt(node.label)} stands at ${percent}`;
  const slider = findLikely(before, node.id, after);
  if (slider && readingsOf(slider).includes(percent)) {
    return { claim, holds: true, heldBefore: readingsOf(node).includes(percent) };
  }
  if (slider?.value === undefined) return { claim, observed: 'this reader gives no slider values' };
  return { claim, holds: slider.value === node.value ? false : undefined, observed: `it reads ${slider.value}` };
}
