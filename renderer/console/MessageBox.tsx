import { CornerDownLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { Form } from '../ui/Form';
import { IconButton } from '../ui/IconButton';
import { submitOnShortcut } from './card-parts';
import { isGoing, isModelsRun, setTyped, useRun } from './run-store';
import { followUp, instruct } from './steering';

/** One line to the model: an instruction while its run goes on, and a follow-up once that has ended. */
export function MessageBox({ canBegin }: { canBegin: boolean }): ReactNode {
  const state = useRun();
  const { session, typed } = state;
  if (!isModelsRun(session)) return null;
  const isOver = session?.run.result !== undefined;
  const canSend = typed.message.trim() !== '' && (isOver ? canBegin : isGoing(state));
  const send = (): void => void (canSend && (isOver ? followUp() : instruct()));
  return (
    <Form className="row message-box" onSubmit={send}>
      <input
        className="grow"
        aria-label={isOver ? 'Follow-up' : 'Instruction'}
        placeholder={isOver ? 'Follow up, with its findings kept' : 'Add an instruction for the next steps'}
        value={typed.message}
        onKeyDown={submitOnShortcut}
        onChange={({ target }) => setTyped({ message: target.value })}
      />
      <IconButton icon={CornerDownLeft} label="Tell the model" disabled={!canSend} onClick={send} />
    </Form>
  );
}
