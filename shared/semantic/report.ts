import type { Capture } from '../capture/capture';
import type { SemanticNode } from './screen';
import { semanticOf } from './semantic';

/** What `tapscope inspect --json` prints. Each raw node is in one element's `raw`, or in `dropped`. */
export interface InspectReport {
  text: string;
  elements: SemanticNode[];
  dropped: { raw: number; reason: string }[];
}

export function inspectReport(capture: Capture): InspectReport {
  const { text, nodes, fates } = semanticOf(capture);
  const dropped = fates.flatMap((outcome, raw) => (outcome.kind === 'dropped' ? [{ raw, reason: outcome.rule }] : []));
  return { text, elements: nodes, dropped };
}
