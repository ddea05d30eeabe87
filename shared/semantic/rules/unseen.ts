import type { Capture, RawNode } from '../../capture/capture';
import { windowsOnOtherDisplays } from '../../capture/displays';
import { perCapture } from '../../capture/per-capture';
import { isSystemBar } from '../../capture/windows';
import { areaOf, boundsOf, overlaps } from '../../geometry';
import type { RawNodeOutcome } from '../screen';

interface DropRule {
  outcome: RawNodeOutcome;
  applies(raw: RawNode, capture: Capture): boolean;
}

const drop = (rule: string, why: string, applies: DropRule['applies']): DropRule => ({
  outcome: { kind: 'dropped', rule, why },
  applies,
});

const barsOf = perCapture((capture) => capture.windows.map((window) => isSystemBar(capture, window)));

export function isInSystemBar(raw: RawNode, capture: Capture): boolean {
  return capture.windows[raw.window]?.kind === 'system' && barsOf(capture)[raw.window] === true;
}

const elsewhereOf = perCapture(({ nodes }) => windowsOnOtherDisplays(nodes));

export function isOnOtherDisplay(raw: RawNode, capture: Capture): boolean {
  return !raw.visible && elsewhereOf(capture).has(raw.window);
}

export function isInKeyboard(raw: RawNode, capture: Capture): boolean {
  return capture.windows[raw.window]?.kind === 'keyboard';
}

/** Nodes that are part of the page, and out of sight. */
const OUT_OF_SIGHT: DropRule[] = [
  drop(
    'zero-area',
    'Its bounds are empty or inverted, which is how Android reports a node that is scrolled out of view or collapsed.',
    (raw) => areaOf(raw.bounds) === 0,
  ),
  drop(
    'off-screen',
    'Its bounds lie outside the display, so it has to be scrolled into view first.',
    (raw, capture) => !overlaps(raw.bounds, boundsOf(capture.size)),
  ),
  drop('invisible', 'The capture marks it as not visible to the user.', (raw) => !raw.visible),
];

const UNSEEN: DropRule[] = [
  drop('other-display', 'It is on another display. Taps and the mirror belong to the first.', isOnOtherDisplay),
  drop('keyboard', 'It is part of the keyboard. Text is typed into the field, not key by key.', isInKeyboard),
  drop(
    'system-bar',
    'It belongs to the status bar, the navigation bar, a taskbar or an edge handle, not to the app.',
    isInSystemBar,
  ),
  ...OUT_OF_SIGHT,
];

/** The outcome for a node that is dropped before any other rule sees it. */
export function unseenOutcome(raw: RawNode, capture: Capture): RawNodeOutcome | undefined {
  for (const rule of UNSEEN) if (rule.applies(raw, capture)) return rule.outcome;
  return undefined;
}

export function isOutOfSight(outcome: RawNodeOutcome | undefined): boolean {
  return OUT_OF_SIGHT.some((rule) => rule.outcome === outcome);
}
