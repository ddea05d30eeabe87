import { Download, Loader2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { auditJson, auditMarkdown } from '../../shared/audit/export';
import { count } from '../../shared/text/amounts';
import { fileNameFor } from '../inspector/save-files';
import { DENSITY_DPI, useCapture, useScreen, typeDensity } from '../inspector/screen-store';
import { download } from '../ui/download';
import { Empty } from '../ui/Empty';
import { Field } from '../ui/Field';
import { useAudit } from './audit-store';
import { RawLink } from './RawLink';

export function Audit(): ReactNode {
  const capture = useCapture();
  const audit = useAudit();
  const typedDensity = useScreen((state) => state.typedDensity);
  if (!capture) return <Empty title="No tree to audit" />;

  return (
    <div className="scroll" tabIndex={0}>
      <div className="row wrap padded">
        <strong className="grow row" role="status">
          {audit ? (
            count(audit.findings.length, 'finding')
          ) : (
            <Loader2 size={14} className="spin" aria-label="Auditing" />
          )}
        </strong>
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
        <button
          disabled={!audit}
          onClick={() => audit && download(fileNameFor('-audit.md'), auditMarkdown(capture, audit))}
        >
          <Download size={13} /> Markdown
        </button>
        <button disabled={!audit} onClick={() => audit && download(fileNameFor('-audit.json'), auditJson(audit))}>
          <Download size={13} /> JSON
        </button>
      </div>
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
    </div>
  );
}
