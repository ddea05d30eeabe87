import { PanelRightOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { isGoing, useRun } from '../console/run-store';
import { runCommand, titleOf } from '../platform/commands';

/** What is left of the Agent pane when it is collapsed: one tall button that opens it, and says if a run is on. */
export function AgentRail(): ReactNode {
  const isRunning = useRun(isGoing);
  const isWaiting = useRun(({ session }) => session?.request !== undefined);
  return (
    <button
      className="agent-rail"
      data-command="agentPane"
      aria-label="Show the Agent pane"
      title={titleOf('agentPane')}
      onClick={() => runCommand('agentPane')}
    >
      <PanelRightOpen size={15} />
      <span className="eyebrow">Agent</span>
      {isRunning && (
        <span className="badge" data-tone={isWaiting ? 'warn' : 'accent'}>
          {isWaiting ? 'waiting' : 'running'}
        </span>
      )}
    </button>
  );
}
