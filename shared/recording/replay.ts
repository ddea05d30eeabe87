import { type Check, isVisual } from '../agent/verify/checks';
import type { Decider, Decision, HandOver } from '../agent/ports';
import type { Observation } from '../device/phones';
import type { Proposal } from '../agent/steps/proposal';
import type { Prompt } from '../model/messages';
import type { Reply } from '../agent/prompt/reply';
import type { Turn } from '../agent/run-state';
import { placeholdersIn } from '../redaction/secrets';
import { PLACEHOLDER } from '../redaction/matcher';
import { type Step, targetOf } from '../agent/steps/steps';
import { describeNode } from '../agent/steps/wording';
import type { Capture } from '../capture/capture';
import { describeDiff } from '../diff/describe';
import { diffScreens } from '../diff/diff';
import { sameButForLive, withSpotsOf } from '../diff/live';
import { cardChange } from '../agent/card/card';
import { changeOfCard, heldCardOf } from '../agent/steps/recheck';
import { finderDespiteLive } from '../target/find-despite-live';
import { mapPoint, type Point } from '../geometry';
import { showsText } from '../semantic/find-text';
import type { SemanticNode, SemanticScreen } from '../semantic/screen';
import { appOf, semanticOf } from '../semantic/semantic';
import { excerpt, shorten } from '../semantic/words';
import { findRecorded } from '../target/find-recorded';
import { isWhole, scriptOf } from './script';
import { Search } from './search';
import type { Source, WholeStep } from './source';

export const REPLAY = { kind: 'replay', name: 'a replay' } as const;
const DIFFERENCES_SHOWN = 8;

/** Asked when the app has changed. A decider that it gives has the rest of the run. */
export type OfferHandOver = (why: string, signal: AbortSignal) => Promise<Decider | undefined>;

/** The recording as the decider. It only proposes: its steps pass the same gate and verification as a model's. */
export class Replay implements Decider<Decision | HandOver> {
  readonly kind = REPLAY.kind;
  readonly name = REPLAY.name;
  readonly seesImages = false;
  readonly waitsForUser = true;
  readonly followsScript = true;
  private readonly script: AsyncGenerator<WholeStep, undefined>;
  /** The recording's placeholders, and those of this run that stand for the same secrets. */
  private readonly secrets = new Map<string, string>();
  private step?: WholeStep;
  /** What the turn before was for. */
  private last: 'step' | 'search' | { secret: string } = 'search';
  /** The step that was sent last, with the texts that it should have brought and that may only be out of sight. */
  private owed?: { step: WholeStep; texts: string[] };
  private search = new Search(true);
  private replayed = 0;

  constructor(
    private readonly source: Source,
    private readonly offerHandOver?: OfferHandOver,
  ) {
    this.script = scriptOf(source);
  }

  async decide(_prompt: Prompt, signal: AbortSignal, capture: Observation, last?: Turn): Promise<Decision | HandOver> {
    const next = this.judge(last, capture) ?? (await this.propose(capture));
    if (typeof next !== 'string') return next;
    const successor = await this.offerHandOver?.(next, signal);
    if (successor) return { successor };
    const step = { type: 'blocked', reason: 'The replay cannot go on' } as const;
    return { reply: { step }, result: { outcome: 'blocked', reason: next } };
  }

  /** Takes in what came of the last turn. Returns why the replay cannot go on, if so. */
  private judge(turn: Turn | undefined, capture: Observation): string | undefined {
    const [step, last] = [this.step, this.last];
    this.last = 'search';
    // A dropped step never reached the phone, and is simply proposed again.
    if (!turn || turn.status === 'dropped') return undefined;
    const at = `Stopped at step ${(step ?? this.owed?.step)?.entry.number} of the recording`;
    if (turn.status !== 'taken') return `${at}: ${turn.description} was ${turn.status}. ${turn.note ?? ''}`.trim();
    if (typeof last === 'object') {
      if (!turn.placeholder) return `${at}: it types a secret, and none was given.`;
      this.secrets.set(last.secret, turn.placeholder);
    }
    if (last !== 'step' || !step) return undefined;

    this.step = undefined;
    this.replayed++;
    const { before, after } = step;
    const opens = ['launch_app', 'open_link'].includes(step.turn.step?.type ?? '');
    const isEntering = opens || Boolean(before && after && appOf(before) !== appOf(after));
    this.search = new Search(isEntering);
    const isDone = step.turn.step?.type === 'done';
    const wentWorse = isDone || (turn.verdict?.kind === 'failed' && step.turn.verdict?.kind !== 'failed');
    // How far a list scrolls depends on the display, and the next target is searched for anyway.
    if (!wentWorse || step.turn.step?.type.startsWith('scroll')) return undefined;
    const failed = turn.verdict?.results.filter(({ holds }) => holds === false) ?? [];
    // All that the recorded step seemed to change was live text.
    const isIdle = failed.length === 0 && !isDone && before && after;
    if (isIdle && sameButForLive(withSpotsOf(capture, before), withSpotsOf(capture, after))) return undefined;
    // The app was in front already.
    if (isEntering && failed.length === 0 && after && appOf(after) === appOf(capture)) return undefined;
    const texts = failed.flatMap(({ check }) => (check && 'appears' in check ? [check.appears] : []));
    if (texts.length > 0 && texts.length === failed.length) return void (this.owed = { step, texts });
    const why = [turn.verdict?.why, turn.note].filter(Boolean).join(' ');
    return `${at}, ${turn.description}. ${why}${difference(step.after ?? step.seen, capture)}`;
  }

