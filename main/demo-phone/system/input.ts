import type { Point } from '../../../shared/geometry';
import { LONG_PRESS_MS, TOUCH_SLOP_DP, type Screen, type Touch } from '../screen/screen';
import { KEY } from './keys';
import type { System } from './system';

/** One input that reached the phone, in display pixels. */
export type InputRecord =
  | { input: 'tap' | 'long_press'; x: number; y: number }
  | { input: 'swipe'; x: number; y: number; toX: number; toY: number; durationMs: number }
  | { input: 'scroll'; x: number; y: number; horizontal: number; vertical: number }
  | { input: 'key'; code: number; meta?: number }
  | { input: 'text' | 'paste' | 'set_text'; text: string }
  | { input: 'set_progress'; value: number };

export const INJECTION_REFUSED =
  'Injecting input events requires the caller (or the source of the instrumentation, if any) to have the INJECT_EVENTS permission.';

/** The input dispatcher for `input`, scrcpy and UiAutomator2. It handles system keys itself, and reports each input. */
export class Input {
  private stroke: { down: Touch; moved: boolean } | undefined;

  constructor(
    private readonly system: System,
    private readonly screen: Screen,
    private readonly onInput: (input: InputRecord) => void,
  ) {}

  touch(touch: Touch): void {
    if (touch.isSecond) return this.deliver(() => this.screen.touch(touch));
    if (touch.action === 'down') {
      this.stroke = { down: touch, moved: false };
      this.system.display.takeFocus();
    }
    const { stroke } = this;
    if (!stroke) return;
    const [x, y] = stroke.down.point;
    const [toX, toY] = touch.point;
    stroke.moved ||= Math.hypot(toX - x, toY - y) > TOUCH_SLOP_DP * this.system.display.pxPerDp;
    if (touch.action === 'up') {
      const durationMs = Math.round(touch.timeMs - stroke.down.timeMs);
      if (stroke.moved) this.onInput({ input: 'swipe', x, y, toX, toY, durationMs });
      else this.onInput({ input: durationMs >= LONG_PRESS_MS ? 'long_press' : 'tap', x, y });
    }
    if (touch.action === 'up' || touch.action === 'cancel') this.stroke = undefined;
    this.deliver(() => this.screen.touch(touch));
  }

  tap(point: Point): void {
    const timeMs = performance.now();
    this.touch({ action: 'down', point, timeMs });
    this.touch({ action: 'up', point, timeMs });
  }

  /** In notches of a wheel. Positive is up, and to the right. */
  scroll(point: Point, horizontal: number, vertical: number): void {
    this.onInput({ input: 'scroll', x: point[0], y: point[1], horizontal, vertical });
    this.deliver(() => this.screen.wheel(point, vertical));
  }

  key(code: number, meta = 0): void {
    if (code === KEY.PASTE) this.onInput({ input: 'paste', text: this.system.clipboard });
    else this.onInput({ input: 'key', code, ...(meta ? { meta } : {}) });
    if (!this.systemKey(code)) this.deliver(() => this.screen.key(code, meta));
  }

  text(text: string): void {
    this.onInput({ input: 'text', text });
    this.deliver(() => {
      for (const character of text) {
        if (character === '\n') this.screen.key(KEY.ENTER, 0);
        else if (character === '\t') this.screen.key(KEY.TAB, 0);
        else this.screen.type(character);
      }
    });
  }

  /** An accessibility action, which goes to its node without passing through the touch screen. */
  perform(record: InputRecord, action: () => void): void {
    this.onInput(record);
    action();
    this.system.display.changed.emit();
  }

  private deliver(action: () => void): void {
    if (!this.system.display.awake) return;
    action();
    this.system.display.changed.emit();
  }

  private systemKey(code: number): boolean {
    const { display, media, telephony } = this.system;
    if (code === KEY.SLEEP || (code === KEY.POWER && display.awake)) display.sleep();
    else if (code === KEY.WAKEUP || code === KEY.POWER) display.wake();
    else if (code === KEY.MENU && display.keyguard !== 'none') display.dismissKeyguard();
    else if (code === KEY.CALL) telephony?.answer();
    else if (code === KEY.ENDCALL) telephony?.end();
    else if (code === KEY.MEDIA_PLAY_PAUSE) media?.setPlaying(!media.playing);
    else if (code === KEY.MEDIA_PLAY || code === KEY.MEDIA_PAUSE) media?.setPlaying(code === KEY.MEDIA_PLAY);
    else if (code === KEY.MEDIA_NEXT || code === KEY.MEDIA_PREVIOUS) media?.skip(code === KEY.MEDIA_NEXT ? 1 : -1);
    else return false;
    display.changed.emit();
    return true;
  }
}
