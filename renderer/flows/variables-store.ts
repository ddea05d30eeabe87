import { create } from 'zustand';
import { type FlowVariable, variablesOf } from '../../shared/flow/editor/needed-variables';
import { ENV_PREFIX } from '../../shared/flow/scope';
import { api } from '../platform/connection';
import { beside } from './flow-files';
import { flowAt, type FlowOnDisk, useFlows } from './flows-store';

interface VariablesState {
  /** What the user has typed, by a variable's name. It lasts as long as the page, and is written nowhere. */
  given: Record<string, string | undefined>;
  env: Record<string, string | undefined>;
  /** Begins the run that waits for its variables to have values. */
  waiting?: () => void;
}

export const useVariables = create<VariablesState>(() => ({ given: {}, env: {} }));

export async function readEnvironment(): Promise<void> {
  useVariables.setState({ env: await api.call('flows.environment', {}) });
}

useFlows.subscribe((now, before) => {
  if (now.folder !== before.folder) useVariables.setState({ given: {} });
  if (now.openPath !== before.openPath) askForVariables(undefined);
});

export interface ShownVariable extends FlowVariable {
  /** Typed for this window. */
  given?: string;
  isInEnv: boolean;
  isMissing: boolean;
}

/** What a file sets is overridden for that flow alone. What none sets, such as a password, is given once for all. */
const keyOf = (path: string, { name, inFile }: FlowVariable): string => (inFile ? `${path}\n${name}` : `\n${name}`);

export function variablesFor({ path }: FlowOnDisk, { given: all, env } = useVariables.getState()): ShownVariable[] {
  return variablesOf(path, (other) => flowAt(other)?.flow, beside).map((variable) => {
    const [given, isInEnv] = [all[keyOf(path, variable)], Boolean(env[ENV_PREFIX + variable.name])];
    return { ...variable, given, isInEnv, isMissing: !given && !isInEnv && variable.inFile === undefined };
  });
}

/** As `--var` would give them. */
export function givenFor(file: FlowOnDisk): Record<string, string> {
  return Object.fromEntries(variablesFor(file).flatMap(({ name, given }) => (given ? [[name, given]] : [])));
}

/** The value of each variable that is no secret. */
export function valuesFor(file: FlowOnDisk): Record<string, string | undefined> {
  const { env } = useVariables.getState();
  const plain = variablesFor(file).filter(({ isSecret }) => !isSecret);
  return Object.fromEntries(plain.map(({ name, given, inFile }) => [name, given ?? env[ENV_PREFIX + name] ?? inFile]));
}

export function giveVariable(path: string, variable: FlowVariable, value: string): void {
  useVariables.setState(({ given }) => ({ given: { ...given, [keyOf(path, variable)]: value || undefined } }));
}

export function askForVariables(waiting: VariablesState['waiting']): void {
  useVariables.setState({ waiting });
}
