import type { ReactNode } from 'react';
import type { RunResult } from '../../shared/agent/run-state';
import { describeCheck } from '../../shared/agent/verify/checks';
import { Answer, type LinkTo } from './Proof';
import { Summary } from './Summary';
import { OUTCOMES } from './tones';

interface Props {
  result: RunResult;
  speaker?: string;
  linkTo: LinkTo;
  /** Shows the screen that the run ended on. */
  onShowEnd?: () => void;
}

/** How a run ended. The reason of a completed run is the summary that `speaker` wrote, and any other is Tapscope's. */
export function RunOutcome({ result, speaker, linkTo, onShowEnd }: Props): ReactNode {
  const { outcome, answer, remaining = [] } = result;
  const { tone, title } = OUTCOMES[outcome];
  const isQuoted = outcome === 'completed' && speaker;
  // The reason ends with what remains, for those who get it as one line.
  const reason = result.reason.replace(` Still to do: ${remaining.map(describeCheck).join('; ')}.`, '');
  return (
    <div className="stack" data-testid="outcome">
      <p className="callout" data-tone={tone}>
        <strong>{title}.</strong> {!isQuoted && reason}
      </p>
      {answer && <Answer answer={answer} speaker={speaker ?? 'The user'} linkTo={linkTo} />}
      {isQuoted && reason !== answer?.text && <Summary speaker={speaker}>{reason}</Summary>}
      {remaining.length > 0 && (
        <div className="remaining">
          <h3 className="eyebrow">Still to do</h3>
          <ul aria-label="Still to do">
            {remaining.map((check, at) => (
              <li key={at}>{describeCheck(check)}</li>
            ))}
          </ul>
          {onShowEnd && (
            <button className="link" onClick={onShowEnd}>
              Show the last screen
            </button>
          )}
        </div>
      )}
    </div>
  );
}
