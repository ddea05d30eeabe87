// Replacing a `goal:` by the steps that the model took, so that later runs need no model.
import type { Source } from '../../recording/source';
import { count } from '../../text/amounts';
import { compile, describeLeftOut } from '../compile/compile';
import type { FlowStep } from '../flow';
import type { PlannedStep } from '../plan';
import { fill, mapTexts } from '../variables';
import { variablesIn, withVariables } from './keep-variables';
import type { Repair } from './repair';

/** The fields whose words are Tapscope's own, and so are never a variable's value. */
const FIXED = ['type', 'role', 'direction', 'key', 'reset', 'zoom', 'fact', 'media'];

function withVariablesIn<Value extends object>(value: Value, variables: Map<string, string>): Value {
  return JSON.parse(JSON.stringify(value), (key, inner: unknown) =>
    typeof inner === 'string' && !FIXED.includes(key) ? withVariables(inner, variables) : inner,
  ) as Value;
}

/**
 * The repair of a goal that was met in these recorded steps. `secrets` gives the flow's own name for each secret variable
 * of a compiled recording. A goal that has a condition stays, since its steps would each need one of their own.
 */
export async function replaceGoal(
  { file, line, index, step, written }: PlannedStep,
  source: Source,
  stretch: { from: number; to: number },
  secrets: Map<string, string>,
): Promise<Repair | undefined> {
  if (step.type !== 'goal' || written.type !== 'goal' || written.when) return undefined;
  const compiled = await compile(source, { stretch });
  const taken = compiled.flow.steps;
  if (taken.length === 0) return undefined;
  const variables =
    variablesIn({ written: written.goal, filled: fill(step.goal, () => '\0') }) ?? new Map<string, string>();
  const named = (text: string): string =>
    text.replace(/(?<!\\)\$\{(\w+)\}/g, (_, name: string) => `\${${secrets.get(name) ?? name}}`);
  const steps: FlowStep[] = taken.map((one) => withVariablesIn(mapTexts(one, named), variables));
  if (written.expect) steps.push({ type: 'check', checks: written.expect, timeout: written.timeout });
  const reason = `The model met this goal in ${count(taken.length, 'step')}, which can take its place.`;
  const comment = `Goal: ${written.goal.replace(/\s+/g, ' ').trim()}`;
  return { file, line, index, reason: [reason, ...describeLeftOut(compiled)].join(' '), steps, comment };
}
