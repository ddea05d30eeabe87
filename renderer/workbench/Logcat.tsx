import delay from 'delay';
import { useVirtualizer } from '@tanstack/react-virtual';
import { Eraser, Pause } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { LogFilter } from '../../shared/device/facts';
import { messageOf } from '../../shared/errors';
import { api } from '../platform/connection';
import { useScreen } from '../inspector/screen-store';
import { usePhones } from '../phones/phones-store';
import { CopyButton } from '../ui/CopyButton';
import { Empty } from '../ui/Empty';
import { IconButton } from '../ui/IconButton';

const LEVELS = { V: 'Verbose', D: 'Debug', I: 'Info', W: 'Warning', E: 'Error' };
const LINES_KEPT = 2000;
const LINE_HEIGHT_PX = 17;
const TYPING_MS = 150;
const EVERY_MS = 1000;

/** The end of the phone's log, polled while the tab is open. Filters apply to earlier lines too. */
function useLogTail(
  phone: string | undefined,
  { packageName, minLevel, text }: LogFilter,
): { lines: string[]; failure?: string } {
  const [tail, setTail] = useState<{ lines: string[]; failure?: string }>({ lines: [] });
  useEffect(() => {
    if (!phone) return;
    const leave = new AbortController();
    const follow = async (): Promise<void> => {
      for (let pauseMs = TYPING_MS; ; pauseMs = EVERY_MS) {
        await delay(pauseMs, { signal: leave.signal });
        await api.call('phone.logcat', { phone, packageName, minLevel, text, limit: LINES_KEPT }, leave.signal).then(
          (lines) => setTail({ lines }),
          (error: unknown) => leave.signal.aborted || setTail(({ lines }) => ({ lines, failure: messageOf(error) })),
        );
      }
    };
    follow().catch(() => undefined);
    return () => leave.abort();
  }, [phone, packageName, minLevel, text]);
  return tail;
}

/** Lines begin with a time that sorts as text. */
const timeOf = (line = ''): string => line.slice(0, 18);

export function Logcat(): ReactNode {
  const phone = usePhones(({ viewed }) => viewed);
  const front = useScreen(({ live }) => live?.facts.packageName);
  const [filter, setFilter] = useState<LogFilter>({ minLevel: 'V', text: '' });
  const [isPaused, setPaused] = useState(false);
  const [clearedAt, setClearedAt] = useState('');
  const tail = useLogTail(isPaused ? undefined : phone, filter);
  const lines = tail.lines.filter((line) => timeOf(line) > clearedAt);

  const scroller = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  // eslint-disable-next-line react-hooks/incompatible-library -- the rule is for the React Compiler, which is not used
  const list = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT_PX,
  });
  useEffect(() => {
    if (isAtEnd.current && scroller.current) scroller.current.scrollTop = scroller.current.scrollHeight;
  }, [tail]);
  if (!phone) return <Empty title="Logcat needs a phone">Open one from the list at the top.</Empty>;

  return (
    <>
      <div className="row padded">
        <select
          aria-label="App"
          value={filter.packageName ?? ''}
          onChange={({ target }) => setFilter({ ...filter, packageName: target.value || undefined })}
        >
          <option value="">All apps</option>
          {[...new Set([filter.packageName, front])].map((name) => name && <option key={name}>{name}</option>)}
        </select>
        <select
          aria-label="Lowest level"
          value={filter.minLevel}
          onChange={({ target }) => setFilter({ ...filter, minLevel: target.value as LogFilter['minLevel'] })}
        >
          {Object.entries(LEVELS).map(([level, title]) => (
            <option key={level} value={level}>
              {title}
            </option>
          ))}
        </select>
        <input
          className="grow"
          aria-label="Filter the log"
          placeholder="Filter by text"
          value={filter.text}
          onChange={({ target }) => setFilter({ ...filter, text: target.value })}
        />
        <IconButton icon={Pause} label="Pause the log" pressed={isPaused} onClick={() => setPaused(!isPaused)} />
        <IconButton
          icon={Eraser}
          label="Hide the lines so far"
          onClick={() => setClearedAt(timeOf(tail.lines.at(-1)))}
        />
        <CopyButton label="Copy the log" text={() => lines.join('\n')} />
      </div>
      {tail.failure && (
        <p className="callout banner" data-tone="warn">
          {tail.failure}
        </p>
      )}
      <div
        ref={scroller}
        className="scroll log mono"
        role="region"
        aria-label="Log"
        tabIndex={0}
        onScroll={({ currentTarget: log }) =>
          (isAtEnd.current = log.scrollHeight - log.scrollTop - log.clientHeight < LINE_HEIGHT_PX)
        }
      >
        {lines.length === 0 && <p className="padded muted">No line fits the filter yet.</p>}
        <div style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => (
            <div
              key={index}
              className="log-line"
              data-level={/ ([VDIWEF]) /.exec(lines[index]!)?.[1]}
              style={{ top: start }}
            >
              {lines[index]}
            </div>
          ))}
        </div>
      </div>
    </>
  );
}
