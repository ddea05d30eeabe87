import { describeIssues, TapscopeError } from '../../shared/errors';
import { MODEL_PRESETS, modelSettingsSchema, type Settings } from '../../shared/settings';
import { homeFrom } from '../storage/home';
import { SettingsFile } from '../storage/settings-file';
import type { ModelOptions } from './model-options';

/** Settings, with what the flags say in place of what is stored. */
export function chosenSettings(options: ModelOptions, needsModel = true): Settings {
  const { current: stored, warnings } = new SettingsFile(homeFrom(process.env));
  warnings.forEach((warning) => console.error(warning));
  const { baseUrl = stored.model.baseUrl, model: name = stored.model.name } = options;
  // The stored provider and vision setting apply only to the stored server and model.
  const isSameServer = baseUrl === stored.model.baseUrl;
  const preset = MODEL_PRESETS.find((known) => baseUrl.startsWith(known.baseUrl));
  const model = modelSettingsSchema.safeParse({
    ...stored.model,
    baseUrl,
    name,
    provider: options.provider ?? (isSameServer ? stored.model.provider : preset?.provider),
    seesImages: options.vision ?? (isSameServer && name === stored.model.name && stored.model.seesImages),
    temperature: options.temperature ?? stored.model.temperature,
    timeoutSeconds: options.timeout ?? stored.model.timeoutSeconds,
  });
  if (!model.success)
    throw new TapscopeError('usage', `${describeIssues(model.error).replace('baseUrl:', '--base-url')}.`);
  if (needsModel && !model.data.name)
    throw new TapscopeError('usage', 'No model is chosen. Give --model, or choose one in Settings.');
  const { budgets } = stored;
  return {
    ...stored,
    model: model.data,
    approval: options.approve ?? stored.approval,
    budgets: {
      steps: options.maxSteps ?? budgets.steps,
      retries: options.maxRetries ?? budgets.retries,
      invalidReplies: options.maxInvalid ?? budgets.invalidReplies,
      tokens: options.maxTokens ?? budgets.tokens,
      seconds: options.maxSeconds ?? budgets.seconds,
    },
  };
}
