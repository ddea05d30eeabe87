import type { MediaSession } from '../../device/facts';
import { findLikely } from '../../target/find-likely';
import { messageOf } from '../../errors';
import { MASK } from '../../redaction/matcher';
import { findByText, showsText } from '../../semantic/find-text';
import type { SemanticNode, SemanticScreen } from '../../semantic/screen';
import { appOf, semanticOf } from '../../semantic/semantic';
import { excerpt } from '../../semantic/words';
import { appliesTo, type Check, describeCheck, isVisual } from './checks';
import { isConcealed, isFormatted, unspaced } from './formatted';
import { endsOnLiveText, restsOnLiveText } from './live-evidence';
import type { Turn } from '../run-state';
import type { VisionPort } from '../ports';
import type { Observation } from '../../device/phones';
import type { Picture } from '../../model/messages';
import type { CheckResult } from './verdict';
import { gist, hasPhrase } from '../steps/wording';

/** The phone at one time. `media` is there only where a check needed it and the phone told. */
export interface Moment {
  capture: Observation;
  media?: MediaSession[];
}

export interface Comparison {
  before: Moment;
  after: Moment;
  /** The screen that ids in the checks belong to. */
  chosenOn: SemanticScreen;
  vision: VisionPort;
  /** For the evidence of `done`: the turns that lie between the two moments. */
  turns?: Turn[];
}

type Finding = Pick<CheckResult, 'holds' | 'observed'>;
type ControlCheck = Extract<Check, { control: string }>;

/** Below this share of a region's pixels, a difference is a cursor or the clock. */
const CHANGED_SHARE = 0.005;
const LIVE_TEXT = 'that text changes by itself';

export async function evaluateChecks(checks: Check[], how: Comparison, signal: AbortSignal): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const check of checks) {
    const claim = describeCheck(withLabel(check, how.chosenOn));
    try {
      const now = await evaluateCheck(check, how.after, how, signal);
      const heldBefore = now.holds && !('pixels' in check) && (await wasTrueBefore(check, how, signal));
      const live = now.holds && !heldBefore && isLiveText(check, how) && { isLive: true, observed: LIVE_TEXT };
      results.push({ check, claim, ...now, ...live, heldBefore, visual: isVisual(check) });
    } catch (error) {
      signal.throwIfAborted();
      results.push({ check, claim, observed: messageOf(error), visual: isVisual(check) });
    }
  }
  return results;
}

function isLiveText(check: Check, how: Comparison): boolean {
  if ('appears' in check && hasLeftItsField(check.appears, how)) return false;
  const [before, after] = [how.before.capture, how.after.capture];
  return how.turns ? endsOnLiveText(check, before, after, how.turns) : restsOnLiveText(check, before, after);
}

/** What could not be told before may have held, and is no proof. A control that was not on screen yet is the exception. */
async function wasTrueBefore(check: Check, how: Comparison, signal: AbortSignal): Promise<boolean> {
  if ('appears' in check && hasLeftItsField(check.appears, how)) return false;
  const { holds } = await evaluateCheck(check, how.before, how, signal);
  return holds ?? !('control' in check && !how.before.capture.readFailure);
}

/** A message that stood only in its field, and now stands outside it, has appeared. */
function hasLeftItsField(text: string, { before, after }: Comparison): boolean {
  const showing = ({ capture }: Moment): SemanticNode[] => findByText(semanticOf(capture), text);
  const isField = ({ role }: SemanticNode): boolean => role === 'input';
  const [was, is] = [showing(before), showing(after)];
  return was.length > 0 && was.every(isField) && is.length > 0 && !is.some(isField);
}

/** With its id replaced by a label, so that the claim still reads on later screens. */
export function withLabel(check: Check, chosenOn: SemanticScreen): Check {
  const label = (name: string): string => chosenOn.nodes.find(({ id }) => id === name)?.label || name;
  if ('control' in check) return { ...check, control: label(check.control) };
  return 'pixels' in check ? { pixels: label(check.pixels) } : check;
}

