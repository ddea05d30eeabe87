import { characterOf, KEY, META_CTRL, META_SHIFT } from '../system/keys';
import type { System } from '../system/system';
import type { Field } from '../ui/view';

const SHORTCUTS: Record<number, number> = { [KEY.C]: KEY.COPY, [KEY.X]: KEY.CUT, [KEY.V]: KEY.PASTE };

/** The caret and the selection in the field that has focus. */
export class Editor {
  /** The caret blinks from here. */
  touchedMs = performance.now();
  private anchor: number;

  constructor(
    readonly id: string,
    private caret: number,
  ) {
    this.anchor = caret;
  }

  selectionIn({ value }: Field): { start: number; end: number } {
    const [start, end] = [Math.min(this.anchor, this.caret), Math.max(this.anchor, this.caret)];
    return { start: Math.min(start, value.length), end: Math.min(end, value.length) };
  }

  moveTo(caret: number, extend = false): void {
    this.caret = caret;
    if (!extend) this.anchor = caret;
    this.touchedMs = performance.now();
  }

  insert(field: Field, text: string, { start, end } = this.selectionIn(field)): void {
    const inserted = field.multiline ? text : text.replaceAll('\n', ' ');
    field.onChange(field.value.slice(0, start) + inserted + field.value.slice(end));
    this.moveTo(start + inserted.length);
  }

  key(field: Field, pressed: number, meta: number, system: System): void {
    const { value } = field;
    const { start, end } = this.selectionIn(field);
    const control = Boolean(meta & META_CTRL);
    const extend = Boolean(meta & META_SHIFT);
    const code = (control && SHORTCUTS[pressed]) || pressed;
    const before = start < end ? start : start - ([...value.slice(0, start)].at(-1)?.length ?? 0);
    const after = start < end ? end : end + ([...value.slice(end)][0]?.length ?? 0);
    const lineStart = control ? 0 : value.slice(0, start).lastIndexOf('\n') + 1;
    const lineEnd = control ? value.length : `${value}\n`.indexOf('\n', end);
    const character = control ? undefined : characterOf(code, meta);

    if (character) this.insert(field, character);
    else if (control && code === KEY.A) [this.anchor, this.caret] = [0, value.length];
    else if (code === KEY.DEL) this.insert(field, '', { start: before, end });
    else if (code === KEY.FORWARD_DEL) this.insert(field, '', { start, end: after });
    else if (code === KEY.DPAD_LEFT) this.moveTo(before, extend);
    else if (code === KEY.DPAD_RIGHT) this.moveTo(after, extend);
    else if (code === KEY.MOVE_HOME) this.moveTo(lineStart, extend);
    else if (code === KEY.MOVE_END) this.moveTo(lineEnd, extend);
    else if (code === KEY.PASTE) this.insert(field, system.clipboard);
    else if (code === KEY.ENTER && field.multiline) this.insert(field, '\n');
    else if (code === KEY.ENTER) field.onEnter?.();
    else if ((code === KEY.COPY || code === KEY.CUT) && start < end && !field.password) {
      system.setClipboard(value.slice(start, end));
      if (code === KEY.CUT) this.insert(field, '');
    }
  }
}
