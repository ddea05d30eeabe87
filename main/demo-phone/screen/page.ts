import type { View } from '../ui/view';
import { fullName, type Activity, type App } from './activity';
import { Editor } from './editor';
import { Scrolls } from './scrolls';

const LATE_KEYBOARD_MS = 800;

let nextWindowId = 20;

export function newWindowId(): number {
  return nextWindowId++;
}

/** A running activity, with the state that the system keeps for it. */
export class Page {
  readonly windowId = newWindowId();
  readonly scrolls = new Scrolls();
  dialog: { windowId: number; render: () => View } | undefined;
  editor: Editor | undefined;
  /** When the keyboard came up, or will. */
  keyboardFromMs = Infinity;
  /** The focused field is to be scrolled clear of the keyboard. */
  revealsField = false;

  constructor(
    readonly app: App,
    readonly activity: Activity,
  ) {}

  get className(): string {
    return fullName(this.app.packageName, this.activity.name);
  }

  get showsKeyboard(): boolean {
    return this.keyboardFromMs <= performance.now();
  }

  focus(id: string, caret: number, keyboardIsLate: boolean): void {
    this.editor = new Editor(id, caret);
    this.keyboardFromMs = Math.min(this.keyboardFromMs, performance.now() + (keyboardIsLate ? LATE_KEYBOARD_MS : 0));
    this.revealsField = true;
  }

  hideKeyboard(): void {
    this.keyboardFromMs = Infinity;
  }
}
