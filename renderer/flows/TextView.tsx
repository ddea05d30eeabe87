import { type KeyboardEvent, type ReactNode, useDeferredValue, useMemo, useRef } from 'react';
import { attempt } from '../platform/notices-store';
import { setTyped, useEdits } from './edits-store';
import { type FlowOnDisk, parse } from './flows-store';
import { saveTypedText } from './step-edits';

/** The whole file, to read or to type in, with each mistake at its line. */
export function TextView({ file }: { file: FlowOnDisk }): ReactNode {
  const { path } = file;
  const typed = useEdits((state) => state.typed[path]);
  const onDisk = file.text.replace(/\r\n?/g, '\n');
  const text = typed?.text ?? onDisk;
  const checked = useDeferredValue(typed?.text);
  const { mistakes } = useMemo(
    () => (checked === undefined ? file : parse({ path, text: checked })),
    [file, path, checked],
  );
  const box = useRef<HTMLTextAreaElement>(null);
  const lines = text.split('\n');
  const save = (): void => void attempt(() => saveTypedText(path));
  const goTo = (line: number): void => {
    const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
    box.current?.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    box.current?.focus({ preventScroll: true });
    box.current?.previousElementSibling?.children[line - 1]?.scrollIntoView({ block: 'center' });
  };
  const key = (event: KeyboardEvent): void => {
    if (!(event.ctrlKey || event.metaKey) || !['s', 'Enter'].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    save();
  };

  return (
    <>
      <div className="scroll">
        <div className="flow-text mono">
          <div aria-hidden>
            {lines.map((_, at) => (
              <div key={at} data-mistake={mistakes.some(({ line }) => line === at + 1) || undefined}>
                {at + 1}
              </div>
            ))}
          </div>
          <textarea
            ref={box}
            aria-label={`The text of ${path}`}
            wrap="off"
            spellCheck={false}
            readOnly={file.failure !== undefined}
            value={text}
            onKeyDown={key}
            onChange={({ target: { value } }) =>
              setTyped(path, value === onDisk ? undefined : { base: typed?.base ?? onDisk, text: value })
            }
          />
        </div>
      </div>
      {(mistakes.length > 0 || typed) && (
        <div className="stack padded flow-foot">
          {mistakes.length > 0 && (
            <ul className="callout flow-mistakes" data-tone="bad" aria-label="Mistakes">
              {mistakes.map(({ line, message }, at) => (
                <li key={at}>
                  <button className="link" onClick={() => goTo(line)}>
                    Line {line}
                  </button>{' '}
                  {message}
                </li>
              ))}
            </ul>
          )}
          {typed && (
            <div className="row">
              <span className="grow muted" role="status">
                {typed.base === onDisk ? 'Not saved yet.' : 'The file has changed since. Saving keeps both changes.'}
              </span>
              <button onClick={() => setTyped(path, undefined)}>Discard</button>
              <button className="primary" onClick={save}>
                Save
              </button>
            </div>
          )}
        </div>
      )}
    </>
  );
}
