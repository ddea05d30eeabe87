import type { ReactNode } from 'react';
import type { RunResult } from '../../shared/agent/run-state';
import { Summary } from './Summary';
import { OUTCOMES } from './tones';

/** How a run ended. The reason of a completed run is the summary that `speaker` wrote, and any other is Tapscope's. */
export function RunOutcome({ result, speaker }: { result: RunResult; speaker?: string }): ReactNode {
  const { tone, title } = OUTCOMES[result.outcome];
  const isQuoted = result.outcome === 'completed' && speaker;
  return (
    <div className="stack" data-testid="outcome">
      <p className="callout" data-tone={tone}>
        <strong>{title}.</strong> {!isQuoted && result.reason}
      </p>
      {isQuoted && <Summary speaker={speaker}>{result.reason}</Summary>}
    </div>
  );
}
