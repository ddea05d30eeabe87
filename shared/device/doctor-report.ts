import type { DoctorCheck } from './phones';

const MARKS: Record<DoctorCheck['result'], string> = { ok: 'ok', failed: 'FAILED', skipped: 'skipped' };

export function formatChecks(checks: DoctorCheck[]): string[] {
  const nameWidth = Math.max(0, ...checks.map(({ name }) => name.length));
  return checks.map(({ name, result, detail, durationMs }) => {
    const took = durationMs === undefined ? '' : `${Math.round(durationMs)} ms`;
    return [MARKS[result].padEnd(7), name.padEnd(nameWidth), took.padStart(8), detail].join('  ').trimEnd();
  });
}

/** Plain text, to paste into a bug report. */
export function formatDoctorReport(checks: DoctorCheck[], isStopped = false): string {
  const failed = checks.filter(({ result }) => result === 'failed').length;
  const verdict = failed === 0 ? 'No check failed.' : `${failed} of ${checks.length} checks failed.`;
  return [...formatChecks(checks), '', isStopped ? `Stopped before the end. ${verdict}` : verdict].join('\n');
}
