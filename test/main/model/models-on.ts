import type { ServerResponse } from 'node:http';
import { Keys } from '../../../main/model/keys';
import { Models } from '../../../main/model/models';
import { DEFAULT_SETTINGS, type ModelSettings } from '../../../shared/settings';
import { type Seen, startJsonServer } from '../../support/model-server';
import { scratchDir } from '../../support/scratch';

export const KEY = 'sk-test-0123456789';
export const STEP = '{"step":{"type":"key","key":"back"}}';
export const PROMPT = { system: 'The fixed part', text: 'The screen', pictures: [] };
export const { signal } = new AbortController();

export async function modelsOn(
  answer: (request: Seen, response: ServerResponse) => unknown,
  given?: Partial<ModelSettings>,
) {
  const { url, requests } = await startJsonServer(answer);
  const model = { ...DEFAULT_SETTINGS.model, baseUrl: url, name: 'some-model', ...given };
  const grounding = { by: 'model' as 'model' | 'moondream', moondreamUrl: url };
  const keys = new Keys({ TAPSCOPE_HOME: scratchDir(), TAPSCOPE_API_KEY: KEY });
  return { models: new Models(() => ({ model, grounding }), keys), model, grounding, requests };
}

export const refuse = (response: ServerResponse, status: number, message: string, headers = {}) =>
  void response.writeHead(status, headers).end(JSON.stringify({ error: { message } }));
