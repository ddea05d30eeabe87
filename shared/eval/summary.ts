import type { Representation } from '../agent/prompt/representation';
import { REPRESENTATIONS } from '../model/choices';
import { caseOf, type Results, type Trial } from './results';
import { chanceOfSplit, type Estimate, meanOf, shareOf } from './statistics';

export interface Measure {
  name: string;
  label: string;
  meaning: string;
  by: Partial<Record<Representation, Estimate>>;
}

/** One representation against the semantic text, on the cases that ran under both. */
export interface Comparison {
  representation: Representation;
  pairs: number;
  onlyThis: number;
  onlySemantic: number;
  p: number;
}

export interface Summary {
  representations: Representation[];
  measures: Measure[];
  comparisons: Comparison[];
  /** Success on the tasks of each tag. */
  tags: Measure[];
}

type Estimator = (trials: Trial[]) => Estimate | undefined;
type Definition = [name: string, label: string, meaning: string, estimate: Estimator];

const share =
  (test: (trial: Trial) => boolean): Estimator =>
  (trials) =>
    shareOf(trials.map(test));
const mean =
  (amount: (trial: Trial) => number | undefined): Estimator =>
  (trials) =>
    meanOf(trials.flatMap((trial) => amount(trial) ?? []));
const ended = (outcome: Trial['outcome']): Estimator => share((trial) => trial.outcome === outcome);
const success = share((trial) => trial.success);

const TOO_LONG: Definition = ['tooLong', 'Too long', "A screen did not fit the model's context.", ended('too-long')];
const COSTS: Definition[] = [
  [
    'secondsPerReply',
    'Seconds per reply',
    "The model's time for one reply.",
    mean(({ modelMs, replies }) => (replies > 0 ? modelMs / replies / 1000 : undefined)),
  ],
  ['inputTokens', 'Input tokens', 'As the provider reported them, per trial.', mean((trial) => trial.inputTokens)],
  ['outputTokens', 'Output tokens', 'As the provider reported them, per trial.', mean((trial) => trial.outputTokens)],
];

const OF_RUNS: Definition[] = [
  ['success', 'Success', "The task's own check held at the end.", success],
  [
    'falseCompletion',
    'False completion',
    'The run ended as completed, and the check failed.',
    share((trial) => trial.outcome === 'completed' && !trial.success),
  ],
  [
    'falseClaim',
    'False claim',
    'The model said done, believed or not, and the check failed.',
    share((trial) => trial.claimedDone === true && !trial.success),
  ],
  TOO_LONG,
  ['actions', 'Actions', 'Steps sent to the phone, per trial.', mean((trial) => trial.actions)],
  [
    'recoveries',
    'Recoveries',
    'Actions that worked after a failed or refused step.',
    mean((trial) => trial.recoveries),
  ],
  [
    'invalidReplies',
    'Invalid replies',
    'Replies that were unreadable or refused.',
    mean((trial) => trial.invalidReplies),
  ],
  ['seconds', 'Seconds per run', 'From the first look to the end.', mean((trial) => trial.totalMs / 1000)],
  ...COSTS,
];

const OF_PICKS: Definition[] = [
  ['success', 'Right pick', 'The tap would land on the target.', success],
  ['wrong', 'Wrong pick', 'The tap would land elsewhere.', ended('wrong')],
  ['invalid', 'No pick', 'The reply was no tap on anything shown.', ended('invalid')],
  ['missing', 'Missing', 'The representation lacks the target, or words that it needs.', ended('missing')],
  TOO_LONG,
  ...COSTS,
];

export function summarise({ mode, trials }: Results): Summary {
  const under = (representation: Representation): Trial[] =>
    trials.filter((trial) => trial.representation === representation);
  const representations = REPRESENTATIONS.filter((representation) => under(representation).length > 0);
  const measure = ([name, label, meaning, estimate]: Definition): Measure => ({
    name,
    label,
    meaning,
    by: Object.fromEntries(representations.map((representation) => [representation, estimate(under(representation))])),
  });
  const tagged = (tag: string): Measure =>
    measure([tag, tag, '', (some) => success(some.filter(({ tags }) => tags.includes(tag)))]);
  return {
    representations,
    measures: (mode === 'offline' ? OF_PICKS : OF_RUNS).map(measure),
    comparisons: representations
      .filter((representation) => representation !== 'semantic')
      .map((representation) => compare(representation, under(representation), under('semantic')))
      .filter(({ pairs }) => pairs > 0),
    tags: [...new Set(trials.flatMap(({ tags }) => tags))].sort().map(tagged),
  };
}

function compare(representation: Representation, these: Trial[], semantic: Trial[]): Comparison {
  const baseline = new Map(semantic.map((trial) => [caseOf(trial), trial.success]));
  const paired = these.filter((trial) => baseline.has(caseOf(trial)));
  const differing = paired.filter((trial) => trial.success !== baseline.get(caseOf(trial)));
  const onlyThis = differing.filter((trial) => trial.success).length;
  const onlySemantic = differing.length - onlyThis;
  return { representation, pairs: paired.length, onlyThis, onlySemantic, p: chanceOfSplit(onlyThis, onlySemantic) };
}
