// Findings, answers and the evidence of `done` quote screens from anywhere in a run, so they go when such a screen does.
import type { Source } from '../../agent/proof';
import type { RunResult, Turn } from '../../agent/run-state';
import type { StepOf } from '../../agent/steps/steps';
import { hasQuote } from '../../agent/verify/quotes';

const LEFT_OUT = '(The answer rests on a step that was left out.)';

export interface Hidden {
  /** Whether the screen that a source stood on, or the text that it was read in, is left out. */
  isHidden: (source: Source) => boolean;
  /** The quotes of all such sources. */
  quotes: string[];
}

function mentions(text: string | undefined, { quotes }: Hidden): boolean {
  return text !== undefined && quotes.some((quote) => hasQuote(text, quote));
}

/** An unsupported finding goes too: its words came from the prompt, which may have had them from any screen. */
export function turnWithout(hidden: Hidden, turn: Turn, isAnswerHidden: boolean): Turn {
  const findings = turn.findings?.filter(
    (finding) => finding.isSeen && !hidden.isHidden(finding) && !mentions(finding.note, hidden),
  );
  const kept = { ...turn, findings, reason: mentions(turn.reason, hidden) ? undefined : turn.reason };
  const { step, verdict } = turn;
  if (step?.type !== 'done' || !step.answer || !(isAnswerHidden || citesHidden(step, hidden))) return kept;
  return {
    ...kept,
    description: 'Done',
    reason: undefined,
    expect: undefined,
    step: { type: 'done' },
    note: LEFT_OUT,
    verdict: verdict && { kind: verdict.kind, why: '', results: [] },
  };
}

/** For a `done` that was refused, and so has no sources. Its evidence may be only a part of a finding's quote. */
function citesHidden({ answer, summary, evidence = [] }: StepOf<'done'>, hidden: Hidden): boolean {
  const cited = evidence.flatMap((check) => ('appears' in check ? check.appears : []));
  return (
    [answer, summary, ...cited].some((text) => mentions(text, hidden)) ||
    cited.some((text) => hidden.quotes.some((quote) => hasQuote(quote, text)))
  );
}

/** A source in an earlier run came to this one in its prompts, and goes with them. */
export function resultWithout(hidden: Hidden, result: RunResult): RunResult {
  const { answer } = result;
  if (!answer) return result;
  if (answer.sources.some(hidden.isHidden)) return { ...result, reason: LEFT_OUT, answer: undefined };
  return { ...result, answer: { ...answer, sources: answer.sources.filter(({ turn }) => turn !== undefined) } };
}
