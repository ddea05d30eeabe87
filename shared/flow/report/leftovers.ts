import type { FlowStep } from '../flow';
import type { FailureCause } from './report';

/** What an earlier run left in the app, such as a full cart, can bring these about. */
const OF_LEFTOVERS: FailureCause[] = ['check', 'snapshot', 'absent', 'several', 'disabled'];

/** These are repaired by running again, which begins with whatever the failed run left. */
const OF_A_NEW_VERSION: FailureCause[] = ['renamed', 'moved', 'changed'];

/** The app that a failed flow starts with the data that it had, where clearing that data may help. */
export function appWithLeftovers(steps: FlowStep[], causes: FailureCause[]): string | undefined {
  const launches = steps.filter((step) => step.type === 'launch');
  const mayHelp = causes.some((cause) => OF_LEFTOVERS.includes(cause) || OF_A_NEW_VERSION.includes(cause));
  return mayHelp && !launches.some(({ reset }) => reset === 'data') ? launches[0]?.app : undefined;
}
