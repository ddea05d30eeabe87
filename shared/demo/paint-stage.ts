import { centreOf, heightOf, type Size, widthOf } from '../geometry';
import type { Context } from './host';
import { type Layout, screenBoxOf } from './layout';
import { paintPhone, type Screen } from './paint-phone';
import type { Scene } from './scene';
import { COLORS } from './style';

/** Paints the stage, with the phone on it, in the layout's own pixels. The words are painted apart, as they seldom change. */
export function paintStage(context: Context, layout: Layout, screen: Screen, display: Size, zoom: Scene['zoom']): void {
  const { stage } = layout;
  const area = [stage[0], stage[1], widthOf(stage), heightOf(stage)] as const;
  context.save();
  context.beginPath();
  context.rect(...area);
  context.clip();
  context.fillStyle = COLORS.accent;
  context.fillRect(...area);
  COLORS.rings.forEach((color, at) => {
    context.fillStyle = color;
    context.beginPath();
    context.arc(...centreOf(stage), Math.max(area[2], area[3]) * (0.47 - at * 0.14), 0, 2 * Math.PI);
    context.fill();
  });
  paintPhone(context, screen, screenBoxOf(layout, display, zoom));
  context.restore();
}
