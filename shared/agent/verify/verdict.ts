import type { Crash } from '../../device/crash';
import type { Check } from './checks';

export interface CheckResult {
  /** Absent for what an action promises by its nature, such as that a list moves. */
  check?: Check;
  /** The check, in words. */
  claim: string;
  /** Absent when it could not be told. */
  holds?: boolean;
  /** Set when it held before as well, so that it proves nothing. */
  heldBefore?: boolean;
  /** Set when only text that changes by itself made it hold, so that it proves nothing either. */
  isLive?: boolean;
  /** What was found, where the claim does not say it already. */
  observed?: string;
  /** Set when it rests on pixels or on a vision model. */
  visual?: boolean;
}

export interface Verdict {
  kind: 'verified' | 'failed' | 'uncertain';
  why: string;
  results: CheckResult[];
  /** Set when it failed because the app crashed or hung. */
  crash?: Crash;
}

export function describeResult({ claim, observed, visual }: CheckResult): string {
  return `${claim}${observed ? ` (${observed})` : ''}${visual ? ' [visual]' : ''}`;
}

const list = (results: CheckResult[]): string => results.map(describeResult).join('; ');

export function proofsAmong(results: CheckResult[]): CheckResult[] {
  return results.filter(({ holds, heldBefore, isLive }) => holds && !heldBefore && !isLive);
}

/** Verified only when every check holds, and at least one of them did not before. */
export function verdictOf(results: CheckResult[]): Verdict {
  const failed = results.filter(({ holds }) => holds === false);
  if (failed.length > 0) return { kind: 'failed', why: `Expected: ${list(failed)}.`, results };
  const untold = results.filter(({ holds }) => holds === undefined);
  if (untold.length > 0) return { kind: 'uncertain', why: `Could not tell: ${list(untold)}.`, results };
  const proofs = proofsAmong(results);
  if (proofs.length > 0) return { kind: 'verified', why: `${list(proofs)}.`, results };
  if (results.some(({ isLive }) => isLive))
    return { kind: 'uncertain', why: `This proves nothing: ${list(results)}.`, results };
  const why = results.length > 0 ? `This held already, so it proves nothing: ${list(results)}.` : 'No check was given.';
  return { kind: 'uncertain', why, results };
}
