import { excerpt } from '../../shared/semantic/words';
import { notify } from '../platform/notices-store';
import { setGoal, useRun } from './run-store';

const LOST_GOAL = 'goal of the lost run';

/** A run's loop lives in the page, and ends with it. The page that comes next in this tab says so. */
export function tellOfLostRun(): void {
  addEventListener('pagehide', () => {
    const { isDriving, goal } = useRun.getState();
    if (isDriving) sessionStorage.setItem(LOST_GOAL, goal);
  });
  try {
    const goal = sessionStorage.getItem(LOST_GOAL);
    if (goal === null) return;
    sessionStorage.removeItem(LOST_GOAL);
    setGoal(goal);
    notify(`Reloading the window stopped the run ${excerpt(goal, 80)}. Its steps so far are in Runs.`);
  } catch {
    // A browser that blocks site data refuses this storage too.
  }
}
