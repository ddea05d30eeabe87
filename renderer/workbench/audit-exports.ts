import type { Audit } from '../../shared/audit/audit';
import { auditBundle, auditJson, auditMarkdown, auditMarks } from '../../shared/audit/export';
import type { Capture } from '../../shared/capture/capture';
import { zipBundle } from '../../shared/report/bundle';
import { toStored } from '../../shared/saved/stored-capture';
import { fileNameFor } from '../inspector/save-files';
import { api } from '../platform/connection';
import { attempt } from '../platform/notices-store';
import { download } from '../ui/download';
import type { MenuItem } from '../ui/Menu';
import { auditedPicture } from './audit-store';

async function saveReport(capture: Capture, audit: Audit): Promise<void> {
  const picture = auditedPicture();
  const screenshot = picture && new Uint8Array(await picture.blob.arrayBuffer());
  const png = await api.call('report.picture', { capture: toStored(capture), screenshot, marks: auditMarks(audit) });
  download(fileNameFor('-audit.zip'), zipBundle(auditBundle(capture, audit, png)));
}

export function auditExports(capture: Capture, audit: Audit): MenuItem[] {
  return [
    {
      title: 'Whole report',
      detail: 'A zip of the marked picture, the Markdown and the JSON',
      onChoose: () => attempt(() => saveReport(capture, audit)),
    },
    {
      title: 'Markdown',
      detail: 'The findings, and the rules that were skipped',
      onChoose: () => download(fileNameFor('-audit.md'), auditMarkdown(capture, audit)),
    },
    {
      title: 'JSON',
      detail: 'The findings, with their ids and bounds',
      onChoose: () => download(fileNameFor('-audit.json'), auditJson(capture, audit)),
    },
  ];
}
