import type { Source } from '../../shared/agent/proof';
import { isSettledTurn } from '../../shared/agent/run-state';
import { centreOf } from '../../shared/geometry';
import { useScreen } from '../inspector/screen-store';
import { pickAt, select } from '../inspector/selection-store';
import { openAtSource } from '../replay/runs-store';
import type { LinkTo } from './Proof';
import { recordedNumberOf } from './recorded-order';
import { type ConsoleState, type RecordedSource, useRun } from './run-store';

/** Where a source of the run on show is recorded. A step is written only once it is over. */
export function recordedSourceOf(
  source: Source,
  { session, recordedIn, carried }: ConsoleState,
): RecordedSource | undefined {
  const { turn, quote, bounds, app } = source;
  if (turn === undefined)
    return carried.findLast(
      ({ source: other }) => other.quote === quote && other.app === app && other.bounds?.join() === bounds?.join(),
    );
  const isOpen = session?.run.turns.some((other) => other.number === turn && !isSettledTurn(other));
  if (!session || !recordedIn || isOpen) return undefined;
  return { dir: recordedIn, source: { ...source, turn: recordedNumberOf(turn, session.manualSteps) } };
}

/** Leads from the console into the player, or to the mirror for as long as that still shows a held step's screen. */
export function useSourceLinks(): LinkTo {
  const state = useRun();
  const isLive = useScreen(({ pinned }) => !pinned);
  const { request, run } = state.session ?? {};
  const heldTurn = isLive && request?.kind === 'review' && !request.isOutdated ? run?.turns.at(-1) : undefined;
  return (source) => {
    const { bounds, turn } = source;
    if (bounds && heldTurn && turn === heldTurn.number)
      return {
        place: 'on the mirror',
        show() {
          select(undefined);
          pickAt(centreOf(bounds));
        },
      };
    const recorded = recordedSourceOf(source, state);
    return (
      recorded && {
        place: `step ${recorded.source.turn}${source.turn ? '' : ' of an earlier run'}`,
        show: () => void openAtSource(recorded.dir, recorded.source),
      }
    );
  };
}
