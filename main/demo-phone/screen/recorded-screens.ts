import type { SKRSContext2D } from '@napi-rs/canvas';
import type { RawNode } from '../../../shared/capture/capture';
import { areaOf, heightOf, type Point } from '../../../shared/geometry';
import type { AxNode, AxWindow } from '../accessibility/node';
import type { Display } from '../system/display';
import { fillBox, traceBox } from '../ui/shapes';
import { drawText } from '../ui/text';
import { COLOR } from '../ui/theme';
import type { RecordedScreen } from './recorded-folder';
import { LONG_PRESS_MS, TOUCH_SLOP_DP, type Focus, type Screen, type Touch } from './screen';

/** Captures of a real phone, shown one after another: each tap moves on, and the last one stays. */
export class RecordedScreens implements Screen {
  private at = 0;
  private down: Touch | undefined;

  constructor(
    private readonly screens: RecordedScreen[],
    private readonly display: Display,
  ) {
    this.show(0);
  }

  recorded(): RecordedScreen {
    return this.screens[this.at]!;
  }

  paint(context: SKRSContext2D): void {
    const { picture, capture, size } = this.recorded();
    context.imageSmoothingQuality = 'medium';
    if (picture) return context.drawImage(picture, 0, 0);
    fillBox(context, [0, 0, size.width, size.height], COLOR.surface);
    for (const node of capture.nodes) if (areaOf(node.bounds) > 0) this.paintOutline(context, node);
  }

  windows(): AxWindow[] {
    const { nodes } = this.recorded().capture;
    const nodeOf = (node: RawNode): AxNode => ({
      ...node,
      key: `${this.at}/${node.index}`,
      index: Number(node.attributes.index ?? 0),
      resourceId: node.resourceId || undefined,
      description: node.description || undefined,
      hint: node.hint || undefined,
      important: true,
      children: nodes
        .slice(node.index + 1, node.last + 1)
        .filter((each) => each.parent === node.index)
        .map(nodeOf),
    });
    const roots = nodes.filter((node) => node.parent < 0);
    return roots.map((root, at) => ({
      id: 20 + this.at * 10 + at,
      type: 'application',
      title: '',
      name: `${root.packageName}/${root.packageName}.MainActivity`,
      packageName: root.packageName,
      bounds: root.bounds,
      active: at === 0,
      root: () => nodeOf(root),
    }));
  }

  /** A dump does not name its activity, so the name is made up. */
  focus(): Focus {
    const packageName = this.recorded().capture.nodes.find((node) => node.packageName)?.packageName ?? 'android';
    const activity = `${packageName}.MainActivity`;
    return { packageName, activity, taskId: 100, window: `${packageName}/${activity}` };
  }

  touch(touch: Touch): void {
    if (touch.action === 'down') this.down = touch;
    else if (touch.action === 'cancel' || this.hasStrayed(touch.point)) this.down = undefined;
    else if (touch.action === 'up' && this.down && touch.timeMs - this.down.timeMs < LONG_PRESS_MS) {
      this.show(Math.min(this.at + 1, this.screens.length - 1));
    }
  }

  nextChangeInMs = (): number => Infinity;
  busyForMs = (): number => 0;
  isNeverIdle = (): boolean => false;
  keyboardBounds = (): undefined => undefined;
  toast = (): undefined => undefined;
  wheel = (): void => undefined;
  key = (): void => undefined;
  type = (): void => undefined;

  private hasStrayed([x, y]: Point): boolean {
    const [downX, downY] = this.down?.point ?? [x, y];
    return Math.hypot(x - downX, y - downY) > TOUCH_SLOP_DP * this.display.pxPerDp;
  }

  private show(at: number): void {
    this.at = at;
    const { size, capture } = this.recorded();
    const natural = capture.rotation % 2 === 0 ? size : { width: size.height, height: size.width };
    this.display.update({ panel: { ...this.display.panel, size: natural }, rotation: capture.rotation });
  }

  private paintOutline(context: SKRSContext2D, { bounds, clickable, text, description }: RawNode): void {
    const { pxPerDp } = this.display;
    context.save();
    traceBox(context, bounds);
    context.strokeStyle = clickable ? COLOR.primary : COLOR.outline;
    context.lineWidth = pxPerDp;
    context.stroke();
    context.clip();
    const font = { size: Math.min(14 * pxPerDp, heightOf(bounds) * 0.75), color: text ? COLOR.text : COLOR.muted };
    const middleY = bounds[1] + Math.min(heightOf(bounds) / 2, 24 * pxPerDp);
    drawText(context, (text || description).slice(0, 120), font, bounds[0] + 2 * pxPerDp, middleY);
    context.restore();
  }
}
