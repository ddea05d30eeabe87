import type { Abilities } from '../../device/facts';

/** A line of the model's instructions for each of these steps. */
export const MOVE_LINES = {
  read: '{"type":"read","target":<target>} gets you a whole text, or every item of a list, which it scrolls through; with no target, the main list; add "page":2 when told that there is more. Plain text has no id: give "id":"text", and some of its words as the label',
  copy: '{"type":"copy","target":<target>} puts its text on the clipboard',
  paste: '{"type":"paste","target":<target>} adds the clipboard\'s text to a field; "replace":true empties it first',
  double_tap: '{"type":"double_tap","target":<target>}',
  drag: '{"type":"drag","target":<target>,"to":<target>} holds it, then moves it there; or "direction" in place of "to"',
  pinch: '{"type":"pinch","zoom":"in"} or out; "target" picks what to zoom',
  stop_app: '{"type":"stop_app","app":"<name or package>"} ends an app that hangs, or must start afresh',
} as const;

/** The lines of the steps that this phone and link can do. */
export function moveLinesFor({ canPinch, canUseClipboard }: Abilities): string[] {
  const isOffered: Record<string, boolean> = { pinch: canPinch, copy: canUseClipboard, paste: canUseClipboard };
  return Object.entries(MOVE_LINES).flatMap(([type, line]) => ((isOffered[type] ?? true) ? [line] : []));
}
