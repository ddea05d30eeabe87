import { containsPoint, distanceBetween, widthOf, type Point } from '../../../shared/geometry';
import type { Placed } from '../ui/layout';
import { TextBlock } from '../ui/text-block';
import { NAVIGATION_BAR_DP } from '../ui/theme';
import { TRACK_INSET_DP } from '../ui/widgets';
import type { Page } from './page';
import { activeLayer, type Scene } from './scene';
import { LONG_PRESS_MS, type Touch, TOUCH_SLOP_DP } from './screen';
import type { Tasks } from './tasks';

const BACK_EDGE_DP = 20;
const SYSTEM_SWIPE_DP = 48;
/** Android's 27 mm. Fingers that are nearer do not zoom. */
const MIN_PINCH_SPAN_DP = 170;
const VELOCITY_WINDOW_MS = 100;

interface Sample {
  point: Point;
  timeMs: number;
}

/** The view that takes a touch, and then its ancestors. Empty when none does. */
export function hitPath(placed: Placed, point: Point): Placed[] {
  const { view } = placed;
  if (!containsPoint(placed.shown, point)) return [];
  for (const child of [...placed.children].reverse()) {
    const path = hitPath(child, point);
    if (path.length > 0) return [...path, placed];
  }
  return (view.onTap ?? view.onLongPress ?? view.onDrag ?? view.field ?? view.range ?? view.scroll) ? [placed] : [];
}

/** A touch gesture from the first finger's down to its up. Points are in dp. */
export class Gesture {
  private readonly page: Page;
  private readonly target: Placed | undefined;
  private readonly scroller: Placed | undefined;
  private readonly isOutsideDialog: boolean;
  private readonly samples: Sample[];
  private state: 'pressing' | 'dragging' | 'navigating' | 'carrying' | 'pinching' | 'spent' = 'pressing';
  private readonly root: Placed;
  private secondFinger: Point | undefined;

  constructor(
    private readonly tasks: Tasks,
    scene: Scene,
    private readonly down: Sample,
  ) {
    const layer =
      scene.keyboard && containsPoint(scene.keyboard.root.box, down.point) ? scene.keyboard : activeLayer(scene);
    const path = hitPath(layer.root, down.point);
    this.root = layer.root;
    this.page = tasks.page;
    this.target = path[0]?.view.disabled ? undefined : path[0];
    this.scroller = path.find((placed) => placed.scroll?.max);
    this.isOutsideDialog = layer === scene.dialog && !containsPoint(layer.root.box, down.point);
    this.samples = [down];
    // A finger stops a fling, and does not click what happened to be passing.
    if (this.scroller && this.page.scrolls.movingUntilMs > performance.now()) {
      this.page.scrolls.set(this.scroller.view, this.scroller.scroll!.offset);
      this.state = 'dragging';
    }
  }

  get pressedKey(): string | undefined {
    return this.state === 'pressing' && this.target?.view.onTap ? this.target.key : undefined;
  }

  /** The finger has stayed down for long enough. */
  longPress(): void {
    if (this.state === 'pressing' && this.target?.view.draggable) this.state = 'carrying';
    if (this.state !== 'pressing' || !this.target?.view.onLongPress) return;
    this.state = 'spent';
    this.target.view.onLongPress();
  }

  /** A second finger makes it a pinch. */
  touchSecond(action: Touch['action'], point: Point): void {
    const first = this.samples.at(-1)!.point;
    if (this.secondFinger) this.pinch([first, this.secondFinger], [first, point]);
    this.secondFinger = action === 'down' || action === 'move' ? point : undefined;
    this.state = 'pinching';
  }

  /** The view takes this touch, which came soon after a tap, for a double tap. */
  doubleTap(): void {
    if (!this.target?.view.onDoubleTap) return;
    this.state = 'spent';
    this.target.view.onDoubleTap();
  }

  get isTap(): boolean {
    return this.state === 'pressing';
  }

