import './flows.css';
import { type ReactNode, useEffect, useState } from 'react';
import { flowText } from '../../shared/flow/compile/compile';
import { keptSteps } from '../../shared/flow/editor/draft';
import { namesIn } from '../../shared/flow/variables';
import { count } from '../../shared/text/amounts';
import { closeDialog } from '../platform/dialog-store';
import { showPage } from '../platform/page-store';
import { useRuns } from '../replay/runs-store';
import { Field } from '../ui/Field';
import { Form } from '../ui/Form';
import { Modal } from '../ui/Modal';
import { TaskOutcome, useTask } from '../ui/Task';
import { setKept, useDraft } from './draft-store';
import { DraftRows } from './DraftRows';
import { refreshFolder, useFlows } from './flows-store';
import { FolderChooser } from './FolderChooser';
import { addToEnd, createFlow, pathFor, titleIn } from './step-edits';

/** Saves the recording that is in the player as a new flow, or adds it to the end of one. */
export default function SaveFlowDialog(): ReactNode {
  const dir = useRuns(({ opened }) => opened?.dir ?? '');
  const folder = useFlows((state) => (state.failure ? undefined : state.folder));
  const flows = useFlows((state) => state.flows);
  const [chosen, setChosen] = useState('');
  const into = flows.find(({ path, flow }) => flow && path === chosen);
  const { compiled, rows, failure } = useDraft({ dir, isStretch: Boolean(into?.flow?.steps.length) });
  const [typed, setTyped] = useState<string>();
  const [clearsData, setClearsData] = useState(false);
  const task = useTask();
  useEffect(() => void refreshFolder(), []);

  // A slash in a goal names no folder.
  const name = typed ?? compiled?.flow.name?.replace(/[\\/]/g, ' ') ?? '';
  const kept = keptSteps(rows);
  const launch = !into && kept[0]?.type === 'launch' && kept[0].reset !== 'data' ? kept[0] : undefined;
  const steps = launch && clearsData ? kept.with(0, { ...launch, reset: 'data' }) : kept;
  const isTaken = !task.isBusy && flows.some(({ path }) => path === pathFor(name));
  const canSave = compiled && folder && steps.length > 0 && (into ?? (name.trim() !== '' && !isTaken)) && !task.isBusy;
  const save = (): void => {
    if (!canSave) return;
    const secrets = compiled.flow.secrets?.filter((secret) => namesIn(steps).includes(secret));
    const flow = { ...compiled.flow, name: titleIn(name), secrets, steps };
    task.start(async () => {
      await (into ? addToEnd(into.path, steps) : createFlow(pathFor(name), flowText({ ...compiled, flow })));
      closeDialog();
      showPage('Flows');
    });
  };

  return (
    <Modal
      title="Save as a flow"
      description="A test in a YAML file, to edit, commit and run again. Untick what it should do without."
      footer={
        <>
          <span className="grow muted">{compiled && count(steps.length, 'step')}</span>
          <button onClick={closeDialog}>Cancel</button>
          <button className="primary" disabled={!canSave} onClick={save}>
            Save
          </button>
        </>
      }
    >
      <Form className="stack" onSubmit={save}>
        {!into && (
          <Field label="Name" hint={folder && `${pathFor(name)} in ${folder}`}>
            {(id) => <input id={id} maxLength={200} value={name} onChange={({ target }) => setTyped(target.value)} />}
          </Field>
        )}
        {!into && isTaken && (
          <p className="callout" data-tone="warn" role="status">
            There is a flow in that file already. Give this one another name, or add its steps to that one.
          </p>
        )}
        {flows.length > 0 && (
          <select aria-label="Where the steps go" value={chosen} onChange={({ target }) => setChosen(target.value)}>
            <option value="">Into a new flow</option>
            {flows.map(
              ({ path, flow }) =>
                flow && (
                  <option key={path} value={path}>
                    At the end of {path}
                  </option>
                ),
            )}
          </select>
        )}
      </Form>
      {!folder && (
        <div className="field">
          <strong>Open the folder that your flows go in</strong>
          <FolderChooser />
        </div>
      )}
      {task.outcome && <TaskOutcome task={task} />}
      <TaskOutcome
        busy="Reading the steps…"
        task={{ isBusy: !compiled && !failure, outcome: failure ? { tone: 'bad', message: failure } : undefined }}
      />
      {compiled && rows.length === 0 && (
        <p className="callout" data-tone="warn">
          No step of this recording reached the phone, so there is nothing to save.
        </p>
      )}
      {launch && (
        <label className="row">
          <input type="checkbox" checked={clearsData} onChange={({ target }) => setClearsData(target.checked)} />
          Clear the app's data first <span className="muted">Each run starts alike, and signed out</span>
        </label>
      )}
      <DraftRows rows={rows} compiled={compiled} onKeep={(key, isKept) => setKept(dir, key, isKept)} />
    </Modal>
  );
}
