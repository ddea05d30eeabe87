// The parts of the prompt that outlast the recent steps. Each has a limit, and says so where it has reached it.
import { quote, shorten } from '../../semantic/words';
import type { RunState } from '../run-state';
import { describeCheck } from '../verify/checks';
import type { CheckResult } from '../verify/verdict';

const MESSAGE_CHARS = 4000;
const USER_WORDS_CHARS = 12_000;
const FINDINGS_CHARS = 8000;
const MANUAL_STEPS = 10;

/** The newest lines that fit, under a line that counts the others. */
function newest(lines: string[], limitChars: number, what: string): string {
  let chars = 0;
  const from = lines.findLastIndex((line) => (chars += line.length + 3) > limitChars) + 1;
  const sign = from > 0 ? [`(${from} earlier ${what} did not fit, and are left out.)`] : [];
  return [...sign, ...lines.slice(from).map((line) => `- ${line}`)].join('\n');
}

function inFull(text: string): string {
  const kept = shorten(text, MESSAGE_CHARS);
  return `${JSON.stringify(kept)}${kept === text ? '' : ' (The rest was too long, and is left out.)'}`;
}

/** Answers, hints that came with a rejection, and instructions, in the order that they were given. */
export function describeUserWords({ turns, userNotes }: RunState): string {
  const ofTurns = turns.flatMap(({ number, description, hint, userAnswer, placeholder, note }) => {
    const said = hint
      ? `Rejected: ${shorten(description, 200)}. The user said: ${inFull(hint)}`
      : userAnswer !== undefined
        ? `${description}: The user answered ${inFull(userAnswer)}.`
        : placeholder && `${description}: ${note}`;
    return said ? [{ at: number, said }] : [];
  });
  const instructions = userNotes
    .filter(({ kind }) => kind === 'instruction')
    .map(({ text, afterTurn }) => ({
      at: afterTurn + 0.5,
      said: `After step ${afterTurn}, the user added: ${inFull(text)}`,
    }));
  const lines = [...ofTurns, ...instructions].sort((a, b) => a.at - b.at).map(({ said }) => said);
  return newest(lines, USER_WORDS_CHARS, 'messages');
}

export function describeManualSteps({ userNotes }: RunState): string {
  const lines = userNotes.flatMap(({ kind, text, afterTurn }) =>
    kind === 'manual' ? `After step ${afterTurn}: ${shorten(text, 200)}` : [],
  );
  return newest(lines, MANUAL_STEPS * 200, 'steps');
}

export function describeFindings({ findings }: RunState): string {
  const lines = findings.map(({ note, quote: words, isSeen, app, site = app }) =>
    isSeen
      ? `${quote(note)}, seen as ${quote(words)}${site ? ` in ${site}` : ''}`
      : `${quote(note)}, UNSUPPORTED: ${quote(words)} was not on that screen`,
  );
  return newest(lines, FINDINGS_CHARS, 'findings');
}

/** `results` say how the checks stand now, where that is known. */
export function describeCriteriaNow({ criteria }: RunState, results: CheckResult[]): string {
  if (!criteria) return '';
  const checks = criteria.checks.map(
    (check, at) => `- ${shorten(describeCheck(check), 300)}: ${results[at]?.holds ? 'met' : 'not met yet'}`,
  );
  const whose = criteria.by === 'user' && checks.length > 0 ? ["These are the user's, and they alone decide."] : [];
  return [
    ...whose,
    ...checks,
    ...(criteria.isQuestion ? ['- The goal is a question: "done" needs an "answer".'] : []),
  ].join('\n');
}
