// From files to the steps to run: includes opened, variables put in, and every mistake found before anything is sent.
import { DEFAULT_TIMEOUT_SECONDS, type Flow, type FlowStep } from './flow';
import { FlowError, type Mistake } from './mistake';
import { type FlowFile, readFlow } from './read';
import { type GivenVariables, Scope, type Shared, VariableFault } from './scope';
import { percentIn } from './values';
import { fill, namesIn } from './variables';

const MAX_PLANNED_STEPS = 10_000;
/** Also ends a cycle that goes through a link, where each round has another path. */
const MAX_INCLUDE_DEPTH = 20;

/** The disk, as a flow needs it. */
export interface FlowFiles {
  /** Undefined where there is no such file. */
  read(path: string): Promise<Uint8Array | string | undefined>;
  /** Makes the folder too. */
  write(path: string, text: string): Promise<void>;
  /** The path of `relative`, taken from the folder that `file` is in. One file always gets the same path. */
  beside(file: string, relative: string): string;
}

export interface StepPlace {
  file: string;
  line: number;
  /** Among the steps of `file`, from 0, as the edits in `edit.ts` count. */
  index: number;
  /** The step of the flow itself that it is, or was included by. */
  topIndex: number;
}

export interface PlannedStep extends StepPlace {
  /** With its variables put in, but for secrets and those that a step saves. */
  step: FlowStep;
  /** As its file has it. */
  written: FlowStep;
  timeoutSeconds: number;
  /** How many of the next steps are skipped with it, as the steps of an `include` are. */
  span: number;
}

export interface FlowPlan {
  file: string;
  name: string;
  tags: string[];
  /** An `include` is followed by the steps of its file. */
  steps: PlannedStep[];
  /** The value of each secret. It is a function, so that a plan that is printed or stored holds none. */
  secrets(): Map<string, string | undefined>;
  files?: FlowFiles;
}

export interface PlanOptions extends GivenVariables {
  /** Needed for `include` and `snapshot`. */
  files?: FlowFiles;
}

/** Reads a flow and all that it includes. Throws a `FlowError`. */
export async function loadFlow(file: string, options: PlanOptions & { files: FlowFiles }): Promise<FlowPlan> {
  const content = await options.files.read(file);
  if (content === undefined) throw new FlowError([{ file, line: 1, message: 'There is no such file.' }], 'not-found');
  return planFlow(readFlow(content, file), options);
}

/** Plans a flow that has been read. One that is in no file has the numbers of its steps for lines. */
export async function planFlow(given: FlowFile | Flow, options: PlanOptions = {}): Promise<FlowPlan> {
  const root = 'flow' in given ? given : { file: 'flow', flow: given, lines: given.steps.map((_, at) => at + 1) };
  const shared: Shared = { ...options, secrets: new Map(), saved: new Set() };
  const planning: Planning = { shared, files: options.files, steps: [], mistakes: [] };
  const scope = new Scope(root.flow, shared);
  await addFile(planning, root, { scope, chain: [], timeoutSeconds: DEFAULT_TIMEOUT_SECONDS });
  if (root.flow.steps.length === 0) planning.mistakes.push({ file: root.file, line: 1, message: 'It has no steps.' });
  if (planning.mistakes.length > 0) throw new FlowError(planning.mistakes);
  const secrets = [...shared.secrets].map(([name, value]) => [name, fill(value, () => '')] as const);
  return {
    file: root.file,
    name: root.flow.name ?? defaultNameOf(root.file),
    tags: root.flow.tags ?? [],
    steps: planning.steps,
    secrets: () => new Map(secrets),
    files: options.files,
  };
}

const baseNameOf = (file: string): string => file.replace(/^.*[\\/]/, '');
export const defaultNameOf = (file: string): string => baseNameOf(file).replace(/\.ya?ml$/i, '');

interface Planning {
  shared: Shared;
  files?: FlowFiles;
  steps: PlannedStep[];
  mistakes: Mistake[];
}

interface Surroundings {
  scope: Scope;
  /** The files that include this one, outermost first. */
  chain: string[];
  timeoutSeconds: number;
  topIndex?: number;
}

