import { type ReactNode, useMemo } from 'react';
import type { Capture } from '../../shared/capture/capture';
import { count } from '../../shared/text/amounts';
import { coverageOf, type Share } from '../../shared/semantic/coverage';
import { semanticOf } from '../../shared/semantic/semantic';
import { compact } from '../ui/format';
import { type TextSize, TOKENIZER, useTextSizes } from './use-text-size';

function Counts({ nodes, size }: { nodes: number; size?: TextSize }): ReactNode {
  const exact = size && `${count(size.characters, 'character')}, ${count(size.tokens, 'token')} by ${TOKENIZER}`;
  return (
    <span className="view-counts clip" data-testid="counts" title={exact}>
      {count(nodes, 'node')}
      {size && ` · ${compact(size.characters)} chars · ${compact(size.tokens)} tokens`}
    </span>
  );
}

export function RawSize({ capture }: { capture: Capture }): ReactNode {
  return (
    <>
      <span className="view-note clip">
        {capture.format} · tokens by {TOKENIZER}
      </span>
      <Counts nodes={capture.nodes.length} size={useTextSizes(capture)?.raw} />
    </>
  );
}

// The share is rounded down, so that 99.6% does not read as 100%.
const percent = ({ kept, total }: Share): string => `${total === 0 ? 100 : Math.floor((100 * kept) / total)}%`;

export function SemanticSize({ capture }: { capture: Capture }): ReactNode {
  const sizes = useTextSizes(capture);
  const { labels, targets } = useMemo(() => coverageOf(capture), [capture]);
  const less = (unit: keyof TextSize): string =>
    sizes ? `${Math.floor(100 - (100 * sizes.semantic[unit]) / sizes.raw[unit])}%` : '…';
  return (
    <>
      <span
        className="view-note clip"
        data-testid="coverage"
        title={`Keeps ${labels.kept} of ${labels.total} labels and ${targets.kept} of ${targets.total} targets in reach, in ${less('characters')} fewer characters and ${less('tokens')} fewer tokens.`}
      >
        {percent(labels)} labels, {percent(targets)} targets
      </span>
      <Counts nodes={semanticOf(capture).nodes.length} size={sizes?.semantic} />
      <span className="view-saving">−{less('tokens')}</span>
    </>
  );
}
