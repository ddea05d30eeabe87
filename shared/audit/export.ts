import type { Capture } from '../capture/capture';
import { shortClass, shortId } from '../capture/short-names';
import { semanticOf } from '../semantic/semantic';
import { cleanText } from '../semantic/words';
import { AUDIT_RULES, type Audit, type AuditRule, type Finding } from './finding';

/**
 * Escapes screen text for Markdown. Addresses, mentions and emoji names are escaped too, because GitHub turns them into
 * links and pictures.
 */
function plain(text: string): string {
  return cleanText(text).replace(/[\\`*_[\]<>|~&$@]|:(?=[/a-z])|(?<=www)\./gi, '\\$&');
}

function rowOf(capture: Capture, { raw, message }: Finding): string {
  const node = capture.nodes[raw];
  const [left, top, right, bottom] = node?.bounds ?? [];
  const name = node ? shortId(node.resourceId) || shortClass(node.className) : '';
  return `| ${raw} | ${plain(name)} | ${plain(`[${left},${top}][${right},${bottom}]`)} | ${plain(message)} |`;
}

function sectionOf(capture: Capture, audit: Audit, rule: AuditRule): string {
  const title = `## ${AUDIT_RULES[rule]}`;
  const skipped = audit.skipped.find((other) => other.rule === rule);
  if (skipped) return `${title}\n\nNot checked. ${skipped.why}`;
  const rows = audit.findings.filter((finding) => finding.rule === rule).map((finding) => rowOf(capture, finding));
  if (rows.length === 0) return `${title}\n\nNone found.`;
  const table = ['| Raw node | Id or class | Bounds | Finding |', '| --: | --- | --- | --- |', ...rows];
  return `${title} (${rows.length})\n\n${table.join('\n')}`;
}

export function auditMarkdown(capture: Capture, audit: Audit): string {
  const { app } = semanticOf(capture);
  const sections = (Object.keys(AUDIT_RULES) as AuditRule[]).map((rule) => sectionOf(capture, audit, rule));
  return `${[`# Accessibility audit${app ? ` of ${plain(app)}` : ''}`, ...sections].join('\n\n')}\n`;
}

/** `[{rule, raw, message}]`, as `tapscope audit --json` prints it. */
export function auditJson(audit: Audit): string {
  return JSON.stringify(audit.findings.map(({ rule, raw, message }) => ({ rule, raw, message })));
}
