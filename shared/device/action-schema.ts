import { z } from 'zod';
import { boundsSchema, pointSchema } from '../geometry-schema';
import { DIRECTIONS, KEY_NAMES, ORIENTATIONS, type PhoneAction, ZOOMS } from './actions';

const direction = z.enum(DIRECTIONS);

export const actionSchema: z.ZodType<PhoneAction> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('tap'), point: pointSchema }),
  z.object({ type: z.literal('long_press'), point: pointSchema }),
  z.object({ type: z.literal('swipe'), from: pointSchema, to: pointSchema, durationMs: z.number() }),
  z.object({ type: z.literal('scroll'), region: boundsSchema, direction }),
  z.object({ type: z.literal('scroll_to'), region: boundsSchema, direction, text: z.string(), maxSwipes: z.int() }),
  z.object({ type: z.literal('key'), key: z.enum(KEY_NAMES) }),
  z.object({
    type: z.literal('type'),
    point: pointSchema,
    text: z.string(),
    replace: z.boolean(),
    isPaste: z.boolean().optional(),
  }),
  z.object({ type: z.literal('read'), raw: z.int(), region: boundsSchema.optional(), page: z.int() }),
  z.object({ type: z.literal('double_tap'), point: pointSchema }),
  z.object({ type: z.literal('drag'), from: pointSchema, to: pointSchema }),
  z.object({ type: z.literal('pinch'), area: boundsSchema, zoom: z.enum(ZOOMS) }),
  z.object({ type: z.literal('copy'), text: z.string() }),
  z.object({ type: z.literal('stop_app'), app: z.string() }),
  z.object({ type: z.literal('set_progress'), slider: boundsSchema, percent: z.number() }),
  z.object({
    type: z.literal('launch_app'),
    app: z.string(),
    reset: z.enum(['data', 'process']).optional(),
    grant: z.array(z.string()).optional(),
  }),
  z.object({ type: z.literal('grant'), app: z.string(), permissions: z.array(z.string()) }),
  z.object({ type: z.literal('rotate'), to: z.enum(ORIENTATIONS) }),
  z.object({ type: z.literal('open_link'), url: z.string() }),
  z.object({ type: z.literal('shell'), command: z.string() }),
  z.object({ type: z.literal('install'), path: z.string() }),
]);