async function addFile(planning: Planning, { file, flow, lines }: FlowFile, around: Surroundings): Promise<void> {
  for (const [index, written] of flow.steps.entries()) {
    const place = { file, line: lines[index]!, index, topIndex: around.topIndex ?? index };
    const refuse = (message: string): void => void planning.mistakes.push({ file, line: place.line, message });
    if (planning.steps.length >= MAX_PLANNED_STEPS)
      throw new FlowError([{ ...place, message: `With what it includes, it has over ${MAX_PLANNED_STEPS} steps.` }]);
    const timeoutSeconds = written.timeout ?? flow.timeout ?? around.timeoutSeconds;
    try {
      const step = around.scope.expand(written);
      const fault = faultIn(step, written, planning.shared);
      const planned = { ...place, step, written, timeoutSeconds, span: 0 };
      if (fault) refuse(fault);
      else if (step.type !== 'include') planning.steps.push(planned);
      else await addInclude(planning, { ...planned, step }, around, refuse);
    } catch (error) {
      if (error instanceof VariableFault) refuse(error.message);
      else throw error;
    }
    if ('save' in written && written.save) planning.shared.saved.add(written.save);
    if (written.type === 'ask' && written.secret) planning.shared.secrets.set(written.save, undefined);
  }
}

async function addInclude(
  planning: Planning,
  planned: PlannedStep & { step: { type: 'include' } },
  around: Surroundings,
  refuse: (message: string) => void,
): Promise<void> {
  const { files, steps, shared } = planning;
  // The values that it passes may be secrets in there, so the plan does not keep them.
  const { vars, expect, ...step } = planned.step;
  if (!files) return refuse('Save this flow as a file before it includes another.');
  const path = files.beside(planned.file, step.file);
  const chain = [...around.chain, files.beside(planned.file, baseNameOf(planned.file))];
  if (chain.includes(path) || chain.length > MAX_INCLUDE_DEPTH)
    return refuse(`These flows include each other: ${[...chain, path].map(baseNameOf).join(' > ')}.`);
  const content = await files.read(path);
  if (content === undefined) return refuse(`There is no file ${path} to include.`);
  const inner = readFlow(content, path);
  const marker = { ...planned, step };
  const first = steps.push(marker);
  const scope = new Scope(inner.flow, shared, around.scope, vars);
  await addFile(planning, inner, { scope, chain, timeoutSeconds: planned.timeoutSeconds, topIndex: planned.topIndex });
  if (expect) steps.push({ ...planned, step: { type: 'check', checks: expect } });
  marker.span = steps.length - first;
  // An optional include is skipped whole when its first step is.
  const opener = steps.findIndex((other, at) => at >= first && other.step.type !== 'include');
  if (step.optional && steps[opener])
    steps[opener] = {
      ...steps[opener],
      step: { timeout: step.timeout, ...steps[opener].step, optional: true },
      span: steps.length - opener - 1,
    };
}

/** What is wrong with a step only now that its variables are known. */
function faultIn(step: FlowStep, written: FlowStep, { secrets, saved }: Shared): string | undefined {
  if (step.type === 'set' && step.value && namesIn(step.value).length === 0 && percentIn(step.value) === undefined)
    return `"value" needs a number from 0 to 100, and has "${step.value}".`;
  if (step.type === 'open_link' && !/^([a-z][a-z\d+.-]*:.|\$\{)/i.test(step.url))
    return 'A link begins with its scheme, such as https://.';
  const sentAsItIs = step.type === 'open_link' ? step.url : step.type === 'shell' ? step.command : '';
  const secret = namesIn(sentAsItIs).find((name) => secrets.has(name));
  if (secret) return `The secret "${secret}" can be typed into a field. It cannot go into a link or a command.`;
  const unknown = step.type === 'shell' && namesIn(step.command).find((name) => saved.has(name));
  if (unknown) return `"${unknown}" is saved as the flow runs, so it cannot go into a command.`;
  const conditions = [...(step.when ?? []), ...(step.type === 'check' && step.optional ? step.checks : [])];
  if (conditions.some((check) => 'snapshot' in check)) return 'A snapshot cannot decide whether a step is skipped.';
  const needsStep = [...conditions, ...(step.type === 'check' ? step.checks : [])].some((check) => 'pixels' in check);
  if (needsStep) return '"pixels" compares the picture before and after a step. Put it under that step\'s "expect:".';
  if (step.type === 'goal' && step.optional) return 'A goal cannot be optional. Give it a "when:" instead.';
  return emptiedIn(step, written);
}

/** A label or a check that an empty variable has left with no words would match anything, or nothing. */
export function emptiedIn(step: unknown, written: unknown): string | undefined {
  if (typeof step === 'string')
    return step.trim() === '' && step !== written ? `"${String(written)}" is empty here.` : undefined;
  if (typeof step !== 'object' || step === null) return undefined;
  const mayBeEmpty = ['value', 'vars', ...('type' in step && step.type === 'type' ? ['text'] : [])];
  return Object.entries(step)
    .filter(([key]) => !mayBeEmpty.includes(key))
    .map(([key, inner]) => emptiedIn(inner, (written as Record<string, unknown>)[key]))
    .find(Boolean);
}
