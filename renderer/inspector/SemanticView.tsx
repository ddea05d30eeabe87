import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { Capture } from '../../shared/capture/capture';
import type { Span } from '../../shared/semantic/screen';
import { semanticOf } from '../../shared/semantic/semantic';
import { CopyButton } from '../ui/CopyButton';
import { Empty } from '../ui/Empty';
import { useCaptureWhenIdle } from './screen-store';
import { useMatches } from './search-store';
import { hover, select, semanticIdOf, useSelection } from './selection-store';
import { SemanticSize } from './Sizes';

export function SemanticView(): ReactNode {
  const capture = useCaptureWhenIdle();
  return (
    <>
      <div className="view-head">
        <h2 className="eyebrow">Semantic</h2>
        {capture && <SemanticSize capture={capture} />}
        {capture && <CopyButton label="Copy the semantic text" text={() => semanticOf(capture).text} />}
      </div>
      {capture ? (
        <Lines capture={capture} />
      ) : (
        <Empty title="No text">What a model reads of the screen shows here.</Empty>
      )}
    </>
  );
}

/** Shows exactly the text that a model reads. Clicking a part of it selects that part's node. */
function Lines({ capture }: { capture: Capture }): ReactNode {
  const { lines, nodes } = semanticOf(capture);
  const rawOf = useMemo(() => new Map(nodes.map(({ id, raw }) => [id, raw[0]])), [nodes]);
  const matches = useMatches()?.nodes;
  const matching = useMemo(() => new Set(matches?.map((raw) => semanticIdOf(capture, raw))), [capture, matches]);
  const selectedId = useSelection(({ selected }) => semanticIdOf(capture, selected));

  const key = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Home: -Infinity, End: Infinity }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    select(
      nodes[Math.max(0, Math.min(nodes.length - 1, nodes.findIndex(({ id }) => id === selectedId) + step))]?.raw[0],
    );
  };
  const content = useMemo(
    () =>
      lines.map((spans, row) => (
        <div
          key={row}
          className="semantic-line"
          style={{ '--indent': /^ */.exec(spans[0]?.text ?? '')?.[0].length } as object}
        >
          {spans.map((span, column) =>
            span.id ? (
              <NodeSpan
                key={column}
                capture={capture}
                span={span}
                raw={rawOf.get(span.id)}
                isMatch={matching.has(span.id)}
              />
            ) : (
              <span key={column} className="semantic-note">
                {span.text}
              </span>
            ),
          )}
        </div>
      )),
    [capture, lines, rawOf, matching],
  );
  return (
    <div
      className="scroll semantic mono"
      role="listbox"
      aria-label="Semantic nodes"
      aria-activedescendant={selectedId && `semantic-${selectedId}`}
      tabIndex={0}
      onKeyDown={key}
      onPointerLeave={() => hover(undefined)}
    >
      {content}
    </div>
  );
}

function NodeSpan({
  capture,
  span,
  raw,
  isMatch,
}: {
  capture: Capture;
  span: Span;
  raw?: number;
  isMatch: boolean;
}): ReactNode {
  const element = useRef<HTMLSpanElement>(null);
  const isSelected = useSelection(({ selected }) => semanticIdOf(capture, selected) === span.id);
  const isHovered = useSelection(({ hovered }) => semanticIdOf(capture, hovered) === span.id);
  useEffect(() => {
    if (isSelected || (isHovered && !element.current?.matches(':hover')))
      element.current?.scrollIntoView({ block: 'nearest' });
  }, [isSelected, isHovered]);

  // Quoted screen text is set apart from Tapscope's own words around it.
  const parts = span.text.split(/("(?:[^"\\]|\\.)*")/);
  return (
    <span
      ref={element}
      id={`semantic-${span.id}`}
      className="semantic-node"
      role="option"
      aria-selected={isSelected}
      data-hovered={isHovered || undefined}
      data-match={isMatch || undefined}
      onPointerMove={() => isHovered || hover(raw)}
      onClick={() => select(raw)}
    >
      {parts.map((part, index) => (
        <span key={index} className={index % 2 ? undefined : index === 0 ? 'semantic-id' : 'semantic-state'}>
          {part}
        </span>
      ))}
    </span>
  );
}
