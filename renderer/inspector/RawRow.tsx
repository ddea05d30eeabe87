import type { ReactNode } from 'react';
import type { Capture, RawNode } from '../../shared/capture/capture';
import { isOffScreen } from '../../shared/capture/tree';
import { semanticOf } from '../../shared/semantic/semantic';
import { hover, select, semanticIdOf, useSelection } from './selection-store';
import { shortClassOf, shortIdOf, wordsOf } from './tree-rows';

export const ROW_HEIGHT_PX = 21;

interface Props {
  capture: Capture;
  node: RawNode;
  topPx: number;
  indentPx: number;
  isCollapsed: boolean;
  isMatch: boolean;
  onToggle: (index: number) => void;
}

export function RawRow({ capture, node, topPx, indentPx, isCollapsed, isMatch, onToggle }: Props): ReactNode {
  const { index } = node;
  const id = semanticIdOf(capture, index);
  const isHovered = useSelection(({ hovered }) => hovered === index);
  const tie = useSelection(({ selected }) =>
    selected === index ? 'selected' : id && semanticIdOf(capture, selected) === id ? 'related' : undefined,
  );
  const outcome = semanticOf(capture).fates[index];
  const isBranch = node.last > index;
  const words = wordsOf(capture, node);
  return (
    <div
      id={`raw-${index}`}
      className="raw-row"
      role="treeitem"
      aria-level={node.depth + 1}
      aria-expanded={isBranch ? !isCollapsed : undefined}
      aria-selected={tie === 'selected'}
      data-related={tie === 'related' || undefined}
      data-hovered={isHovered || undefined}
      data-match={isMatch || undefined}
      data-fate={outcome?.kind}
      title={outcome?.why}
      style={{ top: topPx, height: ROW_HEIGHT_PX, paddingLeft: indentPx + 2 }}
      onPointerMove={() => isHovered || hover(index)}
      onClick={() => select(index)}
    >
      <span className="twisty" onClick={isBranch ? () => onToggle(index) : undefined} />
      <span className="raw-class">{shortClassOf(node)}</span>
      {isOffScreen(node, capture) && <span className="raw-flag">off screen</span>}
      {outcome?.rule === 'covered' && <span className="raw-flag">covered</span>}
      <span className="clip">
        {words && <span className="raw-words">&quot;{words.slice(0, 200)}&quot; </span>}
        {node.resourceId && <span className="raw-id">#{shortIdOf(node)}</span>}
      </span>
    </div>
  );
}
