import { Loader2 } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import { messageOf } from '../../shared/errors';

export interface Task {
  isBusy: boolean;
  outcome?: { tone: 'good' | 'bad'; message: string };
  /** The work may return a sentence to show. Starting again, or leaving, cancels it. */
  start: (work: (signal: AbortSignal) => Promise<string | void>) => void;
  /** Cancels the work, and forgets its outcome. */
  clear: () => void;
}

type TaskState = Pick<Task, 'isBusy' | 'outcome'>;

/** Slow work behind a dialog's button, with its progress and outcome. */
export function useTask(): Task {
  const [state, setState] = useState<TaskState>({ isBusy: false });
  const underWay = useRef<AbortController>(undefined);
  useEffect(() => () => underWay.current?.abort(), []);
  const start = useCallback<Task['start']>((work) => {
    underWay.current?.abort();
    const { signal } = (underWay.current = new AbortController());
    const end = (outcome: Task['outcome']): void => void (signal.aborted || setState({ isBusy: false, outcome }));
    setState({ isBusy: true });
    work(signal).then(
      (message) => end(message ? { tone: 'good', message } : undefined),
      (error: unknown) => end({ tone: 'bad', message: messageOf(error) }),
    );
  }, []);
  const clear = useCallback(() => {
    underWay.current?.abort();
    setState({ isBusy: false });
  }, []);
  return { ...state, start, clear };
}

export function TaskOutcome({ task, busy = 'Working…' }: { task: TaskState; busy?: string }): ReactNode {
  if (task.isBusy) {
    return (
      <p className="row muted" role="status">
        <Loader2 size={14} className="spin" /> {busy}
      </p>
    );
  }
  return (
    task.outcome && (
      <p className="callout" data-tone={task.outcome.tone} role={task.outcome.tone === 'bad' ? 'alert' : 'status'}>
        {task.outcome.message}
      </p>
    )
  );
}
