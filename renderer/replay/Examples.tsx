import { Play, Repeat } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Listed } from '../../shared/recording/recording';
import { api } from '../platform/connection';
import { useLoaded } from '../ui/use-loaded';
import { openRecording } from './runs-store';
import { startReplay } from './start-replay';

const list = (): Promise<Listed[]> => api.call('recordings.list', { examplesOnly: true });

/** The example recordings that the welcome screen offers. */
export function Examples(): ReactNode {
  const { value: examples = [] } = useLoaded(undefined, list);
  return (
    <section className="examples" aria-label="Example runs" hidden={examples.length === 0}>
      <p className="muted">
        <strong>Example runs.</strong> Watch one, or replay it on the demo phone with no model and no key, for you to
        approve, hold or take over.
      </p>
      <ul>
        {examples.map(({ dir, summary }) => (
          <li key={dir} className="row">
            <span className="grow clip">
              {summary?.manifest.title} <span className="muted">· decided by {summary?.authors.join(' and ')}</span>
            </span>
            <button onClick={() => void openRecording(dir, true)}>
              <Play size={12} /> Watch
            </button>
            <button onClick={() => void startReplay(dir, true)}>
              <Repeat size={12} /> Replay
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
