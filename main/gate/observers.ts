import type { Proposal } from '../../shared/agent/steps/proposal';
import type { PhoneStep } from '../../shared/agent/steps/steps';
import type { MirrorInput } from '../../shared/device/mirror';
import type { PhoneCapture } from '../../shared/device/phones';

/** Is shown all that passes between a run and its phone. Captures come as they were read, secrets and all. */
export interface RunObserver {
  willLook(): Promise<unknown>;
  willSampleMedia(): Promise<unknown>;
  observed(capture: PhoneCapture): Promise<void>;
  proposed(chosenOn: PhoneCapture, proposal: Proposal): void;
  rechecked(capture: PhoneCapture): Promise<void>;
  secretGiven(secret: string): void;
  sending<Result>(proposal: Proposal, send: () => Promise<Result>): Promise<Result>;
}

/** Is shown what the user does by hand, and sends it on when it is ready to. */
export interface ManualInputObserver {
  input(input: MirrorInput, send: () => Promise<void>): Promise<void>;
  /** `basis` is the capture that the step's target belongs to. */
  act<Result>(step: PhoneStep, chosenOn: PhoneCapture | undefined, send: () => Promise<Result>): Promise<Result>;
}
