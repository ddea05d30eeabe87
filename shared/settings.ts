import { z } from 'zod';
import { budgetsSchema } from './agent/policy/budgets';
import { APPROVAL_MODES } from './agent/policy/approval';
import { ruleSchema } from './agent/policy/rules/rule';
import { PROVIDERS } from './model/choices';

const httpUrl = z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' });

export const modelSettingsSchema = z.object({
  provider: z.enum(PROVIDERS).default('openai-compatible'),
  baseUrl: httpUrl.default('https://api.openai.com/v1'),
  /** Empty until the user has chosen one. */
  name: z.string().trim().default(''),
  seesImages: z.boolean().default(false),
  timeoutSeconds: z.number().min(1).max(3600).default(120),
  /** Absent for the provider's own. */
  temperature: z.number().min(0).max(2).optional(),
});

const groundingSchema = z.object({
  /** Who finds the place for a visual step. */
  by: z.enum(['model', 'moondream']).default('model'),
  moondreamUrl: httpUrl.default('https://api.moondream.ai/v1'),
});

const fields = {
  model: modelSettingsSchema,
  grounding: groundingSchema,
  approval: z.enum(APPROVAL_MODES),
  rules: z.array(ruleSchema),
  budgets: budgetsSchema,
  adbPath: z.string().trim(),
  scrcpyServerPath: z.string().trim(),
  theme: z.enum(['system', 'light', 'dark']),
  /** Whether Android's demo mode gives the status bar a fixed time, a full battery and no notifications while recording. */
  cleanStatusBar: z.boolean(),
  /** The oldest recordings are deleted once all of them pass this size. 0 keeps them all. */
  recordingsLimitMb: z.number().min(0),
  /** Pane sizes by group. Kept here because a browser's own storage is lost when the port changes. */
  layouts: z.record(z.string(), z.record(z.string(), z.number())),
  isAgentCollapsed: z.boolean(),
  /** The folder that the Flows page had open last. */
  flowsFolder: z.string(),
  /** The origins that the user has been told receive screen text. */
  toldProviders: z.array(z.string()),
  /** The phones for which the user has answered the offer of the fast reader. */
  offeredFastReader: z.array(z.string()),
};

export const settingsChangeSchema = z.object(fields).partial();
export type Settings = Required<z.infer<typeof settingsChangeSchema>>;
export type ModelSettings = Settings['model'];

export const DEFAULT_SETTINGS: Settings = {
  model: modelSettingsSchema.parse({}),
  grounding: groundingSchema.parse({}),
  approval: 'every',
  rules: [],
  budgets: budgetsSchema.parse({}),
  adbPath: '',
  scrcpyServerPath: '',
  theme: 'system',
  cleanStatusBar: false,
  recordingsLimitMb: 0,
  layouts: {},
  isAgentCollapsed: false,
  flowsFolder: '',
  toldProviders: [],
  offeredFastReader: [],
};

export const MODEL_PRESETS = [
  { title: 'OpenAI', provider: 'openai-compatible', baseUrl: 'https://api.openai.com/v1' },
  { title: 'Anthropic', provider: 'anthropic', baseUrl: 'https://api.anthropic.com/v1' },
  { title: 'Google', provider: 'google', baseUrl: 'https://generativelanguage.googleapis.com/v1beta' },
  { title: 'OpenRouter', provider: 'openai-compatible', baseUrl: 'https://openrouter.ai/api/v1' },
  { title: 'Ollama', provider: 'openai-compatible', baseUrl: 'http://127.0.0.1:11434/v1' },
  { title: 'LM Studio', provider: 'openai-compatible', baseUrl: 'http://127.0.0.1:1234/v1' },
  { title: 'llama.cpp', provider: 'openai-compatible', baseUrl: 'http://127.0.0.1:8080/v1' },
] as const;

export const MOONDREAM_PRESETS = [
  { title: 'Moondream Cloud', url: 'https://api.moondream.ai/v1' },
  { title: 'Moondream Station', url: 'http://localhost:2020/v1' },
] as const;

/** Where the key for a server comes from. The key itself never leaves main. */
export type KeySource =
  | { kind: 'none' | 'keychain' }
  /** Typed in where there is no keychain, so it lasts until exit. */
  | { kind: 'memory' }
  | { kind: 'environment'; variable: string };

/** Whether anything is set up that can find a described place in a screenshot. */
export function canPoint({ model, grounding }: Pick<Settings, 'model' | 'grounding'>): boolean {
  return model.seesImages || grounding.by !== 'model';
}