  move(sample: Sample): void {
    const last = this.samples.at(-1)!;
    if (this.secondFinger) this.pinch([last.point, this.secondFinger], [sample.point, this.secondFinger]);
    this.samples.push(sample);
    const [dx, dy] = this.travelTo(sample.point);
    // As Android's GestureDetector does, the first move of a drag takes in the way through the touch slop.
    const from = this.state === 'pressing' ? this.down : last;
    if (this.state === 'pressing' && Math.hypot(dx, dy) > TOUCH_SLOP_DP) {
      this.state = this.systemSwipe(dx, dy) ? 'navigating' : 'dragging';
    }
    if (sample.timeMs - this.down.timeMs >= LONG_PRESS_MS) this.longPress();
    if (this.state !== 'dragging') return;
    const { onDrag, range } = this.target?.view ?? {};
    if (range) this.slideTo(sample.point);
    else if (onDrag) onDrag([sample.point[0] - from.point[0], sample.point[1] - from.point[1]]);
    else if (this.scroller) this.page.scrolls.set(this.scroller.view, this.scroller.scroll!.offset - dy);
  }

  up(sample: Sample): void {
    this.move(sample);
    const [dx, dy] = this.travelTo(sample.point);
    if (this.state === 'pressing') this.click(sample.point);
    else if (this.state === 'carrying') {
      const onto = hitPath(this.root, sample.point)[0]?.view.draggable;
      if (onto) this.target?.view.draggable?.onDrop(onto.key);
    } else if (this.state === 'navigating' && Math.hypot(dx, dy) >= SYSTEM_SWIPE_DP) this.systemSwipe(dx, dy)?.();
    else if (this.state === 'dragging' && this.scroller && !this.target?.view.range) {
      const first = this.samples.find(({ timeMs }) => sample.timeMs - timeMs <= VELOCITY_WINDOW_MS)!;
      const speed = ((first.point[1] - sample.point[1]) * 1000) / Math.max(1, sample.timeMs - first.timeMs);
      const { view, scroll } = this.scroller;
      this.page.scrolls.fling(view, scroll!.offset - dy, speed, this.tasks.system.latencyMs(Infinity, 300));
    }
  }

  private pinch(before: [Point, Point], after: [Point, Point]): void {
    const [from, to] = [distanceBetween(...before), distanceBetween(...after)];
    if (Math.min(from, to) >= MIN_PINCH_SPAN_DP) this.target?.view.onPinch?.(to / from);
  }

  private travelTo([x, y]: Point): Point {
    return [x - this.down.point[0], y - this.down.point[1]];
  }

  /** What the system does with a swipe in this direction, when it keeps it from the app. */
  private systemSwipe(dx: number, dy: number): (() => void) | undefined {
    const { display } = this.tasks.system;
    const [x, y] = this.down.point;
    const isUpward = -dy > Math.abs(dx);
    if (display.keyguard !== 'none') return isUpward ? () => display.dismissKeyguard() : undefined;
    if (isUpward && y >= display.sizeDp.height - NAVIGATION_BAR_DP) return () => this.tasks.goHome();
    const isInward =
      x < BACK_EDGE_DP ? dx > Math.abs(dy) : x > display.sizeDp.width - BACK_EDGE_DP && -dx > Math.abs(dy);
    return isInward ? () => this.tasks.back() : undefined;
  }

  private click(point: Point): void {
    if (this.isOutsideDialog) this.page.dialog = undefined;
    if (!this.target || this.page !== this.tasks.page) return;
    const { field, font, id, range, onTap } = this.target.view;
    if (range) this.slideTo(point);
    if (field && font && id) {
      const caret = field.value ? new TextBlock(this.target, font).offsetAt(point) : 0;
      this.page.focus(id, caret, this.tasks.system.faults.has('keyboard-late'));
    }
    onTap?.();
  }

  private slideTo([x]: Point): void {
    const { box, view } = this.target!;
    const { min, max, onChange } = view.range!;
    const along = this.tasks.system.mirrorsSliders ? box[2] - x : x - box[0];
    const fraction = (along - TRACK_INSET_DP) / (widthOf(box) - 2 * TRACK_INSET_DP);
    onChange(Math.round(min + (max - min) * Math.min(1, Math.max(0, fraction))));
  }
}
