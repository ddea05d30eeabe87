import type { Capture, RawNode } from '../../capture/capture';
import { areaOf, boundsOf, heightOf, overlaps, widthOf } from '../../geometry';
import type { Fate } from '../screen';

interface DropRule {
  fate: Fate;
  applies(raw: RawNode, capture: Capture): boolean;
}

const drop = (rule: string, why: string, applies: DropRule['applies']): DropRule => ({
  fate: { kind: 'dropped', rule, why },
  applies,
});

/** The status and navigation bars are thin. The notification shade and the volume panel are not, and are listed. */
export function isInSystemBar(raw: RawNode, capture: Capture): boolean {
  const window = capture.windows[raw.window];
  const bounds = window?.kind === 'system' && capture.nodes[window.root]?.bounds;
  if (!bounds) return false;
  const { width, height } = capture.size;
  const [across, down] = [widthOf(bounds) / width, heightOf(bounds) / height];
  return (down < 0.12 && across > 0.5) || (across < 0.12 && down > 0.9);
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
  drop('keyboard', 'It is part of the keyboard. Text is typed into the field, not key by key.', isInKeyboard),
  drop('system-bar', 'It belongs to the status or navigation bar, not to the app.', isInSystemBar),
  ...OUT_OF_SIGHT,
];

/** The fate of a node that no later rule needs to look at. */
export function unseenFate(raw: RawNode, capture: Capture): Fate | undefined {
  for (const rule of UNSEEN) if (rule.applies(raw, capture)) return rule.fate;
  return undefined;
}

export function isOutOfSight(fate: Fate | undefined): boolean {
  return OUT_OF_SIGHT.some((rule) => rule.fate === fate);
}
