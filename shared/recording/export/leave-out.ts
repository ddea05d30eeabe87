import type { Turn } from '../../agent/run-state';
import { type Edits, voiceFilesOf } from '../../demo/edits';
import { TapscopeError } from '../../errors';
import { type MomentName, MOMENTS, type StepEntry } from '../format';
import type { Recording } from '../recording';
import { readTurn, type Source } from '../source';
import { type Hidden, resultWithout, turnWithout } from './leave-out-proof';
import { NewFiles } from './new-files';

export const SHARING_WARNING =
  "Secrets given to the agent are not in a recording, but everything else on screen and in the app's log is: names, messages, addresses.";

export interface Omissions {
  steps?: number[];
  video?: boolean;
  voice?: boolean;
  prompts?: boolean;
  logcat?: boolean;
}

export function hasVoice({ voice, edits }: Recording): boolean {
  return voice.length > 0 || (edits !== undefined && voiceFilesOf(edits).length > 0);
}

export function checkSteps({ steps }: Recording, numbers: number[]): void {
  const unknown = numbers.find((number) => !steps.some((step) => step.number === number));
  if (unknown === undefined) return;
  throw new TapscopeError('usage', `The recording has no step ${unknown}. Its last is ${steps.at(-1)?.number ?? 0}.`);
}

/** A step's caption and its own voice go with it. */
function editsWithout(edits: Edits, { steps = [], voice }: Omissions): Edits {
  const kept = Object.entries(edits.steps).filter(([number]) => !steps.includes(Number(number)));
  const silent = kept.map(([number, edit]) => [number, { ...edit, voice: undefined }] as const);
  return { ...edits, steps: Object.fromEntries(voice ? silent : kept) };
}

/**
 * The recording without some of its parts. A step that is left out takes with it all else that shows it: the video, the
 * prompts, which retell the steps before them, its two screens, which are also those of its neighbours, and the
 * findings and the answer that quote those. A test shows no screen, and needs those for its locators.
 */
export async function leaveOut(source: Source, omissions: Omissions, isTest = false): Promise<Source> {
  const { recording } = source;
  const numbers = omissions.steps ?? [];
  checkSteps(recording, numbers);
  const isOut = ({ number }: StepEntry): boolean => numbers.includes(number);
  const [video, prompts] = [omissions.video, omissions.prompts].map((is) => is || numbers.length > 0);
  const hidden = new Set(
    recording.steps.filter(isOut).flatMap((step) => MOMENTS.flatMap((at) => [step[at]?.tree, step[at]?.picture])),
  );
  hidden.delete(undefined);
  if (isTest) hidden.clear();

  const hiddenMomentsOf = (entry: StepEntry): MomentName[] =>
    MOMENTS.filter((at) => hidden.has(entry[at]?.tree) || hidden.has(entry[at]?.picture));
  const isHidden: Hidden['isHidden'] = ({ turn, bounds }) => {
    const entry = recording.steps.find(({ number }) => number === turn);
    if (!entry) return false;
    // What a `read` step returned has no bounds, and is from all of that step's screens.
    return isOut(entry) || hiddenMomentsOf(entry).some((moment) => moment === 'seen' || !bounds);
  };
  const turns = new Map<StepEntry, Turn>();
  if ((prompts || omissions.logcat) && !isTest)
    for (const entry of recording.steps) turns.set(entry, await readTurn(source, entry));
  const sources = recording.result?.answer?.sources ?? [];
  const cited = [...sources, ...[...turns.values()].flatMap(({ findings = [] }) => findings)];
  const proof = { isHidden, quotes: cited.filter(isHidden).map(({ quote }) => quote) };

  const files = new NewFiles(source);
  const steps: StepEntry[] = [];
  for (const entry of recording.steps.filter((step) => !isOut(step))) {
    const step = { ...entry, exchange: prompts ? undefined : entry.exchange };
    steps.push(step);
    const whole = turns.get(entry);
    if (!whole) continue;
    const turn = prompts ? turnWithout(proof, whole, sources.some(isHidden)) : { ...whole };
    // What an app logs late lands in the next step.
    if (omissions.logcat || numbers.includes(entry.number - 1)) turn.logcat = undefined;
    const shared = hiddenMomentsOf(entry);
    for (const moment of shared) step[moment] = undefined;
    if (shared.length > 0) {
      // These quote those screens. The list of changes keeps its length, which tells whether the step had an effect.
      turn.changes = turn.changes?.slice(0, 1).map(() => 'left out');
      turn.read = undefined;
      turn.proposal = turn.proposal && { ...turn.proposal, card: undefined };
    }
    if (JSON.stringify(turn) === JSON.stringify(whole)) continue;
    Object.assign(step, { turn: await files.addJson(turn), description: turn.description });
  }
  const leftOut = [
    numbers.length > 0 && `step${numbers.length > 1 ? 's' : ''} ${numbers.toSorted((a, b) => a - b).join(', ')}`,
    video && recording.video.length > 0 && 'video',
    omissions.voice && hasVoice(recording) && 'voice',
    prompts && recording.steps.some(({ exchange }) => exchange) && 'prompts',
    omissions.logcat && [...turns.values()].some(({ logcat }) => logcat) && 'logcat',
  ].filter((what) => typeof what === 'string');
  if (leftOut.length === 0) return source;
  return {
    recording: {
      ...recording,
      manifest: { ...recording.manifest, leftOut: [...(recording.manifest.leftOut ?? []), ...leftOut] },
      steps,
      result: recording.result && prompts && !isTest ? resultWithout(proof, recording.result) : recording.result,
      video: video ? [] : recording.video,
      voice: omissions.voice ? [] : recording.voice,
      edits: recording.edits && editsWithout(recording.edits, omissions),
    },
    read: files.read,
  };
}
