// What the window's commands do on the Flows page. It is loaded with the page, and not at the window's start.
import { useFlows } from './flows-store';
import { runFlows } from './run-flows';

export { toggleRecordingIntoFlow } from './recording-store';

export async function runOpenFlow(): Promise<void> {
  const { openPath } = useFlows.getState();
  if (openPath) await runFlows([openPath]);
}
