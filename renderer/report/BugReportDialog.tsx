import './BugReportDialog.css';
import { Check, Copy, Download, Loader2, TriangleAlert } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type BugReport, type Missing, REPORT_FILES } from '../../shared/report/bug-report';
import { zipBundle } from '../../shared/report/bundle';
import { fileNameFor } from '../inspector/save-files';
import { type StillPicture, stillPictureOf } from '../inspector/still-picture';
import { attempt } from '../platform/notices-store';
import { download } from '../ui/download';
import { Empty } from '../ui/Empty';
import { Modal } from '../ui/Modal';
import { useLoaded } from '../ui/use-loaded';
import { gatherReport } from './gather-report';

const NEXT_MOVES: Partial<Record<Missing['part'], string>> = {
  Explanation: 'Select a control or search for a locator, and report again.',
  Steps: 'Press Record before you reproduce the bug.',
};

async function load(): Promise<BugReport & { picture: StillPicture }> {
  const report = await gatherReport();
  return { ...report, picture: await stillPictureOf(new Blob([report.files[REPORT_FILES.picture] as BlobPart])) };
}

export function BugReportDialog(): ReactNode {
  const { value: report, failure } = useLoaded(undefined, load);
  const [isCopied, setCopied] = useState(false);
  const copy = (): Promise<void> => navigator.clipboard.writeText(report?.markdown ?? '').then(() => setCopied(true));
  return (
    <Modal
      title="Report a bug"
      description="Paste the Markdown into your tracker, and attach the zip. Known secrets are removed, but read it before you send it."
      footer={
        <>
          <span className="grow clip muted">{report && Object.keys(report.files).join(' · ')}</span>
          <button disabled={!report} onClick={() => void attempt(copy)}>
            {isCopied ? <Check size={13} /> : <Copy size={13} />} Copy Markdown
          </button>
          <button
            className="primary"
            disabled={!report}
            onClick={() => report && download(fileNameFor('-bug.zip'), zipBundle(report.files))}
          >
            <Download size={13} /> Save zip
          </button>
        </>
      }
    >
      <div className="bug-report">
        {failure && (
          <Empty icon={TriangleAlert} tone="bad" title="The report could not be made">
            {failure}
          </Empty>
        )}
        {!report && !failure && <Empty icon={Loader2} title="Gathering the report" />}
        {report && (
          <>
            <img src={report.picture.url} alt="The screen, as marked in the report" />
            <div className="stack grow">
              <pre tabIndex={0} role="document" aria-label="Markdown">
                {report.markdown}
              </pre>
              {report.missing.length > 0 && (
                <ul className="callout" data-tone="warn" aria-label="Not in this report">
                  {report.missing.map(({ part, why }) => (
                    <li key={part}>
                      <strong>{part}:</strong> {why} {NEXT_MOVES[part]}
                    </li>
                  ))}
                </ul>
              )}
            </div>
          </>
        )}
      </div>
    </Modal>
  );
}
