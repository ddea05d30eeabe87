import type { Flow } from '../flow';
import { SOUNDS_SECRET } from '../scope';
import { namesIn } from '../variables';

export interface FlowVariable {
  name: string;
  /** What the file gives it. Without one, somebody has to. */
  inFile?: string;
  isSecret: boolean;
}

/** A flow's own variables, and those that it and its includes use and nothing sets. */
export function variablesOf(
  file: string,
  flowAt: (path: string) => Flow | undefined,
  beside: (file: string, relative: string) => string,
): FlowVariable[] {
  const found = new Map<string, string | undefined>();
  const [saved, secrets, seen] = [new Set<string>(), new Set<string>(), new Set<string>()];

  function visit(path: string, given: string[]): void {
    const flow = flowAt(path);
    if (!flow || seen.has(path)) return;
    seen.add(path);
    flow.secrets?.forEach((name) => secrets.add(name));
    // `user: ${user}` takes its value from outside.
    const own = Object.entries(flow.vars ?? {}).filter(([name, value]) => !namesIn(value).includes(name));
    if (path === file) own.forEach(([name, value]) => found.set(name, value));
    const known = [...given, ...own.map(([name]) => name)];
    const savedHere = flow.steps.flatMap((step) => ('save' in step && step.save) || []);
    const need = (names: string[]): void =>
      names.filter((name) => !known.includes(name) && !saved.has(name)).forEach((name) => found.set(name, undefined));
    need(namesIn(flow.vars).filter((name) => !savedHere.includes(name)));
    for (const step of flow.steps) {
      need(namesIn(step));
      if ('save' in step && step.save) saved.add(step.save);
      if (step.type === 'include') visit(beside(path, step.file), [...known, ...Object.keys(step.vars ?? {})]);
    }
  }

  visit(file, []);
  return [...found].map(([name, inFile]) => ({
    name,
    inFile,
    isSecret: secrets.has(name) || SOUNDS_SECRET.test(name),
  }));
}
