import { z } from 'zod';
import type { ModelSettings } from '../../shared/settings';
import { fetchJson, joinUrl } from './fetch-json';

const names = z.union([
  z.object({ data: z.array(z.object({ id: z.string() })) }).transform(({ data }) => data.map(({ id }) => id)),
  z
    .object({ models: z.array(z.object({ name: z.string() })) })
    .transform(({ models }) => models.map(({ name }) => name.replace(/^models\//, ''))),
]);

export async function listModels(
  model: ModelSettings,
  key: string | undefined,
  signal: AbortSignal,
): Promise<string[]> {
  const { path, headers } = {
    'openai-compatible': { path: 'models', headers: { authorization: `Bearer ${key}` } },
    anthropic: { path: 'models?limit=1000', headers: { 'x-api-key': `${key}`, 'anthropic-version': '2023-06-01' } },
    google: { path: 'models?pageSize=1000', headers: { 'x-goog-api-key': `${key}` } },
  }[model.provider] as { path: string; headers: Record<string, string> };
  const { baseUrl, timeoutSeconds } = model;
  const request = { url: joinUrl(baseUrl, path), key, headers: key ? headers : {}, timeoutSeconds };
  return (await fetchJson(request, names, signal)).sort();
}
