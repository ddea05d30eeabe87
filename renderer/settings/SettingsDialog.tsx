import './SettingsDialog.css';
import { type ReactNode, useState } from 'react';
import { BUDGET_LABELS, type BudgetName } from '../../shared/agent/policy/budgets';
import { MOONDREAM_PRESETS, type Settings } from '../../shared/settings';
import { api } from '../platform/connection';
import { closeDialog } from '../platform/dialog-store';
import { Field } from '../ui/Field';
import { Modal } from '../ui/Modal';
import { TaskOutcome, useTask } from '../ui/Task';
import { checkDraft } from './check-draft';
import { KEEP_KEY, saveKey } from './key-draft';
import { KeyField } from './KeyField';
import { McpSection } from './McpSection';
import { ModelSection } from './ModelSection';
import { RecordingsSection } from './RecordingsSection';
import { NO_CHANGES, saveRules } from './rules-draft';
import { RulesSection } from './RulesSection';
import { useSettings } from '../platform/settings-store';

type Draft = Pick<
  Settings,
  'model' | 'grounding' | 'budgets' | 'adbPath' | 'scrcpyServerPath' | 'theme' | 'cleanStatusBar' | 'recordingsLimitMb'
>;

export function SettingsDialog(): ReactNode {
  const [draft, setDraft] = useState<Draft>(() => {
    const { model, grounding, budgets, adbPath, scrcpyServerPath, theme, cleanStatusBar, recordingsLimitMb } =
      useSettings.getState();
    return { model, grounding, budgets, adbPath, scrcpyServerPath, theme, cleanStatusBar, recordingsLimitMb };
  });
  const [rules, setRules] = useState(NO_CHANGES);
  const [modelKey, setModelKey] = useState(KEEP_KEY);
  const [groundingKey, setGroundingKey] = useState(KEEP_KEY);
  const saving = useTask();
  const edit = (change: Partial<Draft>): void => {
    setDraft({ ...draft, ...change });
    if (saving.outcome) saving.clear();
  };
  const save = (): void =>
    saving.start(async () => {
      checkDraft(draft);
      await saveKey(modelKey, draft.model.baseUrl);
      if (draft.grounding.by === 'moondream') await saveKey(groundingKey, draft.grounding.moondreamUrl);
      await api.call('settings.change', { change: draft });
      await saveRules(rules);
      closeDialog();
    });
  const { grounding, budgets } = draft;

  return (
    <Modal
      title="Settings"
      description="Inspecting needs none of these. A model is only for the agent."
      isSticky
      footer={
        <>
          <div className="grow">
            <TaskOutcome task={saving} busy="Saving…" />
          </div>
          <button onClick={closeDialog}>Cancel</button>
          <button className="primary" onClick={save}>
            Save
          </button>
        </>
      }
    >
      <ModelSection
        model={draft.model}
        keyDraft={modelKey}
        onChange={(model) => edit({ model })}
        onKeyChange={setModelKey}
      />

      <section>
        <h3 className="eyebrow">Vision</h3>
        <div className="columns">
          <Field label="Who finds the place for a visual tap">
            {(id) => (
              <select
                id={id}
                value={
                  grounding.by === 'model'
                    ? ''
                    : (MOONDREAM_PRESETS.find(({ url }) => url === grounding.moondreamUrl) ?? MOONDREAM_PRESETS[1]).url
                }
                onChange={({ target: { value } }) =>
                  edit({ grounding: value ? { by: 'moondream', moondreamUrl: value } : { ...grounding, by: 'model' } })
                }
              >
                <option value="">The model above</option>
                {MOONDREAM_PRESETS.map(({ title, url }) => (
                  <option key={url} value={url}>
                    {title}
                  </option>
                ))}
              </select>
            )}
          </Field>
          {grounding.by === 'moondream' && (
            <Field label="Moondream URL">
              {(id) => (
                <input
                  id={id}
                  value={grounding.moondreamUrl}
                  onChange={({ target }) => edit({ grounding: { ...grounding, moondreamUrl: target.value } })}
                />
              )}
            </Field>
          )}
        </div>
        {grounding.by === 'moondream' && (
          <KeyField
            label="Moondream key"
            url={grounding.moondreamUrl}
            use="grounding"
            draft={groundingKey}
            onChange={setGroundingKey}
          />
        )}
      </section>

      <RulesSection draft={rules} onChange={setRules} />

      <section>
        <h3 className="eyebrow">Budgets for each run</h3>
        <div className="columns budgets-form">
          {(Object.keys(BUDGET_LABELS) as BudgetName[]).map((name) => (
            <Field key={name} label={BUDGET_LABELS[name]}>
              {(id) => (
                <input
                  id={id}
                  type="number"
                  min={0}
                  defaultValue={budgets[name]}
                  onChange={({ target }) => edit({ budgets: { ...budgets, [name]: target.valueAsNumber } })}
                />
              )}
            </Field>
          ))}
        </div>
      </section>

      <RecordingsSection settings={draft} onChange={edit} />

      <section>
        <h3 className="eyebrow">This computer</h3>
        <div className="columns">
          <Field label="adb">
            {(id) => (
              <input
                id={id}
                placeholder="Found by itself"
                value={draft.adbPath}
                onChange={({ target }) => edit({ adbPath: target.value })}
              />
            )}
          </Field>
          <Field label="scrcpy server file">
            {(id) => (
              <input
                id={id}
                placeholder="Downloaded on first use"
                value={draft.scrcpyServerPath}
                onChange={({ target }) => edit({ scrcpyServerPath: target.value })}
              />
            )}
          </Field>
          <Field label="Theme">
            {(id) => (
              <select
                id={id}
                value={draft.theme}
                onChange={({ target }) => edit({ theme: target.value as Settings['theme'] })}
              >
                <option value="system">As the system</option>
                <option value="light">Light</option>
                <option value="dark">Dark</option>
              </select>
            )}
          </Field>
        </div>
      </section>

      <McpSection />
    </Modal>
  );
}
