import type { Capture } from '../capture/capture';
import type { Tried } from '../locator/evaluate';
import type { Query } from '../locator/query/query';
import type { Explanation } from './explanation';
import { sentences } from './naming';
import { hasUnseen, spelledOut } from './spelling';

/** The formats that list every window, and so the keyboard's. */
const SHOWS_KEYBOARD: Capture['format'][] = ['uiautomator-windows', 'openatx'];

/** For a file that lists only the app, while a field has the focus. A live read asks the system instead. */
function keyboardWarning({ format, facts, windows, nodes }: Capture): string | undefined {
  const isKnown =
    facts.keyboardShown !== undefined ||
    SHOWS_KEYBOARD.includes(format) ||
    windows.some(({ kind }) => kind === 'keyboard');
  if (isKnown || !nodes.some(({ focused, editable }) => focused && editable)) return undefined;
  return 'A field has the focus, and this kind of dump cannot show the keyboard. It may cover the lower part of the screen.';
}

const PLACEHOLDER = /%[sd]\b|\$?\{\w*\}|(?<![\w.])\$[a-z]\w*/i;

function purposeWarning({ cause }: Explanation, query?: Query): string | undefined {
  const isMiss = cause === 'absent' || cause === 'near-miss';
  if (query?.purpose === 'expect-none')
    return 'This line expects to find nothing, so it fails only while there is a match.';
  if (query?.purpose === 'check' && !isMiss) return 'Only the search was tried, and not what the line then checks.';
  return undefined;
}

/** Adds what the capture cannot show, and what of the locator was not tried as it was written. */
export function withWarnings(capture: Capture, explanation: Explanation, tried?: Tried): Explanation {
  const unchecked = tried?.query.unchecked?.map((part) => spelledOut(part)).join(', ');
  const lacksTags =
    tried?.query.language === 'compose' &&
    explanation.cause === 'absent' &&
    capture.nodes.every(({ resourceId }) => resourceId === '' || resourceId.includes(':id/'));
  const placeholder = PLACEHOLDER.exec(explanation.part ?? '')?.[0];
  const warning = sentences(
    tried?.hadCurlyQuotes && 'It has curly quotes, which no test tool reads. It was tried with straight ones.',
    unchecked && `A capture cannot check ${unchecked}, which was left out.`,
    placeholder && `If ${placeholder} stands for a variable, put its value in its place.`,
    purposeWarning(explanation, tried?.query),
    lacksTags && 'This capture has no test tags. A dump shows them only if the app sets testTagsAsResourceId.',
    hasUnseen(explanation.code?.replaceAll('\n', '') ?? explanation.locator ?? '') &&
      'The locator that works has a character that cannot be seen, so copy it and do not retype it.',
    keyboardWarning(capture),
  );
  return warning ? { ...explanation, warning } : explanation;
}
