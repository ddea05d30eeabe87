import type { Decider, VisionPort } from '../agent/ports';
import type { Usage } from '../model/messages';
import { type Failure, failureOf } from '../errors';
import type { TrialResult } from './results';

/** The agent that takes a trial, set up for one representation. */
export interface AgentUnderTest {
  decider: Decider;
  vision: VisionPort;
}

type Reading = Pick<TrialResult, 'replies' | 'modelMs' | 'totalMs' | 'inputTokens' | 'outputTokens'>;

/** A wrapper around an agent that counts its replies, time and tokens, those of visual grounding included. */
export class MeteredAgent implements AgentUnderTest {
  readonly decider: Decider;
  readonly vision: VisionPort;
  /** Why the latest request failed, if it did. The loop keeps only the words. */
  failure?: Failure;
  private readonly startedAtMs = performance.now();
  private replies = 0;
  private modelMs = 0;
  private usage?: Usage;

  constructor({ decider, vision }: AgentUnderTest) {
    this.decider = { ...decider, decide: (...args) => this.count(() => decider.decide(...args)) };
    this.vision = {
      locate: (...args) => this.count(() => vision.locate(...args)),
      answer: (...args) => this.count(() => vision.answer(...args)),
      difference: (...args) => vision.difference(...args),
    };
  }

  reading(): Reading {
    const totalMs = Math.round(performance.now() - this.startedAtMs);
    return { replies: this.replies, modelMs: Math.round(this.modelMs), totalMs, ...this.usage };
  }

  private async count<Answer extends { usage?: Usage }>(ask: () => Promise<Answer>): Promise<Answer> {
    const askedAtMs = performance.now();
    this.failure = undefined;
    const answer = await ask().catch((error: unknown) => {
      this.failure = failureOf(error);
      throw error;
    });
    this.replies++;
    this.modelMs += performance.now() - askedAtMs;
    if (answer.usage) {
      this.usage = {
        inputTokens: (this.usage?.inputTokens ?? 0) + answer.usage.inputTokens,
        outputTokens: (this.usage?.outputTokens ?? 0) + answer.usage.outputTokens,
      };
    }
    return answer;
  }
}
