import type { Representation } from '../../shared/agent/prompt/representation';
import { failureOf } from '../../shared/errors';
import type { TrialResult, Trial, TrialName } from '../../shared/eval/results';
import { describeTrial } from '../../shared/eval/wording';
import { formatSeconds } from '../../shared/text/amounts';
import type { ResultsFolder } from './results-folder';

/** A task or a target, with one seed. */
export interface Case extends Omit<TrialName, 'representation'> {
  /** Set where there is no picture to show. */
  isTextOnly?: boolean;
  attempt(representation: Representation, signal: AbortSignal): Promise<TrialResult>;
}

/**
 * Runs what the folder lacks. A case runs under every representation before the next begins, so an evaluation that is
 * cut short still compares like with like. Returns how many trials a fault in their task left unscored.
 */
export async function runCases(
  cases: Case[],
  representations: Representation[],
  folder: ResultsFolder,
  tell: (line: string) => void,
  signal: AbortSignal,
): Promise<number> {
  const all = cases.flatMap((each) => {
    const { task, seed, goal, tags, digest } = each;
    return representations
      .filter((representation) => representation !== 'vision' || !each.isTextOnly)
      .map((representation) => ({ each, name: { task, seed, representation, goal, tags, digest } }));
  });
  const left = all.filter(({ name }) => !folder.has(name));
  const done = all.length - left.length;
  if (done > 0) tell(`Resuming: ${done} of ${all.length} trials are done.`);
  folder.save();

  const startedAtMs = performance.now();
  let unscored = 0;
  for (const [index, { each, name }] of left.entries()) {
    signal.throwIfAborted();
    const heading = `[${done + index + 1}/${all.length}] ${name.task} (${name.representation}, seed ${name.seed})`;
    try {
      const trial: Trial = { ...name, ...(await each.attempt(name.representation, signal)) };
      folder.add(trial);
      const minutes = Math.round(
        ((performance.now() - startedAtMs) / (index + 1) / 60_000) * (left.length - index - 1),
      );
      const remaining = minutes > 0 ? `; about ${minutes} min left` : '';
      tell(`${heading}: ${describeTrial(trial)}, ${formatSeconds(trial.totalMs)}${remaining}`);
    } catch (error) {
      const { code, message } = failureOf(error);
      if (code !== 'bad-task') throw error;
      unscored++;
      tell(`${heading}: not scored. ${message}`);
    }
  }
  return unscored;
}
