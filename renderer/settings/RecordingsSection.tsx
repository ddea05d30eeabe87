import type { ReactNode } from 'react';
import type { Settings } from '../../shared/settings';
import { Field } from '../ui/Field';

type RecordingSettings = Pick<Settings, 'cleanStatusBar' | 'recordingsLimitMb'>;

interface Props {
  settings: RecordingSettings;
  onChange: (change: Partial<RecordingSettings>) => void;
}

export function RecordingsSection({ settings, onChange }: Props): ReactNode {
  return (
    <section>
      <h3 className="eyebrow">Recordings</h3>
      <label className="row">
        <input
          type="checkbox"
          checked={settings.cleanStatusBar}
          onChange={({ target }) => onChange({ cleanStatusBar: target.checked })}
        />
        Clean status bar while recording
        <span className="muted">12:00, a full battery and no notifications</span>
      </label>
      <div className="columns">
        <Field label="Disk limit in MB">
          {(id) => (
            <input
              id={id}
              type="number"
              min={0}
              placeholder="No limit"
              defaultValue={settings.recordingsLimitMb || ''}
              onChange={({ target }) => onChange({ recordingsLimitMb: target.valueAsNumber || 0 })}
            />
          )}
        </Field>
      </div>
      <p className="muted">
        Past the limit, the oldest runs are deleted. A run that you have renamed or edited is always kept.
      </p>
    </section>
  );
}
