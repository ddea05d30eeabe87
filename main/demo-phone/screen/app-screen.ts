import type { SKRSContext2D } from '@napi-rs/canvas';
import { containsPoint, distanceBetween, type Bounds, type Point } from '../../../shared/geometry';
import { nodeOf, toPixels, type TreeContext } from '../accessibility/from-views';
import type { AxWindow } from '../accessibility/node';
import { KEY } from '../system/keys';
import type { System } from '../system/system';
import { everyPlaced, layOut, type Placed } from '../ui/layout';
import { paintViews, type Marks } from '../ui/paint';
import { fillBox } from '../ui/shapes';
import { NAVIGATION_BAR_DP } from '../ui/theme';
import type { Field } from '../ui/view';
import { Gesture, hitPath } from './gesture';
import { Keyboard } from './keyboard';
import { recents } from './recents';
import { activeLayer, sceneOf, systemWindowOver, type Scene } from './scene';
import { DOUBLE_TAP_MS, LONG_PRESS_MS, type Focus, type Screen, type Touch } from './screen';
import { navigationBar, toastView } from './system-ui';
import type { Tasks } from './tasks';

const BLINK_MS = 500;
const IDLE_MS = 1000;
const PRESS_LINGERS_MS = 90;
const DOUBLE_TAP_SLOP_DP = 100;
const WHEEL_NOTCH_DP = 64;

/** The simulated apps, with the system's windows around them. It keeps no layout: each use lays out afresh. */
export class AppScreen implements Screen {
  private readonly system: System;
  private readonly keyboard = new Keyboard(this);
  private gesture: Gesture | undefined;
  private lastTap: { point: Point; timeMs: number } | undefined;
  private released: { key?: string; untilMs: number } = { untilMs: 0 };

  constructor(private readonly tasks: Tasks) {
    this.system = tasks.system;
  }

  paint(context: SKRSContext2D): void {
    const scene = this.scene();
    const marks = { ...this.marksOn(scene), mirrorsSliders: this.system.mirrorsSliders };
    const { pxPerDp, sizeDp } = this.system.display;
    const whole: Bounds = [0, 0, sizeDp.width, sizeDp.height];
    context.scale(pxPerDp, pxPerDp);
    if (!this.system.showsSecureWindow) {
      this.paintArriving(context, scene.base.root, marks);
      if (scene.dialog) fillBox(context, whole, 'rgba(0, 0, 0, 0.45)');
      for (const layer of [scene.dialog, scene.keyboard]) if (layer) paintViews(context, layer.root, marks);
    }
    paintViews(context, scene.statusBar.root);
    const bar: Bounds = [0, sizeDp.height - NAVIGATION_BAR_DP, sizeDp.width, sizeDp.height];
    paintViews(context, layOut(navigationBar(scene.dark === true && !scene.keyboard), bar, 'bar'));
    const toast = this.toast();
    if (toast) paintViews(context, layOut(toastView(toast), whole, 'toast'));
  }

  nextChangeInMs(): number {
    if (this.movingForMs() > 0) return 0;
    const nowMs = performance.now();
    const { page, toastShown } = this.tasks;
    const tickMs = page.activity.ticking?.() ? 1000 : 60_000;
    const blinkInMs = page.editor ? BLINK_MS - ((nowMs - page.editor.touchedMs) % BLINK_MS) : Infinity;
    const moments = [page.keyboardFromMs, this.released.untilMs, toastShown?.untilMs ?? 0];
    return Math.min(
      tickMs - (Date.now() % tickMs),
      blinkInMs,
      ...moments.map((ms) => ms - nowMs).filter((ms) => ms > 0),
    );
  }

  busyForMs(): number {
    return Math.max(this.movingForMs(), this.released.untilMs - performance.now());
  }

  /** Only under `real-latency`: without it, the wait for idle is skipped like every other wait. */
  isNeverIdle(): boolean {
    const changesEveryMs = this.tasks.page.activity.changesEveryMs?.() ?? Infinity;
    return this.system.faults.has('real-latency') && !this.isLocked() && changesEveryMs <= IDLE_MS;
  }

  /** A dialog is modal, so accessibility does not report the activity behind it. */
  windows(): AxWindow[] {
    const scene = this.scene();
    const { pxPerDp } = this.system.display;
    const { editing } = this.marksOn(scene);
    const setText: TreeContext['setText'] = (id, field, text) => {
      field.onChange(text);
      if (this.tasks.page.editor?.id === id) this.tasks.page.editor.moveTo(text.length);
    };
    return [scene.statusBar, ...(scene.keyboard ? [scene.keyboard] : []), activeLayer(scene)].map((layer) => ({
      ...layer,
      bounds: toPixels(layer.root.box, pxPerDp),
      active: layer === activeLayer(scene),
      root: () => nodeOf(layer.root, { packageName: layer.packageName, pxPerDp, editing, setText }),
    }));
  }

  focus(): Focus {
    const { front, page } = this.tasks;
    const { packageName } = front.app;
    const window = systemWindowOver(this.tasks) ?? `${packageName}/${page.className}`;
    return { packageName, activity: page.className, taskId: front.id, window };
  }

  keyboardBounds(): Bounds | undefined {
    const box = this.scene().keyboard?.root.box;
    return box && toPixels(box, this.system.display.pxPerDp);
  }

