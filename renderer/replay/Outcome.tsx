import type { ReactNode } from 'react';
import type { RunResult } from '../../shared/agent/run-state';
import { OUTCOMES } from '../console/tones';

/** The badge of a recording's outcome. `speaker` wrote the summary of a completed run. */
export function Outcome({ result, speaker }: { result?: RunResult; speaker?: string }): ReactNode {
  const { tone, title } = result ? OUTCOMES[result.outcome] : { tone: 'warn', title: 'Unfinished' };
  const why = result?.outcome === 'completed' && speaker ? `${speaker} says: “${result.reason}”` : result?.reason;
  return (
    <span className="badge" data-tone={tone} title={why}>
      {title}
    </span>
  );
}
