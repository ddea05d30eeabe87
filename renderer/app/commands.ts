import { pause, stop } from '../console/controls';
import { approveIfInView } from '../console/show-card';
import { toggleFreeze } from '../inspector/freeze';
import { chooseFiles } from '../inspector/open-files';
import { saveShownCapture, saveShownScreenshot } from '../inspector/save-files';
import { useMirror, setMode } from '../mirror/mirror-store';
import { closePhone } from '../phones/close-phone';
import { resetDemo, viewDemo } from '../phones/phones-store';
import type { CommandActions } from '../platform/commands';
import { toggleNarration, toggleRecording } from '../replay/record-store';
import { attempt } from '../platform/notices-store';
import { api } from '../platform/connection';
import { openDialog } from '../platform/dialog-store';
import { showPage, turnToPage, usePage } from '../platform/page-store';
import { toggleAgentPane } from './agent-pane-store';

const isOnFlows = (): boolean => usePage.getState().page === 'Flows';

export const COMMAND_ACTIONS: CommandActions = {
  open: chooseFiles,
  save: saveShownCapture,
  screenshot: saveShownScreenshot,
  report: () => openDialog('report'),
  settings: () => openDialog('settings'),
  find: () => document.querySelector<HTMLInputElement>('#search')?.select(),
  agentPane: toggleAgentPane,
  freeze: toggleFreeze,
  connect: () => openDialog('connect'),
  demo: () => viewDemo().then(() => showPage('Inspect')),
  resetDemo: () => resetDemo().then(() => showPage('Inspect')),
  closePhone,
  toggleMode: () => setMode(useMirror.getState().mode === 'inspect' ? 'control' : 'inspect'),
  refresh: () => attempt(() => api.call('view.refresh', {})),
  launch: () => openDialog('launch'),
  doctor: () => openDialog('doctor'),
  record: async () => (isOnFlows() ? (await import('../flows/commands')).toggleRecordingIntoFlow() : toggleRecording()),
  runFlow: async () => (isOnFlows() ? (await import('../flows/commands')).runOpenFlow() : turnToPage('Flows')),
  flows: () => turnToPage(isOnFlows() ? 'Inspect' : 'Flows'),
  narrate: toggleNarration,
  runs: () => turnToPage(usePage.getState().page === 'Runs' ? 'Inspect' : 'Runs'),
  approve: approveIfInView,
  hold: pause,
  stop,
  memory: () => openDialog('memory'),
  log: () => openDialog('log'),
  help: () => openDialog('help'),
};
