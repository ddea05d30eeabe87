import { type ReactNode, useState } from 'react';
import { count } from '../../shared/text/amounts';
import { MODEL_PRESETS, type ModelSettings } from '../../shared/settings';
import { api } from '../platform/connection';
import { Field } from '../ui/Field';
import { TaskOutcome, useTask } from '../ui/Task';
import { checkDraft } from './check-draft';
import { type KeyDraft, keyToTry } from './key-draft';
import { KeyField } from './KeyField';

interface ModelSectionProps {
  model: ModelSettings;
  keyDraft: KeyDraft;
  onChange: (model: ModelSettings) => void;
  onKeyChange: (draft: KeyDraft) => void;
}

export function ModelSection({ model, keyDraft, onChange, onKeyChange }: ModelSectionProps): ReactNode {
  const [names, setNames] = useState<string[]>([]);
  const task = useTask();
  // What a server answered says nothing of other settings.
  const edit = (change: Partial<ModelSettings>): void => {
    task.clear();
    if ('baseUrl' in change) setNames([]);
    onChange({ ...model, ...change });
  };
  const editKey = (draft: KeyDraft): void => {
    task.clear();
    onKeyChange(draft);
  };
  const key = keyToTry(keyDraft, model.baseUrl);
  // A changed URL keeps its provider's protocol, as for a proxy in front of Anthropic.
  const preset =
    MODEL_PRESETS.find(({ baseUrl, provider }) => baseUrl === model.baseUrl && provider === model.provider) ??
    MODEL_PRESETS.find(({ provider }) => provider === model.provider && provider !== 'openai-compatible');

  const choose = (title: string): void => {
    const chosen = MODEL_PRESETS.find((known) => known.title === title);
    edit({ provider: chosen?.provider ?? 'openai-compatible', baseUrl: chosen?.baseUrl ?? '', name: '' });
  };
  const list = async (signal: AbortSignal): Promise<string> => {
    checkDraft({ model });
    const found = await api.call('model.list', { model, key }, signal);
    setNames(found);
    return `The server has ${count(found.length, 'model')}. Choose one in the Model field.`;
  };
  const test = async (signal: AbortSignal): Promise<string> => {
    checkDraft({ model });
    return api.call('model.test', { model, key }, signal);
  };

  return (
    <section>
      <h3 className="eyebrow">Model</h3>
      <div className="columns narrow-first">
        <Field label="Provider">
          {(id) => (
            <select id={id} value={preset?.title ?? ''} onChange={({ target }) => choose(target.value)}>
              {MODEL_PRESETS.map(({ title }) => (
                <option key={title}>{title}</option>
              ))}
              <option value="">Other OpenAI-compatible</option>
            </select>
          )}
        </Field>
        <Field label="Base URL">
          {(id) => (
            <input
              id={id}
              type="url"
              placeholder="http://127.0.0.1:8000/v1"
              value={model.baseUrl}
              onChange={({ target }) => edit({ baseUrl: target.value.trim() })}
            />
          )}
        </Field>
      </div>
      <KeyField label="API key" url={model.baseUrl} use="model" draft={keyDraft} onChange={editKey} />
      <Field label="Model">
        {(id) => (
          <div className="row">
            <input
              id={id}
              className="grow"
              list="model-names"
              value={model.name}
              onChange={({ target }) => edit({ name: target.value })}
            />
            <datalist id="model-names">
              {names.map((name) => (
                <option key={name} value={name} />
              ))}
            </datalist>
            <button onClick={() => task.start(list)}>List models</button>
            <button disabled={!model.name} onClick={() => task.start(test)}>
              Test
            </button>
          </div>
        )}
      </Field>
      <TaskOutcome task={task} busy="Asking the server…" />
      <div className="row">
        <label className="row grow">
          <input
            type="checkbox"
            checked={model.seesImages}
            onChange={({ target }) => edit({ seesImages: target.checked })}
          />
          This model can see screenshots
        </label>
        <Field label="Seconds to wait for a reply" className="inline">
          {(id) => (
            <input
              id={id}
              type="number"
              min={1}
              max={3600}
              defaultValue={model.timeoutSeconds}
              onChange={({ target }) => edit({ timeoutSeconds: target.valueAsNumber })}
            />
          )}
        </Field>
      </div>
    </section>
  );
}
