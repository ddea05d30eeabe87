import type { Capture } from '../capture/capture';
import { escapeCharacter } from '../text/json';
import type { Explanation } from './explanation';
import { nameOfNode } from './naming';

const MOST_LISTED = 10;
/** Screen text must not move a terminal's cursor, or reverse its line. */
const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}]/gu;

/** An explanation as lines for a terminal or a model. */
export function explanationText(capture: Capture, explanation: Explanation & { worksOnBoth?: boolean }): string {
  const { cause, message, candidates, locator, code, warning, worksOnBoth } = explanation;
  const where = worksOnBoth === undefined ? '' : worksOnBoth ? ' on both screens' : ' on the later screen';
  const more = candidates.length - MOST_LISTED;
  return [
    `${cause}: ${message}`,
    ...candidates.slice(0, MOST_LISTED).map((raw) => `  raw ${raw}  ${nameOfNode(capture, raw)}`),
    ...(more > 0 ? [`  and ${more} more`] : []),
    ...(locator ? [`Use${where}: ${locator.replace(UNPRINTABLE, escapeCharacter)}`] : []),
    ...(code ? [code] : []),
    ...(warning ? [`Note: ${warning}`] : []),
  ].join('\n');
}
