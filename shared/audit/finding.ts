export const AUDIT_RULES = {
  unlabeled: 'Controls with no name',
  'small-target': 'Small touch targets',
  'duplicate-label': 'Duplicate labels',
  'low-contrast': 'Low text contrast',
  'no-state': 'Toggles that report no state',
} as const;

export type AuditRule = keyof typeof AUDIT_RULES;

export interface Finding {
  rule: AuditRule;
  /** The raw node at fault. */
  raw: number;
  /** One line. It may quote the screen. */
  message: string;
}

export interface Audit {
  /** By rule, and then in document order. */
  findings: Finding[];
  /** The rules that lacked what they need. No finding from these does not mean a pass. */
  skipped: { rule: AuditRule; why: string }[];
}
