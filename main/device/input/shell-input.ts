import { TapscopeError } from '../../../shared/errors';
import type { Point } from '../../../shared/geometry';
import { errorLine } from '../adb/failures';
import type { Link, RunOptions, Words } from '../adb/link';

export const INPUT_BLOCKED =
  'The phone blocks input from adb. On Xiaomi, Redmi and POCO, switch on "USB debugging (Security settings)" in ' +
  'Developer options, then restart the phone. On OPPO and realme, switch on "Disable permission monitoring".';

/** Short enough for the 4 kB that an older phone takes as one command, even if every character needs quoting. */
const PER_COMMAND = 200;

/** Whether keys can type it. A line break is left out, since Enter may send a message that is half written. */
export function hasKeysFor(text: string): boolean {
  return /^[\x20-\x7e]*$/.test(text);
}

/** `input text` turns `%s` into a space and has no escape for it, so the text is also cut between the two. */
export function textPieces(text: string): string[] {
  return text.split(/(?<=%)(?=s)/).flatMap((piece) => piece.match(new RegExp(`.{1,${PER_COMMAND}}`, 'g')) ?? []);
}

/** Sends input with Android's `input` command, which prints nothing on success, whether or not anything was hit. */
export class ShellInput {
  constructor(
    private readonly link: Link,
    private readonly options: RunOptions & { onDone?: (outcome: 'sent' | 'blocked') => void } = {},
  ) {}

  tap(point: Point): Promise<void> {
    return this.send(['tap', ...point.map(Math.round)]);
  }

  /** Returns once the finger has lifted. */
  swipe(from: Point, to: Point, durationMs: number): Promise<void> {
    return this.send(['swipe', ...[...from, ...to, durationMs].map(Math.round)], durationMs);
  }

  /** Holds for Android's long-press time, which counts towards `durationMs`, and then moves. */
  dragAndDrop(from: Point, to: Point, durationMs: number): Promise<void> {
    return this.send(['draganddrop', ...[...from, ...to, durationMs].map(Math.round)], durationMs);
  }

  async keys(...codes: number[]): Promise<void> {
    for (let at = 0; at < codes.length; at += PER_COMMAND) {
      await this.send(['keyevent', ...codes.slice(at, at + PER_COMMAND)]);
    }
  }

  /** From Android 10. Other keys go to whichever display has the focus, which a tap or this key gives to the main one. */
  keyOnMainDisplay(code: number): Promise<void> {
    return this.send(['keyevent', code], 0, ['-d', 0]);
  }

  /** Holds its modifier from Android 13. */
  combination(modifier: number, code: number): Promise<void> {
    return this.send(['keycombination', modifier, code]);
  }

  /** Only for text that `hasKeysFor`. One other character makes the phone type nothing at all. */
  async text(text: string): Promise<void> {
    for (const piece of textPieces(text)) await this.send(['text', piece]);
  }

  private async send(words: Words, lastsMs = 0, display: Words = []): Promise<void> {
    const limitMs = this.link.limits.commandMs + lastsMs;
    const { output, status } = await this.link.run(['input', ...display, ...words], { ...this.options, limitMs });
    const said = output.toString();
    const blocked = /INJECT_EVENTS|SecurityException/.test(said);
    this.options.onDone?.(blocked ? 'blocked' : 'sent');
    if (blocked) throw new TapscopeError('input-blocked', INPUT_BLOCKED);
    if (status === 0 && !/Exception|^Error|^Killed/m.test(said)) return;
    throw new TapscopeError(
      'input-failed',
      `The phone refused "input ${words[0]}" (${errorLine(said)}). Try another way.`,
    );
  }
}