  toast(): string | undefined {
    const { toastShown } = this.tasks;
    return toastShown && toastShown.untilMs > performance.now() ? toastShown.text : undefined;
  }

  touch({ action, point, timeMs, isSecond }: Touch): void {
    const sample = { point: this.toDp(point), timeMs };
    const { gesture } = this;
    if (isSecond) return gesture?.touchSecond(action, sample.point);
    if (action === 'down') {
      const started = (this.gesture = new Gesture(this.tasks, this.scene(), sample));
      this.system.after(LONG_PRESS_MS, () => this.gesture === started && started.longPress());
      const gapMs = timeMs - (this.lastTap?.timeMs ?? -Infinity);
      const isNear = this.lastTap && distanceBetween(this.lastTap.point, sample.point) < DOUBLE_TAP_SLOP_DP;
      if (isNear && gapMs >= DOUBLE_TAP_MS.min && gapMs <= DOUBLE_TAP_MS.max) started.doubleTap();
    } else if (action === 'move') gesture?.move(sample);
    else this.gesture = undefined;
    if (action !== 'up' || !gesture) return;
    this.released = { key: gesture.pressedKey, untilMs: performance.now() + PRESS_LINGERS_MS };
    gesture.up(sample);
    this.lastTap = gesture.isTap ? sample : undefined;
  }

  wheel(point: Point, notchesUp: number): void {
    const scene = this.scene();
    if (scene.keyboard && containsPoint(scene.keyboard.root.box, this.toDp(point))) return;
    const scroller = hitPath(activeLayer(scene).root, this.toDp(point)).find((placed) => placed.scroll?.max);
    if (scroller) this.tasks.page.scrolls.set(scroller.view, scroller.scroll!.offset - notchesUp * WHEEL_NOTCH_DP);
  }

  key(code: number, meta: number): void {
    if (this.isLocked()) return;
    const { tasks } = this;
    if (code === KEY.HOME) tasks.goHome();
    else if (code === KEY.BACK || code === KEY.ESCAPE) tasks.back();
    else if (code === KEY.APP_SWITCH) {
      tasks.goHome();
      tasks.push(recents(tasks));
    } else if (code === KEY.TAB) this.focusNextField();
    else {
      const field = this.focusedField(this.scene());
      if (field) tasks.page.editor?.key(field, code, meta, this.system);
    }
  }

  type(text: string): void {
    const field = this.focusedField(this.scene());
    if (field) this.tasks.page.editor?.insert(field, text);
  }

  private scene(): Scene {
    const scene = sceneOf(this.tasks, this.keyboard);
    const { page } = this.tasks;
    if (!page.revealsField || !scene.keyboard) return scene;
    page.revealsField = false;
    for (const scroller of everyPlaced(scene.base.root).filter((placed) => placed.scroll)) {
      const field = fieldsOf(scroller).find(({ view }) => view.id === page.editor?.id);
      const hidden = field ? Math.min(field.box[3] - scroller.box[3], field.box[1] - scroller.box[1]) : 0;
      if (hidden > 0) page.scrolls.set(scroller.view, scroller.scroll!.offset + hidden);
    }
    return sceneOf(this.tasks, this.keyboard);
  }

  private focusedField(scene: Scene): Field | undefined {
    return fieldsOf(activeLayer(scene).root).find(({ view }) => view.id === this.tasks.page.editor?.id)?.view.field;
  }

  private focusNextField(): void {
    const { page } = this.tasks;
    const ids = fieldsOf(activeLayer(this.scene()).root).map(({ view }) => view.id);
    const next = ids[(ids.indexOf(page.editor?.id) + 1) % ids.length];
    if (next) page.focus(next, Infinity, false);
  }

  private marksOn(scene: Scene): Marks {
    const nowMs = performance.now();
    const pressedKey = this.gesture?.pressedKey ?? (this.released.untilMs > nowMs ? this.released.key : undefined);
    const field = this.focusedField(scene);
    const { editor } = this.tasks.page;
    if (!field || !editor) return { pressedKey };
    const caretShown = (nowMs - editor.touchedMs) % (2 * BLINK_MS) < BLINK_MS;
    return { pressedKey, editing: { id: editor.id, ...editor.selectionIn(field), caretShown } };
  }

  /** A page that has just come to the front fades and slides in over its own background. */
  private paintArriving(context: SKRSContext2D, decor: Placed, marks: Marks): void {
    const left = Math.max(0, this.tasks.switchedMs + this.transitionMs - performance.now()) / this.transitionMs;
    paintViews(context, { ...decor, children: [] });
    context.save();
    context.globalAlpha = 1 - 0.8 * left ** 2;
    context.translate(32 * left ** 2, 0);
    for (const child of decor.children) paintViews(context, child, marks);
    context.restore();
  }

  private get transitionMs(): number {
    return this.system.latencyMs(350, 140);
  }

  private movingForMs(): number {
    const { switchedMs, page } = this.tasks;
    return Math.max(0, Math.max(switchedMs + this.transitionMs, page.scrolls.movingUntilMs) - performance.now());
  }

  private isLocked(): boolean {
    return this.system.display.keyguard !== 'none';
  }

  private toDp([x, y]: Point): Point {
    return [x / this.system.display.pxPerDp, y / this.system.display.pxPerDp];
  }
}

function fieldsOf(root: Placed): Placed[] {
  return everyPlaced(root).filter(({ view }) => view.field);
}
