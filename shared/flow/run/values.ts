// The variables that are filled in as a flow runs: secrets, and what earlier steps have saved.
import type { StepOf } from '../../agent/steps/steps';
import { TapscopeError } from '../../errors';
import { mayBeCommon } from '../../redaction/known-secrets';
import type { FlowStep } from '../flow';
import { emptiedIn } from '../plan';
import { fill, namesIn } from '../variables';
import { type FlowRun, StepFailed } from './flow-run';

/**
 * Gives the gate the secrets before the first look, so that no screen shows one. From then on only placeholders travel. One
 * such as "password" waits for its step, where the gate can see whether the app's own words have it.
 */
export async function registerSecrets(run: FlowRun): Promise<void> {
  for (const [name, value] of run.plan.secrets())
    if (value && !mayBeCommon(value)) run.values.set(name, await run.ports.gate.addSecret(value));
}

/** A step with plain texts. A secret that has no value yet is asked for. */
export async function fillStep<Step extends FlowStep>(run: FlowRun, step: Step): Promise<Step> {
  for (const name of namesIn(step).filter((one) => !run.values.has(one))) {
    if (!run.plan.secrets().has(name))
      throw new TapscopeError('bad-input', `"${name}" has no value, because the step that saves it did not run.`);
    const value = run.plan.secrets().get(name);
    if (value) {
      await run.look();
      run.values.set(name, await run.ports.gate.addSecret(value));
      continue;
    }
    const field = step.type === 'type' && step.into?.label ? ` for the field ${step.into.label}` : '';
    const question = run.ports.secretQuestion?.() ?? `What is the secret ${name}${field}?`;
    run.values.set(name, await ask(run, { type: 'ask', question, secret: true }));
  }
  const filled = fill(step, (name) => run.values.get(name)!);
  const fault = emptiedIn(filled, step);
  if (fault) throw new TapscopeError('bad-input', fault);
  // Text from a screen stays one value within a link.
  if (step.type !== 'open_link' || step.url.startsWith('${')) return filled;
  return { ...filled, url: fill(step.url, (name) => encodeURIComponent(run.values.get(name)!)) };
}

/** The user's answer, or its placeholder if it is a secret. */
export async function ask(run: FlowRun, step: StepOf<'ask'>): Promise<string> {
  const { context, ports, signal } = run;
  run.beginTurn(step);
  context.enter('wait');
  const answer = await context.waitForUser(() => ports.supervisor.ask(step, signal));
  if (answer === undefined || (step.secret && answer === ''))
    throw new StepFailed({ kind: 'needs-user', message: `Nobody answered: ${step.question}` });
  const placeholder = step.secret ? await ports.gate.addSecret(answer) : undefined;
  context.updateTurn({ status: 'taken', placeholder, userAnswer: placeholder ? undefined : answer });
  return placeholder ?? answer;
}
