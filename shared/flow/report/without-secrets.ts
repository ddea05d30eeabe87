import { SecretMatcher } from '../../redaction/matcher';
import { isStructure, scrubData } from '../../redaction/scrub-data';
import type { FlowPlan } from '../plan';

/** Paths, and the report's own words. A secret that happens to equal one is not given away by it. */
const KEPT = /^(file|recording|phone|cause)$/;

/**
 * Takes the secrets of these flows out of any text or plain data. The gate masks what comes from the phone, and this is for
 * the rest: a diff shows the lines around a change, and `vars:` may hold a password.
 */
export function scrubberFor(plans: FlowPlan[]): <Data>(data: Data) => Data {
  const matcher = new SecretMatcher();
  for (const plan of plans) for (const secret of plan.secrets().values()) if (secret) matcher.add(secret);
  return (data) => scrubData(data, matcher.scrub, (key, text) => KEPT.test(key) || isStructure(key, text));
}
