import './flows.css';
import { FileQuestion, ListChecks, Smartphone } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { useScreen } from '../inspector/screen-store';
import { useSelection } from '../inspector/selection-store';
import { Mirror } from '../mirror/Mirror';
import { usePhones, viewDemo } from '../phones/phones-store';
import { openDialog } from '../platform/dialog-store';
import { attempt } from '../platform/notices-store';
import { useSettings } from '../platform/settings-store';
import { Empty } from '../ui/Empty';
import { Pane, Split, Splitter } from '../ui/Split';
import { FlowEditor } from './FlowEditor';
import { FlowList, NewFlow } from './FlowList';
import { openFlow, refreshFolder, showTab, useFlows } from './flows-store';
import { FolderChooser } from './FolderChooser';
import { RecordedSteps } from './RecordedSteps';
import { useRecordingInto } from './recording-store';
import { readEnvironment } from './variables-store';

/** The Flows page: a folder's flows, the open one, and the phone. */
export default function Flows(): ReactNode {
  const folder = useFlows((state) => state.folder);
  const failure = useFlows((state) => state.failure);
  const hadFolder = useSettings(({ flowsFolder }) => flowsFolder !== '');
  const hasScreen = [usePhones(({ viewed }) => viewed), useScreen(({ pinned }) => pinned)].some(Boolean);
  const [isChoosing, setChoosing] = useState(false);
  useEffect(followFolderAndMirror, []);

  if (!folder && hadFolder && !failure) return null;
  if (!folder || failure || isChoosing) {
    return (
      <div className="flow-start stack">
        <ListChecks size={26} strokeWidth={1.6} />
        <h2>Keep your tests in a folder</h2>
        <p className="muted">
          A flow is a test in a short YAML file. Record one here, edit and run it, and commit it with your app, so that{' '}
          <code>tapscope test</code> runs it in CI.
        </p>
        {failure && (
          <p className="callout" data-tone="warn" role="alert">
            {failure}
          </p>
        )}
        <FolderChooser onChosen={() => setChoosing(false)} />
        {isChoosing && !failure && (
          <button className="link" onClick={() => setChoosing(false)}>
            Back to the flows
          </button>
        )}
      </div>
    );
  }
  return (
    <Split id="flows">
      <Pane id="list" name="Flow list" share={19} minPx={170}>
        <FlowList onChangeFolder={() => setChoosing(true)} />
      </Pane>
      <Splitter />
      <Pane id="flow" name="Flow" share={51} minPx={380}>
        <OpenFlow />
      </Pane>
      <Splitter />
      <Pane id="mirror" name="Mirror" share={30} minPx={300}>
        {hasScreen ? (
          <Mirror />
        ) : (
          <Empty icon={Smartphone} title="No phone is open">
            You can edit flows without one. Recording and running need one.
            <div className="row wrap">
              <button onClick={() => openDialog('connect')}>Connect a phone…</button>
              <button onClick={() => void viewDemo()}>Open the demo phone</button>
            </div>
          </Empty>
        )}
      </Pane>
    </Split>
  );
}

function OpenFlow(): ReactNode {
  const file = useFlows(openFlow);
  const openPath = useFlows((state) => state.openPath);
  const hasFlows = useFlows(({ flows }) => flows.length > 0);
  const stranded = useRecordingInto(({ into }) => (into?.path === openPath && !file?.flow ? into : undefined));
  return (
    <>
      {file ? (
        <FlowEditor key={file.path} file={file} />
      ) : hasFlows ? (
        <Empty icon={FileQuestion} title={`${openPath} has been moved or deleted`}>
          Choose another flow from the list.
        </Empty>
      ) : (
        <Empty icon={ListChecks} title="This folder has no flows yet">
          Name your first, and then record it. A run that you have made already can be saved as one under Runs.
          <NewFlow />
        </Empty>
      )}
      {stranded && (
        <div className="scroll">
          <RecordedSteps into={stranded} />
        </div>
      )}
    </>
  );
}

function followFolderAndMirror(): () => void {
  const refresh = (): void => void refreshFolder();
  refresh();
  void attempt(readEnvironment);
  addEventListener('focus', refresh);
  // A click on the mirror brings up what can be done with its node.
  const stopFollowing = useSelection.subscribe(({ stack }, before) => {
    if (stack.length > 0 && stack !== before.stack && useFlows.getState().tab !== 'Screen') showTab('Screen');
  });
  return () => {
    removeEventListener('focus', refresh);
    stopFollowing();
  };
}
