import { z } from 'zod';
import { shorten } from '../../shared/semantic/words';
import { TapscopeError } from '../../shared/errors';
import type { Point } from '../../shared/geometry';
import { fetchJson, joinUrl } from './fetch-json';

const fraction = z.number().min(0).max(1);

// Station reports most of its failures as HTTP 200 with an error.
const replySchema = z.union([
  z.object({ points: z.array(z.object({ x: fraction, y: fraction })) }),
  z.object({ error: z.string() }),
]);

/** Moondream's point API. The points are fractions of the image. */
export async function pointWithMoondream(
  server: { url: string; key: string | undefined; timeoutSeconds: number },
  jpeg: Uint8Array,
  description: string,
  signal: AbortSignal,
): Promise<Point[]> {
  const { url, key, timeoutSeconds } = server;
  const body = { image_url: `data:image/jpeg;base64,${Buffer.from(jpeg).toString('base64')}`, object: description };
  const headers: Record<string, string> = key ? { 'X-Moondream-Auth': key } : {};
  const reply = await fetchJson(
    { url: joinUrl(url, 'point'), key, use: 'grounding', headers, body, timeoutSeconds },
    replySchema,
    signal,
  );
  if ('points' in reply) return reply.points.map(({ x, y }) => [x, y]);
  throw new TapscopeError(
    'model-failed',
    `Moondream failed (${shorten(reply.error, 200)}). Check that it is running, and try again.`,
  );
}
