import type { Capture } from '../../capture/capture';
import type { GatePort } from '../ports';
import { findTarget } from './resolve';
import type { Step } from './steps';

/** The step with a placeholder for what it types into a password field, which so stays out of console and recording. */
export async function withoutPassword<Given extends Step>(
  step: Given,
  capture: Capture,
  gate: GatePort,
): Promise<Given> {
  if (step.type !== 'type' || !step.text || !findTarget(capture, step.target).state.password) return step;
  return { ...step, text: await gate.addSecret(step.text) };
}
