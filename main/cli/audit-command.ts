import { type Audit, auditCapture, VIDEO_FRAME } from '../../shared/audit/audit';
import { auditBundle, auditJson, auditMarkdown, auditMarks } from '../../shared/audit/export';
import { READING_ORDER_CAVEAT, readingOrderOf } from '../../shared/audit/reading-order';
import type { Capture } from '../../shared/capture/capture';
import { count } from '../../shared/text/amounts';
import { printableJson } from '../../shared/text/json';
import { auditWithScreenshot } from '../pictures/audit';
import { writeBundle } from '../storage/write-bundle';
import type { FailOn } from './audit-options';
import { readScreen } from './screen-input';

export interface AuditCommandOptions {
  json?: boolean;
  markdown?: boolean;
  density?: number;
  out?: string;
  failOn?: FailOn[];
  readingOrder?: boolean;
  serial?: string;
}

function linesOf({ findings }: Audit): string {
  const lines = findings.map(
    ({ rule, raw, message }) => `${rule.padEnd(15)}  raw ${String(raw).padEnd(4)}  ${message}`,
  );
  return lines.join('\n') || 'No findings.';
}

function printReadingOrder(capture: Capture, asJson = false): void {
  const stops = readingOrderOf(capture);
  const lines = stops.map(
    ({ number, raw, says, isCovered }) =>
      `${String(number).padStart(3)}  raw ${String(raw).padEnd(4)}  ${says}${isCovered ? ' (covered)' : ''}`,
  );
  console.error(READING_ORDER_CAVEAT);
  console.log(asJson ? printableJson(stops) : lines.join('\n') || 'No stops.');
}

/** Why the build fails, if it does. A rule that was asked for by name and could not be checked has not passed. */
function failuresOf({ findings, skipped }: Audit, failOn: FailOn[]): string[] {
  const found = findings.filter(({ rule }) => failOn.includes(rule) || failOn.includes('any'));
  const rules = [...new Set(found.map(({ rule }) => rule))];
  return [
    ...(found.length > 0 ? [`${count(found.length, 'finding')} of ${rules.join(', ')}`] : []),
    ...skipped.filter(({ rule }) => failOn.includes(rule)).map(({ rule }) => `${rule} could not be checked`),
  ];
}

export async function auditCommand(file: string | undefined, options: AuditCommandOptions): Promise<void> {
  const { capture, screenshot, isVideoFrame } = await readScreen(file, {
    ...options,
    screenshot: !options.readingOrder,
  });
  if (options.readingOrder) return printReadingOrder(capture, options.json);
  const audit = isVideoFrame
    ? auditCapture(capture, { densityDpi: options.density, pixels: VIDEO_FRAME })
    : await auditWithScreenshot(capture, screenshot, options.density);
  for (const skipped of audit.skipped) {
    const next = skipped.rule === 'small-target' ? ' Give it with --density.' : '';
    console.error(`tapscope: ${skipped.rule} was not checked. ${skipped.why}${next}`);
  }
  if (options.json) console.log(auditJson(capture, audit));
  else console.log(options.markdown ? auditMarkdown(capture, audit).trimEnd() : linesOf(audit));
  if (options.out !== undefined) {
    const { png } = await (await import('../pictures/marked')).markPicture(capture, screenshot, auditMarks(audit));
    await writeBundle(options.out, auditBundle(capture, audit, png));
  }
  const failures = failuresOf(audit, options.failOn ?? []);
  if (failures.length === 0) return;
  console.error(`tapscope: the audit failed: ${failures.join('; ')}.`);
  process.exitCode = 1;
}
