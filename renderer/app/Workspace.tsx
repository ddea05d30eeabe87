import { type ReactNode, useEffect, useRef } from 'react';
import { Console } from '../console/Console';
import { useCardToShow } from '../console/show-card';
import { RawTree } from '../inspector/RawTree';
import { SearchBar } from '../inspector/SearchBar';
import { SemanticView } from '../inspector/SemanticView';
import { Mirror } from '../mirror/Mirror';
import { Pane, Split, Splitter } from '../ui/Split';
import { Workbench } from '../workbench/Workbench';
import { openAgentPane, useIsAgentPaneOpen } from './agent-pane-store';
import { AgentRail } from './AgentRail';

export function Workspace(): ReactNode {
  const hasAgent = useIsAgentPaneOpen();
  const card = useCardToShow();
  useEffect(() => {
    if (card) openAgentPane();
  }, [card]);

  // The button that was pressed goes with its pane or rail, so its counterpart takes the focus.
  const hadAgent = useRef(hasAgent);
  useEffect(() => {
    if (hadAgent.current !== hasAgent && !card && document.activeElement === document.body)
      document.querySelector<HTMLElement>('[data-command="agentPane"]')?.focus();
    hadAgent.current = hasAgent;
  }, [hasAgent, card]);

  return (
    <div className="workspace">
      <Split id={hasAgent ? 'window' : 'window-without-agent'}>
        <Pane id="mirror" name="Mirror" share={27} minPx={280}>
          <Mirror />
        </Pane>
        <Splitter />
        <Pane id="inspector" name="Inspector" share={hasAgent ? 49 : 73} minPx={380}>
          <SearchBar />
          <Split id="inspector" vertical>
            <Pane id="views" share={64} minPx={140}>
              <Split id="views">
                <Pane id="raw" name="Raw tree" share={50} minPx={160}>
                  <RawTree />
                </Pane>
                <Splitter />
                <Pane id="semantic" name="Semantic view" share={50} minPx={160}>
                  <SemanticView />
                </Pane>
              </Split>
            </Pane>
            <Splitter />
            <Pane id="workbench" name="Workbench" share={36} minPx={100}>
              <Workbench />
            </Pane>
          </Split>
        </Pane>
        {hasAgent && (
          <>
            <Splitter />
            <Pane id="agent" name="Agent" share={24} minPx={290}>
              <Console />
            </Pane>
          </>
        )}
      </Split>
      {!hasAgent && <AgentRail />}
    </div>
  );
}
