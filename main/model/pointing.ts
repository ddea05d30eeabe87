import { z } from 'zod';
import { jsonObjectsIn } from '../../shared/agent/prompt/reply';
import { TapscopeError } from '../../shared/errors';
import { mapPoint, type Point, type Size } from '../../shared/geometry';
import { excerpt } from '../../shared/semantic/words';
import type { ModelSettings } from '../../shared/settings';

/** How one model is asked for a place in a picture. A model answers as it was trained to, whatever the prompt says. */
interface Pointing {
  /** The size to send the picture at. */
  sent: Size;
  unit: 'pixels' | 'thousandths';
  isYFirst: boolean;
}

/** Providers shrink anything larger themselves. A crop below this is sent at full resolution. */
export const SENT_SIDE_PX = 1400;

/** OpenAI shrinks a picture until its short side is this. With `SENT_SIDE_PX`, it is also within Claude's limits. */
const SHORT_SIDE_PX = 768;

/** Qwen2.5-VL's servers resize a picture to whole patches: some to at most 1,280 of them, and Ollama to at least 1,024. */
const QWEN_PATCH_PX = 28;
const QWEN_PATCHES = 1280;

const GRID = { width: 1000, height: 1000 };

/** Chooses how to ask a model for a point. The picture is sent at a size that the model's server will not resize. */
export function pointingFor({ name, provider }: Pick<ModelSettings, 'name' | 'provider'>, display: Size): Pointing {
  const { width, height } = display;
  const fit = Math.min(1, SENT_SIDE_PX / Math.max(width, height));
  const scaled = (scale: number): Size => ({ width: Math.round(width * scale), height: Math.round(height * scale) });

  if (/qwen[-_ ]?2[._-]?5[-_ ]?(vl|omni)|ui-tars-1\.5/i.test(name)) {
    const patchesPerPx = Math.sqrt(QWEN_PATCHES / (width * height));
    const side = (px: number): number => Math.max(1, Math.floor(px * patchesPerPx)) * QWEN_PATCH_PX;
    return { sent: { width: side(width), height: side(height) }, unit: 'pixels', isYFirst: false };
  }
  const isGoogles = provider === 'google' || /gemini|gemma/i.test(name);
  // Open models are often named after their teacher too, as in qwen3.5-9b-claude-distilled.
  const isOnGrid = isGoogles || /qwen|glm|internvl/i.test(name);
  if (!isOnGrid && (provider === 'anthropic' || /claude|(\b|chat)gpt-?\d|(^|\/)o\d\b/i.test(name))) {
    return { sent: scaled(Math.min(fit, SHORT_SIDE_PX / Math.min(width, height))), unit: 'pixels', isYFirst: false };
  }
  return { sent: scaled(fit), unit: 'thousandths', isYFirst: isGoogles && !/qwen/i.test(name) };
}

export function pointingInstructions({ sent, unit, isYFirst }: Pointing): string {
  const form = isYFirst ? '{"points":[{"point":[y,x]}]}' : '{"points":[{"x":0,"y":0}]}';
  const range = unit === 'pixels' ? 'in pixels from the top left corner' : 'from 0 to 1000 across and down the image';
  return (
    `You find things in a phone screenshot, which is ${sent.width}x${sent.height} pixels. Reply with JSON alone: ${form}, ` +
    `one point for the centre of each thing that fits the description, with x and y ${range}. If nothing fits, give no points.`
  );
}

const number = z.union([z.number(), z.string().regex(z.regexes.number).transform(Number)]);
const pair = z.tuple([number, number]);
const centre = z.tuple([number, number, number, number]).transform(([a, b, c, d]): Point => [(a + c) / 2, (b + d) / 2]);
const swap = ([y, x]: Point): Point => [x, y];

/** The form that was asked for, and those that Qwen and Gemini fall back to. */
function placeSchema(isYFirst: boolean): z.ZodType<Point> {
  const ordered = pair.transform((point) => (isYFirst ? swap(point) : point));
  return z.union([
    z.object({ x: number, y: number }).transform(({ x, y }): Point => [x, y]),
    ordered,
    z.object({ point: ordered }).transform(({ point }) => point),
    z.object({ point_2d: pair }).transform(({ point_2d }) => point_2d),
    z.object({ bbox_2d: centre }).transform(({ bbox_2d }) => bbox_2d),
    z.object({ box_2d: centre }).transform(({ box_2d }) => swap(box_2d)),
  ]);
}

/** The places in a model's reply, in display pixels. Throws `invalid-step` for a reply that names no place in the picture. */
export function readPoints(reply: string, { sent, unit, isYFirst }: Pointing, display: Size): Point[] {
  const objects = jsonObjectsIn(reply);
  const listed = objects.findLast((object) => 'points' in object);
  const points = z.array(placeSchema(isYFirst)).safeParse(listed ? (listed.points ?? []) : objects).data;
  if (!points) throw unusable(`The vision model's answer holds no readable point: ${excerpt(reply.trim(), 80)}.`);
  const range = unit === 'pixels' ? sent : GRID;
  const asked = unit === 'pixels' ? `pixels of a ${sent.width}x${sent.height} picture` : '0 to 1000';
  return points.map(([x, y]) => {
    const isFraction = x <= 1 && y <= 1 && !(Number.isInteger(x) && Number.isInteger(y));
    if (x < 0 || y < 0 || x > range.width || y > range.height || isFraction) {
      throw unusable(`The vision model pointed at ${x}, ${y}, which is out of range: it was asked for ${asked}.`);
    }
    return mapPoint([x, y], range, display);
  });
}

function unusable(cause: string): TapscopeError {
  return new TapscopeError('invalid-step', `${cause} Nothing was sent to the phone. Use an id if there is one.`);
}