  private async propose(capture: Observation): Promise<Decision | string> {
    const screen = semanticOf(capture);
    if (this.owed) {
      const { step, texts } = this.owed;
      const [text] = (this.owed.texts = texts.filter((owed) => !showsText(screen, owed)));
      if (text) return this.seek(step, `${excerpt(text)} did not appear`, step.after, capture);
      this.owed = undefined;
      this.search = new Search(this.search.isEntering);
    }
    const whole = (this.step ??= (await this.script.next()).value);
    const recorded = whole?.turn.step;
    if (!whole || !recorded) return this.finish();

    const { before, turn } = whole;
    const node = turn.proposal?.node;
    let step: Step = recorded;
    const readsList = recorded.type === 'read' && node?.role === 'list';
    if (node && !readsList && isAimed(recorded, node.actions.includes('tap') && !node.unlabeled)) {
      const found =
        findRecorded(node, before && semanticOf(before), screen) ??
        (before && findByCard(turn.proposal!, before, capture));
      if (!found) return this.seek(whole, missingOn(screen, node), before, capture);
      if (found.state.checked !== node.state.checked) {
        const is = `${describeNode(found)} is ${found.state.checked ? 'on' : 'off'} already`;
        return `Stopped at step ${whole.entry.number} of the recording: ${is}, so the step would do the opposite.`;
      }
      step = retargeted(recorded, found.id);
      const destination = turn.proposal?.destination;
      if (step.type === 'drag' && destination) {
        const onto = findRecorded(destination, before && semanticOf(before), screen);
        if (!onto) return this.seek(whole, missingOn(screen, destination), before, capture);
        step = { ...step, to: { id: onto.id } };
      }
    } else if (recorded.type === 'scroll' || recorded.type === 'scroll_to' || readsList) {
      const list = node && findRecorded(node, before && semanticOf(before), screen);
      step = { ...recorded, target: list && { id: list.id } };
    } else if (before && needsItsApp(recorded) && appOf(before) !== appOf(capture)) {
      return this.seek(whole, `${appOf(before)} is not in front`, before, capture);
    } else if (turn.proposal && recorded.type !== 'swipe') {
      step = byPlace(turn.proposal, capture) ?? recorded;
    }

    if (step.type === 'type') {
      const secret = placeholdersIn(step.text).find((placeholder) => !this.secrets.has(placeholder));
      if (secret) {
        this.last = { secret };
        const question = `The recording does not keep secrets. Which one goes into the field${node?.label ? ` (${shorten(node.label, 80)})` : ''}?`;
        return { reply: { step: { type: 'ask', question, secret: true } } };
      }
      step = { ...step, text: step.text.replace(PLACEHOLDER, (found) => this.secrets.get(found) ?? found) };
      // Every password that was typed by hand has this same placeholder.
      this.secrets.delete('{{secret}}');
    }
    if (step.type === 'done') {
      const evidence = checksFor(step.evidence, whole, capture);
      if (evidence.length === 0) return this.finish();
      step = { ...step, evidence };
    }
    this.last = 'step';
    const expect = step.type.startsWith('scroll') ? [] : checksFor(turn.expect, whole, capture);
    const reply: Reply = { reason: `Step ${whole.entry.number} of the recording.`, step, expect };
    const isGuess = step.type.endsWith('_at') && !(before && sameButForLive(before, capture));
    return { reply: { ...reply, hold: isGuess } };
  }

  private seek(
    whole: WholeStep,
    missing: string,
    recorded: Capture | undefined,
    capture: Observation,
  ): Decision | string {
    const step = this.search.next(recorded, capture);
    const { number, description } = whole.entry;
    // Scrolling to a target and closing the keyboard will be needed again next time. Finding the page will not.
    const isDetour = step?.type === 'launch_app' || (step?.type === 'key' && !capture.facts.keyboardShown);
    if (step) return { reply: { reason: `Looking for what step ${number} needs: ${missing}.`, step }, isDetour };
    const shown = difference(recorded, this.search.firstSeen ?? capture);
    return `Stopped at step ${number} of the recording, ${description}: ${missing}.${shown}`;
  }

