import type { Capture } from '../capture/capture';
import { semanticNodeOf } from '../semantic/semantic';
import { excerpt } from '../semantic/words';
import type { Explanation } from './explanation';

/** An explanation as lines for a terminal or a model. */
export function explanationText(capture: Capture, explanation: Explanation): string {
  const { cause, message, candidates, locator, warning } = explanation;
  return [
    `${cause}: ${message}`,
    ...candidates.map((raw) => `  raw ${raw} ${excerpt(semanticNodeOf(capture, raw)?.label ?? '')}`),
    ...(locator ? [`Use: ${locator}`] : []),
    ...(warning ? [warning] : []),
  ].join('\n');
}