/** Whether a check holds at one moment. Throws where it has no picture to go by. */
export async function evaluateCheck(
  check: Check,
  moment: Moment,
  how: Comparison,
  signal: AbortSignal,
): Promise<Finding> {
  const { capture, media } = moment;
  const screen = semanticOf(capture);
  if ('app' in check) {
    const app = appOf(capture);
    if (!app) return { observed: 'no app is in focus' };
    return hasPhrase(app, check.app) ? { holds: true } : { holds: false, observed: `${app} is in front` };
  }
  if ('media' in check) {
    if (!media) return { observed: 'the phone did not report its media' };
    const states = media.map(({ state }) => state);
    const holds = states.includes(check.media) && (check.media === 'playing' || !states.includes('playing'));
    const sessions = media.map((session) => `${session.packageName} is ${session.state}`);
    return { holds, observed: sessions.join(', ') || 'no media session' };
  }
  if ('visual' in check) {
    const { yes } = await how.vision.answer(pictureOf(capture), check.visual, signal);
    return yes === undefined ? { observed: 'the vision model could not tell' } : { holds: yes };
  }
  if ('pixels' in check) {
    const crop = check.pixels === 'screen' ? undefined : theControl(check.pixels, how.chosenOn, how.chosenOn).bounds;
    const [before, after] = [pictureOf(how.before.capture), pictureOf(capture)];
    const share = await how.vision.difference({ ...before, crop }, { ...after, crop }, signal);
    return { holds: share >= CHANGED_SHARE, observed: `${(share * 100).toFixed(1)}% of its pixels differ` };
  }
  if (capture.readFailure) return { observed: 'the tree could not be read' };
  if ('control' in check) return evaluateControl(check, screen, how.chosenOn);
  const shown = showsText(screen, 'appears' in check ? check.appears : check.gone);
  if (!shown && screen.webContentMissing) return { observed: "the page's content has not arrived" };
  return { holds: shown === 'appears' in check };
}

export function pictureOf({ screenshot, size, facts }: Observation): Picture {
  if (facts.isSecure)
    throw new Error('the app forbids pictures of its screen (FLAG_SECURE), so the screenshot is black');
  if (!screenshot) throw new Error('there is no screenshot, or it would show a secret');
  return { png: screenshot, display: size };
}

function controlsNamed(name: string, screen: SemanticScreen, chosenOn: SemanticScreen): SemanticNode[] {
  if (chosenOn.nodes.some(({ id }) => id === name)) {
    const node =
      screen === chosenOn ? chosenOn.nodes.find(({ id }) => id === name) : findLikely(chosenOn, name, screen);
    return node ? [node] : [];
  }
  return screen.nodes.filter((node) => hasPhrase(node.label, name));
}

function theControl(name: string, screen: SemanticScreen, chosenOn: SemanticScreen): SemanticNode {
  const [node, ...others] = controlsNamed(name, screen, chosenOn);
  if (!node || others.length > 0)
    throw new Error(`${node ? 'several nodes are' : 'nothing is'} called ${excerpt(name)}`);
  return node;
}

function evaluateControl(check: ControlCheck, screen: SemanticScreen, chosenOn: SemanticScreen): Finding {
  const able = controlsNamed(check.control, screen, chosenOn).filter((node) => appliesTo(check, node));
  const exact = able.filter((node) => gist(node.label) === gist(check.control));
  const [node, ...others] = exact.length > 0 ? exact : able;
  if (!node) return { observed: 'no such control is on the screen' };
  if (others.length > 0) return { observed: 'several controls have that name' };
  if ('checked' in check) return { holds: node.state.checked === check.checked };
  if ('selected' in check) return { holds: (node.state.selected ?? false) === check.selected };
  if ('enabled' in check) return { holds: !node.state.disabled === check.enabled };
  if (node.state.password) return { observed: 'a password field cannot be read back' };
  if (node.role === 'slider' && node.value === undefined) {
    const isShown = readingsOf(node).includes(parseFloat(String(check.value)));
    return isShown ? { holds: true } : { observed: 'this reader gives no slider values' };
  }
  const value = node.value ?? '';
  const wanted = String(check.value);
  const differs = { holds: false, observed: `it holds ${excerpt(value)}` };
  if (node.role === 'slider') return parseFloat(value) === parseFloat(wanted) ? { holds: true } : differs;
  if (unspaced(value) === unspaced(wanted)) return { holds: true };
  if (isFormatted(value, wanted)) return { holds: true, observed: `formatted as ${excerpt(value)}` };
  return isConcealed(value, wanted) || value.includes(MASK) ? { observed: 'the field hides what it holds' } : differs;
}

/** A slider's value; or, since a dump gives none, the numbers that are written beside it. */
export function readingsOf({ value, label, context = '' }: SemanticNode): number[] {
  return (value ?? `${label} ${context}`).match(/\d+(\.\d+)?/g)?.map(Number) ?? [];
}
