// The route of a completed run, as a note for memory.
import { sameScreen } from '../../diff/same-screen';
import { isHome } from '../../recording/effects';
import { PLACEHOLDER } from '../../redaction/matcher';
import type { SemanticNode } from '../../semantic/screen';
import { appOf } from '../../semantic/semantic';
import { cleanText, excerpt, fold, wordsOf } from '../../semantic/words';
import { titleOf } from '../../target/identity';
import type { RunState, Turn } from '../run-state';
import { showsKeyboard } from '../steps/form';
import { SEMANTIC_ID } from '../steps/ids';
import type { Proposal } from '../steps/proposal';
import { isPrivileged } from '../steps/steps';
import { pressesSave } from '../verify/completion';
import type { PastStep } from '../verify/step-history';
import { type MemoryNote, NOTE_CHARS, ROUTE_OPENING, routesOf } from './memory';

const GOAL_CHARS = 80;
const LABEL_CHARS = 40;
const GAP = '…';
const THEN = ' > ';
/** Mail addresses, and numbers as long as a code or a phone number. */
const PERSONAL = /\S+@\S+|\+?\d(?:[ ()-]*\d){3,}/g;

type SentStep = PastStep & { turn: Turn; proposal: Proposal };
type Mask = (text: string) => string;

/** The note for the first app that the run worked in. Undefined where there is no route to tell, or memory has it. */
export function routeNote(run: RunState, past: readonly PastStep[], memory: string): MemoryNote | undefined {
  // After the user's own steps or words, the run's steps are not the way to its goal.
  if (run.userNotes.some(({ kind }) => kind !== 'earlier')) return undefined;
  const sent = sentSteps(run.turns, past);
  if (!sent || sent.some(({ proposal }) => isPrivileged(proposal.action))) return undefined;
  const way = withoutDetours(sent);
  const first = way.findIndex(isInsideApp);
  if (first < 0 || way.filter(({ verdict }) => verdict !== 'failed').length < 2) return undefined;

  const mask = maskOf(run.turns);
  const steps = way
    .slice(first)
    .map((step) => (step.verdict === 'failed' ? GAP : describeRouteStep(step, mask)))
    .filter((step, at, all) => step !== all[at - 1] || (step !== GAP && !step.startsWith('scroll')));
  const opening = `${ROUTE_OPENING}${excerpt(mask(run.goal), GOAL_CHARS)}: `;
  const route = fitted(steps, NOTE_CHARS - opening.length);
  const app = appOf(way[first]!.before);
  const isKnown = routesOf(memory).some((known) => known.app === app.toLowerCase() && known.steps.includes(route));
  const isEmpty = steps.every((step) => step === GAP);
  return isKnown || isEmpty || !app ? undefined : { section: `App: ${app}`, note: opening + route };
}

/** Undefined if the screens of one are not known. */
function sentSteps(turns: Turn[], past: readonly PastStep[]): SentStep[] | undefined {
  const sent: SentStep[] = [];
  for (const turn of turns) {
    if (turn.status !== 'taken' || !turn.proposal || turn.isDetour) continue;
    const screens = past.find(({ number }) => number === turn.number);
    if (!screens) return undefined;
    sent.push({ ...screens, turn, proposal: turn.proposal });
  }
  return sent;
}

/** Drops a step that failed and changed nothing, and a step that the next one only took back. */
function withoutDetours(sent: SentStep[]): SentStep[] {
  const way: SentStep[] = [];
  const isIdle = ({ proposal, turn }: SentStep): boolean =>
    proposal.risk?.kind !== 'risky' && !pressesSave(proposal) && !turn.read;
  for (const step of sent) {
    if (step.verdict === 'failed' && sameScreen(step.before, step.after)) continue;
    const from = way.findLastIndex(({ isScroll }) => !isScroll);
    const trip = [...way.slice(from), step];
    const isBack = from >= 0 && sameScreen(way[from]!.before, step.after) && !sameScreen(step.before, step.after);
    // A page on which something was noted was worth the visit.
    const hasFound = trip.slice(1).some(({ turn }) => turn.findings?.length);
    if (isBack && !hasFound && trip.every(isIdle)) way.length = from;
    else way.push(step);
  }
  return way;
}

/** False for the steps that only lead to an app. */
function isInsideApp({ before, after, proposal: { action } }: SentStep): boolean {
  const leaves = action.type === 'launch_app' || action.type === 'open_link' || isHome(after);
  return !isHome(before) && !leaves;
}

function describeRouteStep({ proposal: { action, node }, turn, before, after }: SentStep, mask: Mask): string {
  const name = (control?: SemanticNode): string =>
    control?.label && !control.unlabeled
      ? excerpt(mask(control.role === 'input' ? control.label : titleOf(control)), LABEL_CHARS)
      : `an unlabeled ${control?.role ?? 'place'}`;
  if (action.type === 'type') return `type into ${name(node)}`;
  if (action.type === 'key')
    return action.key === 'back' && showsKeyboard(before) ? 'close the keyboard' : `press ${action.key}`;
  if (action.type === 'stop_app') return `stop ${excerpt(turn.stoppedApp ?? '', 80)}`;
  if (action.type === 'pinch') return `pinch to zoom ${action.zoom}`;
  if (action.type === 'read' && !node) return 'read the screen';
  if (action.type === 'scroll' || action.type === 'scroll_to') return `scroll ${action.direction}`;
  if (action.type === 'launch_app') return `launch ${excerpt(appOf(after), 80)}`;
  if (action.type === 'open_link') return `open a link in ${excerpt(appOf(after), 80)}`;
  if (turn.step?.type === 'swipe') return `swipe ${turn.step.direction}${node ? ` on ${name(node)}` : ''}`;
  return `${action.type.replaceAll('_', ' ')} ${name(node)}`;
}

/** As many whole steps as fit, so that no quote is cut open. */
function fitted(steps: string[], limitChars: number): string {
  let kept = steps;
  for (let count = steps.length - 1; count > 0 && kept.join(THEN).length > limitChars; count--)
    kept = [...steps.slice(0, count), GAP];
  return kept.join(THEN);
}

/**
 * Hides what belongs to this run alone: each text that was typed or answered, any two words in a row from one, secrets'
 * placeholders, ids, addresses and long numbers.
 */
function maskOf(turns: Turn[]): Mask {
  const texts = turns
    .flatMap(({ proposal, userAnswer }) => [
      proposal?.action.type === 'type' ? proposal.action.text : '',
      userAnswer ?? '',
    ])
    .map(fold)
    .filter(Boolean);
  const pairs = new Set(texts.flatMap((text) => wordsOf(text).map((word, at, all) => `${word} ${all[at + 1]}`)));
  const isPair = (a = '', b = ''): boolean => pairs.has(`${wordsOf(a).at(-1)} ${wordsOf(b)[0] ?? ''}`);
  // A text of one or two characters is part of many words.
  const holdsText = (word: string): boolean =>
    texts.some((text) => (text.length > 2 ? word.includes(text) : wordsOf(word).includes(text)));
  return (text) => {
    const plain = [PLACEHOLDER, SEMANTIC_ID, PERSONAL].reduce((rest, kind) => rest.replace(kind, GAP), cleanText(text));
    const words = plain.split(' ');
    const folded = words.map(fold);
    const isPrivate = (at: number): boolean =>
      holdsText(folded[at]!) || isPair(folded[at - 1], folded[at]) || isPair(folded[at], folded[at + 1]);
    return words
      .map((word, at) => (isPrivate(at) ? GAP : word))
      .join(' ')
      .replace(/…( …)+/g, GAP);
  };
}
