import type { ReactNode } from 'react';
import { Console } from '../console/Console';
import { useCardToShow } from '../console/show-card';
import { RawTree } from '../inspector/RawTree';
import { SearchBar } from '../inspector/SearchBar';
import { SemanticView } from '../inspector/SemanticView';
import { Mirror } from '../mirror/Mirror';
import { usePhones } from '../phones/phones-store';
import { Pane, Split, Splitter } from '../ui/Split';
import { Workbench } from '../workbench/Workbench';

export function Workspace(): ReactNode {
  // With only a file open the agent has nothing to drive, and the trees can use its room.
  const hasPhone = usePhones(({ viewed }) => viewed !== undefined);
  const layout = hasPhone ? 'window' : 'window-without-agent';
  return (
    <Split key={layout} id={layout}>
      <Pane id="mirror" name="Mirror" share={27} minPx={280}>
        <Mirror />
      </Pane>
      <Splitter />
      <Pane id="inspector" name="Inspector" share={hasPhone ? 49 : 73} minPx={380}>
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
      {hasPhone && (
        <>
          <Splitter />
          <AgentPane />
        </>
      )}
    </Split>
  );
}

function AgentPane(): ReactNode {
  return (
    <Pane id="agent" name="Agent" share={24} minPx={290} collapsible openFor={useCardToShow()}>
      <Console />
    </Pane>
  );
}
