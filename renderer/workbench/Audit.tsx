import './Audit.css';
import { Download, Loader2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { READING_ORDER_CAVEAT, readingOrderOf } from '../../shared/audit/reading-order';
import type { Capture } from '../../shared/capture/capture';
import { count } from '../../shared/text/amounts';
import { DENSITY_DPI, useCapture, useScreen, typeDensity } from '../inspector/screen-store';
import { showLayer, useMirror } from '../mirror/mirror-store';
import { Empty } from '../ui/Empty';
import { Field } from '../ui/Field';
import { Menu } from '../ui/Menu';
import { auditExports } from './audit-exports';
import { useAudit } from './audit-store';
import { RawLink } from './RawLink';

export function Audit(): ReactNode {
  const capture = useCapture();
  const isOrder = useMirror(({ layer }) => layer === 'order');
  if (!capture) return <Empty title="No tree to audit" />;
  return (
    <div className="scroll" tabIndex={0}>
      <div className="row wrap padded">
        <div className="segments audit-views" role="group" aria-label="Audit view">
          <button aria-pressed={!isOrder} onClick={() => showLayer('audit')}>
            Findings
          </button>
          <button aria-pressed={isOrder} onClick={() => showLayer('order')}>
            Reading order
          </button>
        </div>
        {isOrder ? (
          <span className="muted">{count(readingOrderOf(capture).length, 'stop')}</span>
        ) : (
          <FindingsBar capture={capture} />
        )}
      </div>
      {isOrder ? <Stops capture={capture} /> : <Findings />}
    </div>
  );
}

function FindingsBar({ capture }: { capture: Capture }): ReactNode {
  const audit = useAudit();
  const typedDensity = useScreen((state) => state.typedDensity);
  return (
    <>
      <span className="row muted audit-count" role="status">
        {audit ? count(audit.findings.length, 'finding') : <Loader2 size={14} className="spin" aria-label="Auditing" />}
      </span>
      {capture.facts.densityDpi === undefined && (
        <Field label="Density in dpi" className="inline">
          {(id) => (
            <input
              id={id}
              type="number"
              {...DENSITY_DPI}
              title="What adb shell wm density prints"
              value={typedDensity ?? ''}
              onChange={({ target }) => typeDensity(target.value)}
            />
          )}
        </Field>
      )}
      {audit && <Menu label="Export the audit" icon={Download} items={auditExports(capture, audit)} />}
    </>
  );
}

function Findings(): ReactNode {
  const audit = useAudit();
  return (
    <ul className="findings" aria-label="Findings">
      {audit?.skipped.map(({ rule, why }) => (
        <li key={rule} className="finding muted">
          <span className="badge" data-tone="plain">
            {rule}
          </span>
          Not checked. {why}
        </li>
      ))}
      {audit?.findings.map(({ rule, raw, message }) => (
        <li key={`${rule} ${raw}`}>
          <RawLink raw={raw} className="finding">
            <span className="badge" data-tone="bad">
              {rule}
            </span>
            {message}
          </RawLink>
        </li>
      ))}
    </ul>
  );
}

function Stops({ capture }: { capture: Capture }): ReactNode {
  return (
    <>
      <p className="finding muted">{READING_ORDER_CAVEAT}</p>
      <ol aria-label="Reading order">
        {readingOrderOf(capture).map(({ number, raw, says, isCovered }) => (
          <li key={raw}>
            <RawLink raw={raw} className="finding">
              <span className="stop-number mono muted">{number}</span>
              <span className="grow">{says}</span>
              {isCovered && (
                <span className="badge" data-tone="warn" title="Something lies over it, but it is still in the tree.">
                  covered
                </span>
              )}
            </RawLink>
          </li>
        ))}
      </ol>
    </>
  );
}
