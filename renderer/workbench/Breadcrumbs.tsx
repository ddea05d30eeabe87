import type { ReactNode } from 'react';
import { ancestorsOf } from '../../shared/capture/tree';
import { useSelected } from '../inspector/selection-store';
import { shortClassOf } from '../inspector/tree-rows';
import { RawLink } from './RawLink';

/** The nearest ancestors. Stepping up to one of them brings its own into view. */
const SHOWN = 5;

export function Breadcrumbs(): ReactNode {
  const selected = useSelected();
  const path = selected ? [...ancestorsOf(selected.capture, selected.raw).reverse(), selected.raw] : [];
  return (
    <nav className="breadcrumbs mono" aria-label="Path to the selected node">
      <div>
        {path.length > SHOWN && <span className="muted">…</span>}
        {path.slice(-SHOWN).map((node) => (
          <RawLink key={node.index} raw={node.index} className="crumb">
            {shortClassOf(node)}
          </RawLink>
        ))}
      </div>
    </nav>
  );
}
