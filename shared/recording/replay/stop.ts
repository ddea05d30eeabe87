// Why a replay stopped, for the user.
import { describeNode } from '../../agent/steps/wording';
import type { Capture } from '../../capture/capture';
import { describeDiff } from '../../diff/describe';
import { diffScreens } from '../../diff/diff';
import { targetIn } from '../../flow/compile/recorded-step';
import type { StepFailure } from '../../flow/result';
import { appOf, semanticOf } from '../../semantic/semantic';
import type { Cue } from './script';

const LINES_SHOWN = 8;

/** `page` is the screen that the step began on, before any scrolling in search of its target. */
export function describeStop({ origin, screen }: Cue, failure: StepFailure, page: Capture | undefined): string {
  const { number, description } = origin.entry;
  const target = targetIn(origin);
  const isMissing = failure.kind === 'target' && failure.code === 'not-found' && target;
  const why = isMissing
    ? `${describeNode(target)} is not on the screen. ${failure.explanation?.message ?? ''}`.trim()
    : failure.message;
  const now = failure.wasSent ? failure.capture : (page ?? failure.capture);
  const isOfScreen = now && (failure.kind === 'target' || failure.kind === 'check');
  const shown = isOfScreen ? difference(failure.wasSent ? origin.after : screen, now) : '';
  return `Stopped at step ${number} of the recording, ${description}: ${why}${shown}`;
}

function difference(recorded: Capture | undefined, now: Capture): string {
  if (!recorded) {
    const lines = semanticOf(now).nodes.filter(({ role }) => role !== 'list');
    return listed(
      'The recorded screen was left out of this copy. The phone shows',
      lines.map((it) => describeNode(it)),
    );
  }
  if (appOf(recorded) !== appOf(now))
    return `\nThe recording has ${appOf(recorded)} in front, and now ${appOf(now)} is.`;
  const { added, removed, changed } = diffScreens(semanticOf(recorded), semanticOf(now));
  const reworded = changed.filter(({ what }) => what.some((aspect) => aspect !== 'moved'));
  return listed('Against the recorded screen', [
    ...describeDiff({ added: [], removed, changed: [] }),
    ...describeDiff({ added, removed: [], changed: reworded }),
  ]);
}

function listed(heading: string, lines: string[]): string {
  const more = lines.length > LINES_SHOWN ? [`and ${lines.length - LINES_SHOWN} more`] : [];
  const shown = [...lines.slice(0, LINES_SHOWN), ...more].map((line) => `\n  ${line}`);
  return lines.length > 0 ? `\n${heading}:${shown.join('')}` : '';
}
