import { type Audit, auditCapture, VIDEO_FRAME } from '../../shared/audit/audit';
import { auditJson, auditMarkdown } from '../../shared/audit/export';
import { auditWithScreenshot } from '../pictures/audit';
import { readScreenshotBeside } from '../storage/capture-file';
import { loadCapture } from '../storage/capture-input';

export interface AuditCommandOptions {
  json?: boolean;
  markdown?: boolean;
  density?: number;
}

function linesOf({ findings }: Audit): string {
  const lines = findings.map(
    ({ rule, raw, message }) => `${rule.padEnd(15)}  raw ${String(raw).padEnd(4)}  ${message}`,
  );
  return lines.join('\n') || 'No findings.';
}

export async function auditCommand(file: string, options: AuditCommandOptions): Promise<void> {
  const { capture, screenshot: inside, isVideoFrame } = await loadCapture(file);
  const screenshot = inside ?? (file === '-' ? undefined : await readScreenshotBeside(file));
  const audit = isVideoFrame
    ? auditCapture(capture, { densityDpi: options.density, pixels: VIDEO_FRAME })
    : await auditWithScreenshot(capture, screenshot, options.density);
  for (const skipped of audit.skipped) {
    const next = skipped.rule === 'small-target' ? ' Give it with --density.' : '';
    console.error(`tapscope: ${skipped.rule} was not checked. ${skipped.why}${next}`);
  }
  if (options.json) console.log(auditJson(audit));
  else console.log(options.markdown ? auditMarkdown(capture, audit).trimEnd() : linesOf(audit));
}
