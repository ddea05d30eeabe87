import './Compare.css';
import { GitCompareArrows, ScanSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { showPage } from '../platform/page-store';
import { Empty } from '../ui/Empty';
import { useCompared } from '../workbench/history-store';
import { useCompare } from './compare-store';
import { CompareRuns } from './CompareRuns';
import { ScreenChoice } from './ScreenChoice';
import { SideBySide } from './SideBySide';

export default function Compare(): ReactNode {
  const runs = useCompare((state) => state.runs);
  const compared = useCompared(!runs);
  if (runs) return <CompareRuns runs={runs} />;
  return (
    <>
      <div className="bar compare-bar">
        <h2>Compare</h2>
        <div className="row compare-choice">
          <ScreenChoice />
        </div>
        <button onClick={() => showPage('Inspect')}>
          <ScanSearch size={13} /> Open in inspector
        </button>
      </div>
      {compared ? (
        <SideBySide before={compared.before} after={compared.after} />
      ) : (
        <Empty icon={GitCompareArrows} title="Nothing to compare with">
          Choose the earlier screen above, or drop two captures here.
        </Empty>
      )}
    </>
  );
}
