import type { PhoneAction } from '../../device/actions';
import type { StepEntry } from '../../recording/format';
import { joined, type Span } from '../spans';

export interface JudgedStep {
  entry: StepEntry;
  action?: PhoneAction;
}

/** A scroll carries things past that no tree saw, typing passes through other texts, and an app starts with a picture of its last screen. */
function goesStraight(action: PhoneAction | undefined): boolean {
  return action?.type === 'tap' || (action?.type === 'key' && (action.key === 'back' || action.key === 'enter'));
}

/**
 * The stretches of video that may be shown while something is hidden. A frame has no tree to say where to cover it, so
 * these are only those that lead straight from one screen with nothing to hide to another, and the waits on such a screen.
 */
export function safeVideoOf(steps: JudgedStep[], isClean: (tree: string | undefined) => boolean): Span[] {
  const sent = steps
    .flatMap(({ entry, action }) => (entry.sentMs === undefined ? [] : { ...entry, sentMs: entry.sentMs, action }))
    .sort((a, b) => a.sentMs - b.sentMs);
  return joined(
    sent.flatMap(({ before, after, sentMs, endMs, action }, at) => {
      if (!isClean(before?.tree) || !isClean(after?.tree) || !goesStraight(action)) return [];
      const next = sent[at + 1];
      const staysUntilNext = next && next.before?.tree === after?.tree;
      return { fromMs: sentMs, toMs: staysUntilNext ? next.sentMs : Math.min(endMs, next?.sentMs ?? Infinity) };
    }),
  );
}
