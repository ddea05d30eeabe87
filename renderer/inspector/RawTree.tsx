import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import type { Capture } from '../../shared/capture/capture';
import { ancestorsOf } from '../../shared/capture/tree';
import { NoTree } from './NoTree';
import { RawRow, ROW_HEIGHT_PX } from './RawRow';
import { useCaptureWhenIdle } from './screen-store';
import { useMatches } from './search-store';
import { hover, select, useSelection } from './selection-store';
import { RawSize } from './Sizes';
import { rowsOf } from './tree-rows';

export function RawTree(): ReactNode {
  const capture = useCaptureWhenIdle();
  return (
    <>
      <div className="view-head">
        <h2 className="eyebrow">Raw</h2>
        {capture && <RawSize capture={capture} />}
      </div>
      {capture ? <Tree capture={capture} /> : <NoTree />}
    </>
  );
}

const NONE: ReadonlySet<number> = new Set();
const REVEAL_AFTER_MS = 120;

function Tree({ capture }: { capture: Capture }): ReactNode {
  const selected = useSelection((state) => state.selected);
  const matches = useMatches()?.nodes;
  const matching = useMemo(() => new Set(matches), [matches]);

  // Rows stay folded when the same tree is read again, and unfold to show a node selected elsewhere.
  const [folds, setFolds] = useState({ length: 0, nodes: NONE });
  const collapsed = useMemo(() => {
    if (folds.length !== capture.nodes.length || folds.nodes.size === 0) return NONE;
    const node = capture.nodes[selected ?? -1];
    const open = new Set(node && ancestorsOf(capture, node).map(({ index }) => index));
    return new Set([...folds.nodes].filter((index) => !open.has(index)));
  }, [capture, folds, selected]);
  const rows = useMemo(() => rowsOf(capture, collapsed), [capture, collapsed]);
  const toggle = (index: number): void => {
    const nodes = new Set(collapsed);
    if (!nodes.delete(index)) nodes.add(index);
    setFolds({ length: capture.nodes.length, nodes });
    select(index);
  };

  const scroller = useRef<HTMLDivElement>(null);
  // eslint-disable-next-line react-hooks/incompatible-library -- the rule is for the React Compiler, which is not used
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT_PX,
    overscan: 4,
  });
  const shownRow = selected ?? matches?.[0];
  useEffect(() => {
    const reveal = (index: number | undefined): void => {
      const at = rows.findLastIndex(({ node }) => node.index <= (index ?? -1));
      const element = scroller.current;
      if (at < 0 || !element) return;
      const [top, left] = [at * ROW_HEIGHT_PX, rows[at]!.indentPx];
      const isFar = top < element.scrollTop - ROW_HEIGHT_PX || top > element.scrollTop + element.clientHeight;
      list.scrollToIndex(at, { align: isFar ? 'center' : 'auto' });
      if (left < element.scrollLeft || left > element.scrollLeft + element.clientWidth * 0.4)
        element.scrollLeft = left - element.clientWidth * 0.15;
    };
    reveal(shownRow);
    // What is hovered elsewhere comes into view once the pointer rests, and the selection comes back afterwards.
    let timer: number | undefined;
    const stop = useSelection.subscribe(({ hovered }, before) => {
      if (hovered === before.hovered) return;
      clearTimeout(timer);
      timer = window.setTimeout(
        () => scroller.current?.matches(':hover') || reveal(hovered ?? shownRow),
        REVEAL_AFTER_MS,
      );
    });
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [shownRow, rows, list]);

  const key = (event: KeyboardEvent): void => {
    const at = rows.findIndex(({ node }) => node.index === selected);
    const node = rows[at]?.node;
    const page = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT_PX);
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -Infinity, End: Infinity }[
      event.key
    ];
    const isBranch = node !== undefined && node.last > node.index;
    if (step !== undefined) select(rows[Math.max(0, Math.min(rows.length - 1, at + step))]?.node.index);
    else if (!node || (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight')) return;
    else if (isBranch && collapsed.has(node.index) === (event.key === 'ArrowRight')) toggle(node.index);
    else if (event.key === 'ArrowLeft' && node.parent >= 0) select(node.parent);
    else if (event.key === 'ArrowRight' && isBranch) select(node.index + 1);
    event.preventDefault();
  };

  const items = list.getVirtualItems();
  const widthPx = useMemo(() => rows.reduce((widest, row) => Math.max(widest, row.indentPx), 0), [rows]);
  return (
    <div
      ref={scroller}
      className="scroll tree mono"
      role="tree"
      aria-label="Raw nodes"
      aria-activedescendant={
        items.some(({ index }) => rows[index]?.node.index === selected) ? `raw-${selected}` : undefined
      }
      tabIndex={0}
      onKeyDown={key}
      onPointerLeave={() => hover(undefined)}
    >
      <div style={{ height: list.getTotalSize(), width: `calc(85% + ${widthPx}px)` }}>
        {items.map(({ index, start }) => {
          const { node, indentPx } = rows[index]!;
          return (
            <RawRow
              key={node.index}
              capture={capture}
              node={node}
              topPx={start}
              indentPx={indentPx}
              isCollapsed={collapsed.has(node.index)}
              isMatch={matching.has(node.index)}
              onToggle={toggle}
            />
          );
        })}
      </div>
    </div>
  );
}
