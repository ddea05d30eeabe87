import { WHY_BLACK } from '../../capture/secure-screen';
import { isHome } from '../../recording/effects';
import { appOf, semanticOf } from '../../semantic/semantic';
import { withoutIds } from '../steps/ids';
import { instructionsFor, type Offers, withheldSteps } from './instructions';
import { describeCriteriaNow, describeFindings, describeManualSteps, describeUserWords } from './kept-parts';
import { relevantMemory, siteOf, type Whereabouts } from './memory';
import type { Observation } from '../../device/phones';
import type { Picture, Prompt } from '../../model/messages';
import { noteBesideVerdict, type RunState, type Turn } from '../run-state';
import type { CheckResult } from '../verify/verdict';
import { shorten } from '../../semantic/words';

// Together these bound the prompt, however long the run.
const RECENT_TURNS = 8;
const CHANGES = 4;
const LINE_CHARS = 300;
const LAST_NOTE_CHARS = 2500;
const SCREEN_CHARS = 16_000;

export function whereaboutsOf(capture: Observation): Whereabouts {
  return { app: appOf(capture), site: siteOf(capture), isHome: isHome(capture) };
}

/** Whether the text alone is too little to act on. */
export function needsPicture(capture: Observation): boolean {
  const screen = semanticOf(capture);
  const named = screen.nodes.filter((node) => node.label && !node.unlabeled).length;
  const unnamed = screen.nodes.filter((node) => node.unlabeled && node.actions.includes('tap')).length;
  return screen.webContentMissing || screen.canvas || named < 3 || unnamed > named;
}

/** What the loop knows beyond the run's state. Without it, everything is offered. */
export interface Circumstances {
  offers?: Offers;
  /** How the criteria stand on this screen. */
  criteria?: CheckResult[];
  /** The phone's date and time. */
  now?: string;
}

export function buildPrompt(
  state: RunState,
  capture: Observation,
  memory: string,
  pictures: Picture[],
  { offers, criteria = [], now = '' }: Circumstances = {},
): Prompt {
  const { turns } = state;
  const withheld = offers ? withheldSteps(offers) : [];
  // A page that was read stays until the phone is next acted on, so that a refused reply does not cost it.
  const read = turns.findLast(({ status, proposal }) => status === 'taken' && proposal)?.read;
  const list = (lines: string[]): string => lines.map((line) => `- ${shorten(line, LINE_CHARS)}`).join('\n');
  const parts = {
    Goal: state.goal,
    'The run that this follows up': list(state.userNotes.flatMap(({ kind, text }) => (kind === 'earlier' ? text : []))),
    Memory: relevantMemory(memory, whereaboutsOf(capture)),
    "The user's words": describeUserWords(state),
    Findings: describeFindings(state),
    'What will show success': describeCriteriaNow(state, criteria),
    'Your checklist': list(state.checklist),
    'Done by the user, by hand': describeManualSteps(state),
    'Recent steps': turns
      .slice(-RECENT_TURNS)
      .map((turn) => describeTurn(turn, turn === turns.at(-1)))
      .join('\n'),
    'What you read': read ? `<read>\n${asData(read.text)}\n</read>` : '',
    "The phone's clock": now,
    'Current screen': describeScreen(capture, pictures),
  };
  const sections = Object.entries(parts).flatMap(([heading, body]) => (body ? [`# ${heading}\n${body}`] : []));
  const left = Math.max(0, state.limits.steps - state.used.steps);
  // The goal comes again, since a small model has lost it by the end of the screen.
  const closing = `Steps left: ${left}. The goal is: ${shorten(state.goal, LINE_CHARS)}\nGive the next step towards it as one JSON object.`;
  return {
    system: instructionsFor(withheld),
    withheld,
    text: [...sections, closing].join('\n\n'),
    pictures,
  };
}

function describeTurn(
  { number, description, status, verdict, changes: all = [], note, read, proposal }: Turn,
  isLast: boolean,
): string {
  const result = verdict ? `${verdict.kind}. ${verdict.why}` : status === 'taken' ? 'done' : `NOT SENT (${status})`;
  // A read scrolls, which is no news.
  const changes = read ? [] : all;
  const hadEffect = proposal && verdict?.kind === 'failed' && changes.length > 0;
  const remark = noteBesideVerdict({ note, verdict });
  const more = changes.length > CHANGES ? [`and ${changes.length - CHANGES} more`] : [];
  // An id of an earlier screen may be another node's by now.
  const shown = changes.slice(0, CHANGES).map((change) => shorten(withoutIds(change), 80));
  const changed = [...shown, ...more];
  return [
    `${number}. ${shorten(description, LINE_CHARS)} -> ${shorten(result, LINE_CHARS)}`,
    ...(remark ? [`   ${shorten(remark, isLast ? LAST_NOTE_CHARS : LINE_CHARS)}`] : []),
    ...(hadEffect
      ? ['   It was sent, and did something. Only what you expected may be wrong: look before you send it again.']
      : []),
    ...(changed.length > 0 ? [`   changed: ${changed.join('; ')}`] : []),
  ].join('\n');
}

/** The phone's text cannot open or close the tags that mark it as data. */
function asData(text: string): string {
  return text.replace(/<(?=\s*\/?\s*(screen|read))/gi, '‹');
}

function describeScreen(capture: Observation, pictures: Picture[]): string {
  const text = asData(shorten(semanticOf(capture).text, SCREEN_CHARS));
  return [
    capture.readFailure ? `Reading the screen failed: ${capture.readFailure}` : `<screen>\n${text}\n</screen>`,
    ...(capture.settled || capture.readFailure ? [] : ['The screen was still changing when it was read.']),
    ...(capture.facts.isSecure ? [`${WHY_BLACK} None is attached, and look and visual steps cannot work here.`] : []),
    ...pictures.map(({ crop }) =>
      crop ? 'A close-up of the node you asked for is attached.' : 'A screenshot is attached.',
    ),
  ].join('\n');
}
