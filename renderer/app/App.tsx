import './App.css';
import { Unplug } from 'lucide-react';
import { type ComponentType, createElement, lazy, type ReactNode, Suspense, useState } from 'react';
import { MemoryDialog } from '../console/MemoryDialog';
import { openTransfer } from '../inspector/open-files';
import { useScreen } from '../inspector/screen-store';
import { ConnectDialog } from '../phones/ConnectDialog';
import { DoctorDialog } from '../phones/DoctorDialog';
import { LaunchDialog } from '../phones/LaunchDialog';
import { usePhones } from '../phones/phones-store';
import { ReaderDialog } from '../phones/ReaderDialog';
import { BugReportDialog } from '../report/BugReportDialog';
import { SettingsDialog } from '../settings/SettingsDialog';
import { Boundary } from '../ui/Boundary';
import { Empty } from '../ui/Empty';
import { Notices } from '../ui/Notices';
import { useConnection } from '../platform/connection';
import { type DialogName, useDialog } from '../platform/dialog-store';
import { Header } from './Header';
import { HelpDialog } from './HelpDialog';
import { LogDialog } from './LogDialog';
import { usePage } from '../platform/page-store';
import { Welcome } from './Welcome';
import { Workspace } from './Workspace';

const Flows = lazy(() => import('../flows/Flows'));
const Runs = lazy(() => import('../replay/Runs'));
const Compare = lazy(() => import('../compare/Compare'));
const InspectedStep = lazy(() => import('../replay/InspectedStep'));

const DIALOGS: Record<DialogName, ComponentType> = {
  settings: SettingsDialog,
  connect: ConnectDialog,
  reader: ReaderDialog,
  doctor: DoctorDialog,
  launch: LaunchDialog,
  memory: MemoryDialog,
  help: HelpDialog,
  log: LogDialog,
  report: BugReportDialog,
  export: lazy(() => import('../replay/ExportDialog')),
  saveFlow: lazy(() => import('../flows/SaveFlowDialog')),
};

export function App(): ReactNode {
  const connection = useConnection(({ state }) => state);
  const hasPhone = usePhones(({ viewed }) => viewed !== undefined);
  const hasFile = useScreen(({ pinned }) => pinned !== undefined);
  const isRecorded = useScreen(({ pinned }) => pinned?.isRecorded);
  const page = usePage((state) => state.page);
  const dialog = useDialog(({ open }) => open);
  const [isDropping, setDropping] = useState(false);

  if (connection === 'lost') {
    return (
      <main className="app">
        <Empty icon={Unplug} title="Tapscope has quit">
          Start it again, and open the address that it prints.
        </Empty>
      </main>
    );
  }
  return (
    <div
      className="app"
      data-dropping={isDropping || undefined}
      onDragOver={(event) => {
        if (!event.dataTransfer.types.includes('Files')) return;
        event.preventDefault();
        setDropping(true);
      }}
      onDragLeave={() => setDropping(false)}
      onDrop={(event) => {
        if (event.dataTransfer.files.length === 0) return;
        event.preventDefault();
        setDropping(false);
        void openTransfer(event.dataTransfer);
      }}
    >
      <Header />
      <main>
        <Boundary key={page} name={page}>
          <Suspense>{page === 'Runs' ? <Runs /> : page === 'Inspect' && isRecorded && <InspectedStep />}</Suspense>
          <Suspense>{page === 'Flows' && <Flows />}</Suspense>
          <Suspense>{page === 'Compare' && <Compare />}</Suspense>
          {page === 'Inspect' && connection === 'open' && (hasPhone || hasFile ? <Workspace /> : <Welcome />)}
        </Boundary>
      </main>
      <Suspense>{dialog && createElement(DIALOGS[dialog])}</Suspense>
      <Notices />
    </div>
  );
}
