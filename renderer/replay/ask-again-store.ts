import { create } from 'zustand';
import type { Representation } from '../../shared/agent/prompt/representation';
import { messageOf } from '../../shared/errors';
import { askAgain, type SecondOpinion } from '../../shared/recording/ask-again';
import type { WholeStep } from '../../shared/recording/source';
import type { ModelSettings } from '../../shared/settings';
import { api } from '../platform/connection';
import type { Opened } from './runs-store';

/** One step of one recording, put to a model. It has neither `opinion` nor `failure` while the model is at it. */
interface Question {
  dir: string;
  number: number;
  by: string;
  opinion?: SecondOpinion;
  failure?: string;
}

interface AskAgainState {
  /** Newest first. They are paid for, so they go on whatever the window shows, and last as long as the page. */
  questions: Question[];
  /** What the user has typed as the goal of each recording that has none. */
  goals: Record<string, string>;
}

export const useAskAgain = create<AskAgainState>(() => ({ questions: [], goals: {} }));

export function setGoal(dir: string, goal: string): void {
  useAskAgain.setState(({ goals }) => ({ goals: { ...goals, [dir]: goal } }));
}

export async function ask(
  source: Opened,
  step: WholeStep,
  {
    model,
    representation,
    goal,
    by,
  }: { model: ModelSettings; representation: Representation; goal: string; by: string },
): Promise<void> {
  const asked: Question = { dir: source.dir, number: step.entry.number, by };
  useAskAgain.setState(({ questions }) => ({ questions: [asked, ...questions] }));
  const outcome = await askAgain(
    source,
    step,
    representation,
    (prompt) => api.call('model.decide', { prompt, model }),
    goal,
  ).then(
    (opinion) => ({ opinion }),
    (error: unknown) => ({ failure: messageOf(error) }),
  );
  useAskAgain.setState(({ questions }) => ({
    questions: questions.map((question) => (question === asked ? { ...asked, ...outcome } : question)),
  }));
}
