import type { Capture } from '../capture/capture';
import type { SemanticId, SemanticNode } from './screen';
import { semanticOf } from './semantic';

interface ReportedRisk {
  kind: string;
  why: string;
}

/** What `tapscope inspect --json` prints. Each raw node is in one element's `raw`, or in `dropped`. */
export interface InspectReport {
  text: string;
  /** With `--risk`, each one that can be tapped has a `risk`. */
  elements: (SemanticNode & { risk?: ReportedRisk | null })[];
  dropped: { raw: number; reason: string }[];
}

export function inspectReport(capture: Capture, risks?: Map<SemanticId, ReportedRisk | undefined>): InspectReport {
  const { text, nodes, fates } = semanticOf(capture);
  const dropped = fates.flatMap((outcome, raw) => (outcome.kind === 'dropped' ? [{ raw, reason: outcome.rule }] : []));
  const elements = nodes.map((node) => (risks?.has(node.id) ? { ...node, risk: risks.get(node.id) ?? null } : node));
  return { text, elements, dropped };
}
