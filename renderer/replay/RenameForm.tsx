import { type ReactNode, useState } from 'react';
import { Form } from '../ui/Form';
import { renameRecording } from './runs-store';

export function RenameForm({ dir, title, onEnd }: { dir: string; title: string; onEnd: () => void }): ReactNode {
  const [draft, setDraft] = useState(title);
  return (
    <Form className="row grow" onSubmit={() => renameRecording(dir, draft).then(onEnd)}>
      <input
        className="grow"
        aria-label="Title"
        autoFocus
        maxLength={1000}
        value={draft}
        onFocus={({ target }) => target.select()}
        onChange={({ target }) => setDraft(target.value)}
        onKeyDown={({ key }) => key === 'Escape' && onEnd()}
      />
      <button className="primary" disabled={!draft.trim()}>
        Rename
      </button>
      <button type="button" onClick={onEnd}>
        Cancel
      </button>
    </Form>
  );
}
