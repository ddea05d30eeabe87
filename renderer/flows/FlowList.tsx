import { FolderOpen, ListVideo, Plus, Square } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useState } from 'react';
import { includedAmong } from '../../shared/flow/included';
import { fold } from '../../shared/semantic/words';
import { count } from '../../shared/text/amounts';
import { stop } from '../console/controls';
import { isGoing, useRun } from '../console/run-store';
import { isReady, usePhones } from '../phones/phones-store';
import { Form } from '../ui/Form';
import { IconButton } from '../ui/IconButton';
import { TaskOutcome, useTask } from '../ui/Task';
import { beside } from './flow-files';
import { type FlowOnDisk, showFlow, useFlows } from './flows-store';
import { useRecordingInto } from './recording-store';
import { isUnderWay, stepRunsOf, useResults } from './results-store';
import { runFlows } from './run-flows';
import { stateOf } from './RunStatus';
import { StateIcon } from './StateIcon';
import { createEmptyFlow } from './step-edits';

const wordsOf = ({ path, name, flow }: FlowOnDisk): string =>
  fold([path, name, ...(flow?.tags ?? []).map((tag) => `@${tag}`)].join(' '));

export function FlowList({ onChangeFolder }: { onChangeFolder: () => void }): ReactNode {
  const { folder = '', flows, openPath } = useFlows();
  const results = useResults();
  const [hasPhone, isBusy] = [usePhones(isReady), useRun(isGoing)];
  const isRecording = useRecordingInto(({ into }) => into !== undefined);
  const [query, setQuery] = useState('');
  const [isNaming, setNaming] = useState(false);

  const wanted = fold(query).split(' ');
  const found = flows.filter((file) => wanted.every((word) => wordsOf(file).includes(word)));
  const included = includedAmong(
    flows.flatMap(({ path, flow }) => (flow ? { file: path, flow } : [])),
    { beside },
  );
  const toRun = found.filter(({ path }) => !included.has(path)).map(({ path }) => path);
  const isRunning = Object.values(results).some(isUnderWay);
  const states = found.map((file) => stateOf(file, results[file.path]));
  const tally = (['passed', 'failed'] as const).flatMap((state) =>
    states.includes(state) ? `${states.filter((one) => one === state).length} ${state}` : [],
  );
  const open = (file: FlowOnDisk): void =>
    showFlow(file.path, [...stepRunsOf(results[file.path], file)].find(([, { state }]) => state === 'failed')?.[0]);
  const key = (event: KeyboardEvent<HTMLElement>, at: number): void => {
    const to = at + ({ ArrowUp: -1, ArrowDown: 1 }[event.key] ?? NaN);
    if (!found[to]) return;
    event.preventDefault();
    open(found[to]);
    event.currentTarget.closest('ul')?.querySelectorAll('button')[to]?.focus();
  };
  const hasOpen = found.some(({ path }) => path === openPath);

  return (
    <>
      <div className="bar">
        <h2 className="grow clip" title={folder}>
          {folder.replace(/^.*[\\/](?=.)/, '')}
        </h2>
        {isRunning ? (
          <IconButton icon={Square} label="Stop all" onClick={stop} />
        ) : (
          <IconButton
            icon={ListVideo}
            label="Run all"
            title={`Run ${count(toRun.length, 'flow')}, one after another`}
            disabled={!hasPhone || isBusy || isRecording || toRun.length === 0}
            onClick={() => runFlows(toRun)}
          />
        )}
        <IconButton icon={Plus} label="New flow" onClick={() => setNaming(true)} />
        <IconButton
          icon={FolderOpen}
          label="Open another folder"
          disabled={isRunning || isRecording}
          onClick={onChangeFolder}
        />
      </div>
      {flows.length > 1 && (
        <input
          id="search"
          className="flow-filter"
          type="search"
          aria-label="Filter the flows"
          placeholder="Filter by name or @tag"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
      )}
      {isNaming && <NewFlow onEnd={() => (setNaming(false), setQuery(''))} />}
      <ul className="scroll flow-list" aria-label="Flows">
        {found.map((file, at) => (
          <li key={file.path}>
            <button
              aria-current={file.path === openPath}
              tabIndex={(hasOpen ? file.path === openPath : at === 0) ? 0 : -1}
              title={included.has(file.path) ? 'Run all runs it only within the flows that include it' : undefined}
              onClick={() => open(file)}
              onKeyDown={(event) => key(event, at)}
            >
              <StateIcon state={states[at]!} />
              <span className="clip">{file.name}</span>
              <small className="clip muted">
                {[file.path, included.has(file.path) ? 'included' : [], file.flow?.tags?.map((tag) => `@${tag}`) ?? []]
                  .flat()
                  .join(' · ')}
              </small>
            </button>
          </li>
        ))}
        {found.length === 0 && flows.length > 0 && <li className="padded muted">No flow matches. Try fewer words.</li>}
      </ul>
      <p className="padded muted flow-foot clip">{[count(found.length, 'flow'), ...tally].join(' · ')}</p>
    </>
  );
}

export function NewFlow({ onEnd }: { onEnd?: () => void }): ReactNode {
  const [name, setName] = useState('');
  const task = useTask();
  return (
    <div className="stack padded">
      <Form onSubmit={() => name.trim() && task.start(() => createEmptyFlow(name).then(onEnd))}>
        <input
          className="grow"
          aria-label="Name of the new flow"
          placeholder="A name, such as Buy milk"
          autoFocus
          maxLength={200}
          value={name}
          onChange={({ target }) => setName(target.value)}
          onKeyDown={({ key }) => key === 'Escape' && onEnd?.()}
          onBlur={() => name === '' && onEnd?.()}
        />
        <button className="primary" disabled={!name.trim()}>
          Create
        </button>
      </Form>
      {task.outcome && <TaskOutcome task={task} />}
    </div>
  );
}