  private finish(): Decision | string {
    if (this.replayed === 0) return 'The recording has no step that reached the phone, so there is nothing to replay.';
    const summary = `Replayed every step.${isWhole(this.source) ? '' : ' The recorded run ended there, before its goal was shown to be met.'}`;
    return { reply: { step: { type: 'done', summary } }, result: { outcome: 'completed', reason: summary } };
  }
}

/** Finds a recorded target among other text than it was recorded with, provided that its card shows the same. */
function findByCard(proposal: Proposal, recorded: Capture, now: Capture): SemanticNode | undefined {
  const { action, risk, card } = proposal;
  const node = semanticOf(recorded).nodes.find(({ id }) => id === proposal.node?.id);
  const found = node && finderDespiteLive(recorded, now)(node);
  if (!found) return undefined;
  const today = { action, node: found };
  if (!changeOfCard({ action, node, risk, capture: recorded }, today, now)) return found;
  // The recorded card tells what was live then, which today's few reads may not have shown yet.
  return card?.some(({ live }) => live) && !cardChange(card, heldCardOf(today, now, risk)) ? found : undefined;
}

function missingOn({ nodes }: SemanticScreen, node: SemanticNode): string {
  const hasNamesake = !node.context && nodes.some(({ role, label }) => role === node.role && label === node.label);
  return `${describeNode(node)} is ${hasNamesake ? 'there, but what stands around it has changed' : 'not on the screen'}`;
}

/** Whether the step is done again on its node. One aimed at a place is, where a named control lay there. */
function isAimed(step: Step, isNamedControl: boolean): boolean {
  if (step.type === 'scroll' || step.type === 'scroll_to') return false;
  if (step.type === 'tap_at' || step.type === 'visual_tap') return isNamedControl;
  return step.type === 'tap_text' || targetOf(step) !== undefined;
}

/** With no vision model and no named node, all that is known of a target is its place. */
function byPlace({ action, display }: Proposal, { size }: Capture): Step | undefined {
  const now = (point: Point): Point => mapPoint(point, display, size);
  if (action.type === 'swipe') return { type: 'swipe_at', from: now(action.from), to: now(action.to) };
  if (action.type !== 'tap' && action.type !== 'long_press') return undefined;
  const [x, y] = now(action.point);
  return { type: 'tap_at', x, y, action: action.type };
}

function needsItsApp(step: Step): boolean {
  if (step.type === 'key') return step.key !== 'home';
  return !['launch_app', 'stop_app', 'open_link', 'shell', 'install', 'wait', 'done'].includes(step.type);
}

function retargeted(step: Step, id: string): Step {
  if (step.type === 'visual_tap' || step.type === 'tap_at') return { type: step.action ?? 'tap', target: { id } };
  return targetOf(step) ? ({ ...step, target: { id } } as Step) : { type: 'tap', target: { id } };
}

/** The recorded checks with their ids found again. A question about the picture needs a model, and is left out. */
function checksFor(checks: Check[] = [], { seen }: WholeStep, capture: Capture): Check[] {
  const recorded = seen && semanticOf(seen);
  const rename = (name: string): string => {
    const node = recorded?.nodes.find(({ id }) => id === name);
    return node ? (findRecorded(node, recorded, semanticOf(capture))?.id ?? node.label) : name;
  };
  return checks.flatMap((check): Check[] => {
    if ('pixels' in check) return [{ pixels: rename(check.pixels) }];
    if (isVisual(check) || placeholdersIn(JSON.stringify(check)).length > 0) return [];
    return ['control' in check ? { ...check, control: rename(check.control) } : check];
  });
}

function difference(recorded: Capture | undefined, now: Capture): string {
  if (!recorded) return '';
  if (appOf(recorded) !== appOf(now))
    return `\nThe recording has ${appOf(recorded)} in front, and now ${appOf(now)} is.`;
  const { added, removed, changed } = diffScreens(semanticOf(recorded), semanticOf(now));
  const reworded = changed.filter(({ what }) => what.some((aspect) => aspect !== 'moved'));
  const lines = [
    ...describeDiff({ added: [], removed, changed: [] }),
    ...describeDiff({ added, removed: [], changed: reworded }),
  ];
  const more = lines.length > DIFFERENCES_SHOWN ? [`and ${lines.length - DIFFERENCES_SHOWN} more`] : [];
  const shown = [...lines.slice(0, DIFFERENCES_SHOWN), ...more].map((line) => `\n  ${line}`);
  return lines.length > 0 ? `\nAgainst the recorded screen:${shown.join('')}` : '';
}

/** What a replay may spend. Its searching scrolls to the ends of lists, and those count as failed tries. */
export function replayBudgets<Limits extends { steps: number; retries: number }>(
  source: Source,
  limits: Limits,
): Limits {
  const steps = Math.min(10_000, source.recording.steps.length * 4 + Math.max(limits.steps, 50));
  return { ...limits, steps, retries: Math.max(limits.retries, 6) };
}
