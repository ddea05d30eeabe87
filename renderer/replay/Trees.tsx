import { memo, type ReactNode, useEffect, useRef } from 'react';
import type { Capture } from '../../shared/capture/capture';
import { semanticOf } from '../../shared/semantic/semantic';
import { shortClassOf, shortIdOf } from '../inspector/tree-rows';
import { usePlayback, pickNode } from './playback-store';

/** Both views of a capture, which share their selection with the boxes on the picture. */
export const Trees = memo(function Trees({ capture }: { capture: Capture }): ReactNode {
  const picked = usePlayback((state) => state.picked);
  const root = useRef<HTMLDivElement>(null);
  const { lines, nodes, fates } = semanticOf(capture);
  const outcome = fates[picked ?? -1];
  const pickedId = outcome?.kind === 'dropped' ? undefined : outcome?.id;
  useEffect(() => {
    root.current?.querySelectorAll('[aria-current=true]').forEach((row) => row.scrollIntoView({ block: 'nearest' }));
  }, [picked]);

  return (
    <div ref={root} className="player-trees">
      <h3 className="eyebrow">Semantic view</h3>
      <pre className="scroll" role="group" aria-label="Semantic view" tabIndex={0}>
        {lines.map((spans, line) => (
          <div key={line}>
            {spans.map(({ id, text }, at) => (
              <span
                key={at}
                aria-current={id !== undefined && id === pickedId}
                onClick={() => id && pickNode(nodes.find((node) => node.id === id)?.raw[0])}
              >
                {text}
              </span>
            ))}
          </div>
        ))}
      </pre>
      <h3 className="eyebrow">Raw tree</h3>
      <pre className="scroll" role="group" aria-label="Raw tree" tabIndex={0}>
        {capture.nodes.map((node) => (
          <div key={node.index} aria-current={node.index === picked} onClick={() => pickNode(node.index)}>
            {' '.repeat(node.depth)}
            <b>{shortClassOf(node)}</b>
            {node.resourceId && <i> #{shortIdOf(node)}</i>}
            {[node.text, node.description].filter(Boolean).map((words) => ` ${JSON.stringify(words)}`)}
          </div>
        ))}
      </pre>
      <p className="muted">
        {outcome ? `${outcome.kind}: ${outcome.why}` : 'Click a box or a line to see what became of it.'}
      </p>
    </div>
  );
});
