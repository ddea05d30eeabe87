import type { Source as Cited } from '../../shared/agent/proof';
import { findQuote } from '../../shared/agent/verify/quotes';
import { readCapture, type Source } from '../../shared/recording/source';
import type { LinkTo } from '../console/Proof';
import { showStep } from './playback-store';

/** Shows the step at which words were seen, and marks them. */
export async function showSource(source: Source, cited: Cited): Promise<void> {
  const step = source.recording.steps.find(({ number }) => number === cited.turn);
  if (!step) return showEnd(source);
  // `done` is judged on a fresh look, which may differ from the one that it was decided on.
  // A screen that cannot be read is reported by the player, once the step is on show.
  const isAt = async (moment: 'seen' | 'after'): Promise<boolean> => {
    const capture = await readCapture(source, step[moment]).catch(() => undefined);
    return capture !== undefined && findQuote(cited.quote, capture)?.bounds?.join() === cited.bounds?.join();
  };
  const isAfter = cited.bounds && !(await isAt('seen')) && (await isAt('after'));
  showStep(step, isAfter ? 'after' : 'seen', cited);
}

export function showEnd({ recording }: Source): void {
  showStep(recording.steps.at(-1), 'after');
}

/** Leads from a source to its step, within the player. */
export function linksWithin(source: Source): LinkTo {
  return (cited) =>
    source.recording.steps.some(({ number }) => number === cited.turn)
      ? { place: `step ${cited.turn}`, show: () => void showSource(source, cited) }
      : undefined;
}
