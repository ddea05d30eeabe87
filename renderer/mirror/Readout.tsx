import type { ReactNode } from 'react';
import type { Freshness } from '../../shared/api';
import { READING_ORDER_CAVEAT } from '../../shared/audit/reading-order';
import { gapBetween, toDp } from '../../shared/geometry';
import { useCapture, useDensity, useScreen } from '../inspector/screen-store';
import { useSelection } from '../inspector/selection-store';
import { useMirror } from './mirror-store';

const FRESHNESS: Record<Freshness, { tone: string; title: string; why: string }> = {
  fresh: { tone: 'good', title: 'Tree in sync', why: 'The tree was read after the picture last changed.' },
  stale: { tone: 'warn', title: 'Stale: reading…', why: 'The picture has changed since the tree was read.' },
  moving: {
    tone: 'plain',
    title: 'Picture moving',
    why: 'The picture keeps moving while the tree stays the same, so it is read again every few seconds.',
  },
};

/** The line under the picture. It shows whether the tree is fresh, the pointer's place, and distances between nodes. */
export function Readout(): ReactNode {
  const capture = useCapture();
  const isEstimate = useMirror(({ layer }) => layer === 'order');
  const density = useDensity();
  const freshness = useScreen(({ pinned, live, freshness }) => (pinned || !live ? undefined : freshness));
  const { pointer, hovered, selected } = useSelection();
  const [a, b] = [selected, hovered].map((index) => capture?.nodes[index ?? -1]?.bounds);
  const both = ([x, y]: readonly [number, number], join: string): string =>
    `${x}${join}${y} px${density ? ` · ${toDp(x, density)}${join}${toDp(y, density)} dp` : ''}`;
  const gap = a && b && selected !== hovered ? gapBetween(a, b) : undefined;

  return (
    <div className="readout">
      <div className="grow mono muted">
        <div className="clip" data-testid="pointer">
          {pointer && both(pointer, ', ')}
        </div>
        <div className="clip" data-testid="gap">
          {gap && (gap[0] || gap[1] ? `gap ${both(gap, ' × ')}` : 'touches the selected node')}
        </div>
      </div>
      {isEstimate && (
        <span className="badge" data-tone="accent" title={READING_ORDER_CAVEAT}>
          Estimate
        </span>
      )}
      {freshness && (
        <span
          className="badge"
          data-testid="freshness"
          data-state={freshness}
          data-tone={FRESHNESS[freshness].tone}
          title={FRESHNESS[freshness].why}
        >
          {FRESHNESS[freshness].title}
        </span>
      )}
    </div>
  );
}
