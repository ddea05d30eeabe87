import type { Capture } from '../capture/capture';
import { shortClass, shortId } from '../capture/short-names';
import { nodeAt } from '../capture/tree';
import type { Bounds } from '../geometry';
import type { Bundle, Mark } from '../report/bundle';
import { semanticNodeOf, semanticOf } from '../semantic/semantic';
import { printableJson } from '../text/json';
import { markdownText } from '../text/markdown';
import { AUDIT_RULES, type Audit, type AuditRule, type Finding } from './finding';

interface PlacedFinding extends Finding {
  /** Its semantic id. */
  id: string | null;
  resourceId: string;
  bounds: Bounds;
}

const PICTURE_FILE = 'audit.png';

function placed(capture: Capture, { rule, raw, message }: Finding): PlacedFinding {
  const { resourceId, bounds } = nodeAt(capture, raw);
  return { rule, raw, message, id: semanticNodeOf(capture, raw)?.id ?? null, resourceId, bounds };
}

function rowOf(capture: Capture, finding: Finding): string {
  const { raw, message, id, resourceId, bounds } = placed(capture, finding);
  const [left, top, right, bottom] = bounds;
  const name = shortId(resourceId) || shortClass(nodeAt(capture, raw).className);
  const cells = [name, `[${left},${top}][${right},${bottom}]`, message, id ?? ''];
  return `| ${raw} | ${cells.map(markdownText).join(' | ')} |`;
}

function sectionOf(capture: Capture, audit: Audit, rule: AuditRule): string {
  const title = `## ${AUDIT_RULES[rule]}`;
  const skipped = audit.skipped.find((other) => other.rule === rule);
  if (skipped) return `${title}\n\nNot checked. ${skipped.why}`;
  const rows = audit.findings.filter((finding) => finding.rule === rule).map((finding) => rowOf(capture, finding));
  if (rows.length === 0) return `${title}\n\nNone found.`;
  const head = ['| Raw node | Id or class | Bounds | Finding | Semantic id |', '| --: | --- | --- | --- | --- |'];
  return `${title} (${rows.length})\n\n${[...head, ...rows].join('\n')}`;
}

export function auditMarkdown(capture: Capture, audit: Audit, pictureFile?: string): string {
  const { app } = semanticOf(capture);
  const parts = [
    `# Accessibility audit${app ? ` of ${markdownText(app)}` : ''}`,
    ...(pictureFile ? [`![The screen, with each finding marked by its raw node's number](${pictureFile})`] : []),
    ...(Object.keys(AUDIT_RULES) as AuditRule[]).map((rule) => sectionOf(capture, audit, rule)),
  ];
  return `${parts.join('\n\n')}\n`;
}

/** The list of findings, as `tapscope audit --json` prints it. */
export function auditJson(capture: Capture, { findings }: Audit): string {
  return printableJson(findings.map((finding) => placed(capture, finding)));
}

export function auditMarks({ findings }: Audit): Mark[] {
  return [...new Set(findings.map(({ raw }) => raw))].map((raw) => ({ raw, label: String(raw) }));
}

/** The whole report. `picture` is the screen with `auditMarks` on it. */
export function auditBundle(capture: Capture, audit: Audit, picture: Uint8Array): Bundle {
  const findings = audit.findings.map((finding) => placed(capture, finding));
  const json = { app: semanticOf(capture).app, picture: PICTURE_FILE, findings, skipped: audit.skipped };
  return {
    'audit.md': auditMarkdown(capture, audit, PICTURE_FILE),
    'audit.json': `${printableJson(json, 2)}\n`,
    [PICTURE_FILE]: picture,
  };
}
