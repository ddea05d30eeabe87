import type { FlowFiles } from './plan';
import type { FlowFile } from './read';

type Named = Pick<FlowFile, 'file' | 'flow'>;

/** The files that other flows include. Those of a cycle that nothing leads into are not among them, and so get refused. */
export function includedAmong(flows: Named[], files: Pick<FlowFiles, 'beside'>): Set<string> {
  const includesOf = ({ file, flow }: Named): string[] =>
    flow.steps.flatMap((step) => (step.type === 'include' ? files.beside(file, step.file) : []));
  const named = new Set(flows.flatMap(includesOf));
  const reached = new Set(flows.filter(({ file }) => !named.has(file)).flatMap(includesOf));
  for (const path of reached)
    for (const inner of flows.filter(({ file }) => file === path).flatMap(includesOf)) reached.add(inner);
  return reached;
}
