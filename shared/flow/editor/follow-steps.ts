import { diffArrays } from 'diff';
import type { FlowStep } from '../flow';

/** Where each step of a flow is after an edit. One that was changed or deleted has only the `place` where it stood. */
export function followSteps(before: FlowStep[], after: FlowStep[]): { index?: number; place: number }[] {
  const [old, now] = [before, after].map((steps) => steps.map((step) => JSON.stringify(step)));
  let at = 0;
  return diffArrays(old!, now!).flatMap(({ added, removed, value }) => {
    const first = at;
    if (removed) return value.map(() => ({ place: first }));
    at += value.length;
    return added ? [] : value.map((_, offset) => ({ index: first + offset, place: first + offset }));
  });
}
