import { FolderOpen } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { hasCode } from '../../shared/errors';
import { api, desktop } from '../platform/connection';
import { useSettings } from '../platform/settings-store';
import { Form } from '../ui/Form';
import { IconButton } from '../ui/IconButton';
import { TaskOutcome, useTask } from '../ui/Task';
import { useLoaded } from '../ui/use-loaded';
import { openFolder } from './flows-store';

const suggest = async (last: string): Promise<string> => last || api.call('flows.suggestFolder', {});

/** A browser tells a page no paths, so there the folder is typed. */
export function FolderChooser({ onChosen }: { onChosen?: () => void }): ReactNode {
  const { value: suggested = '' } = useLoaded(
    useSettings(({ flowsFolder }) => flowsFolder),
    suggest,
  );
  const [typed, setTyped] = useState<string>();
  const [missing, setMissing] = useState<string>();
  const task = useTask();
  const folder = typed ?? suggested;
  const open = (chosen: string): void =>
    task.start(() =>
      openFolder(chosen, chosen === missing).then(onChosen, (error: unknown) => {
        if (!hasCode(error, 'not-found')) throw error;
        setMissing(chosen);
      }),
    );
  const browse = async (): Promise<void> => {
    const chosen = await desktop?.chooseFolder();
    if (chosen) open(chosen);
  };
  return (
    <div className="stack flow-folder">
      <Form onSubmit={() => open(folder)}>
        <input
          className="grow mono"
          aria-label="Folder of flows"
          autoFocus
          value={folder}
          onChange={({ target }) => setTyped(target.value)}
        />
        {desktop && <IconButton icon={FolderOpen} label="Browse…" onClick={browse} />}
        <button className="primary" disabled={!folder.trim()}>
          {folder === missing ? 'Create it' : 'Open'}
        </button>
      </Form>
      {folder === missing && !task.outcome && (
        <p className="muted" role="status">
          There is no such folder yet.
        </p>
      )}
      {task.outcome && <TaskOutcome task={task} />}
    </div>
  );
}
