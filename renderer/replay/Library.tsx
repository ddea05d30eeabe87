import { Film, GitCompareArrows, Import, Loader2, Pencil, Repeat, Search, Trash2 } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { count } from '../../shared/text/amounts';
import type { Listed } from '../../shared/recording/recording';
import { fold } from '../../shared/semantic/words';
import { compareRuns } from '../compare/compare-store';
import { api } from '../platform/connection';
import { chooseFiles } from '../inspector/open-files';
import { Empty } from '../ui/Empty';
import { IconButton } from '../ui/IconButton';
import { attempt } from '../platform/notices-store';
import { useLoaded } from '../ui/use-loaded';
import { speakerFor } from '../console/speakers';
import { Outcome } from './Outcome';
import { libraryChanged, load, openRecording, searchLibrary, useRuns } from './runs-store';
import { RenameForm } from './RenameForm';
import { Thumbnail } from './Thumbnail';
import { startReplay } from './start-replay';
import { clockOf, dateOf, sizeOf } from './words';

const list = (): Promise<Listed[]> => api.call('recordings.list', { examplesOnly: false });

function wordsOf({ dir, summary }: Listed): string {
  if (!summary) return dir;
  const { manifest, authors, result, descriptions } = summary;
  return [manifest.title, manifest.goal, manifest.phone, result?.outcome, ...authors, ...descriptions].join('\n');
}

/** The one that began first is taken as the earlier. */
async function compare(...runs: [Listed, Listed]): Promise<void> {
  const [a, b] = await Promise.all([load(runs[0].dir), load(runs[1].dir)]);
  if (Date.parse(a.recording.manifest.startedAt) <= Date.parse(b.recording.manifest.startedAt)) compareRuns(a, b);
  else compareRuns(b, a);
}

export function Library(): ReactNode {
  const revision = useRuns((state) => state.revision);
  const { value: all, failure } = useLoaded(revision, list);
  const query = useRuns((state) => state.query);
  const [first, setFirst] = useState<Listed>();
  if (failure)
    return (
      <Empty tone="bad" title="Your runs cannot be read">
        {failure}
      </Empty>
    );
  if (!all) return <Empty icon={Loader2} title="Reading your runs" />;

  const wanted = fold(query).split(' ');
  const found = all.filter((listed) => wanted.every((word) => fold(wordsOf(listed)).includes(word)));
  const own = all.filter(({ isExample }) => !isExample);
  const bytes = own.reduce((sum, listed) => sum + listed.bytes, 0);
  const groups = { 'Your runs': found.filter((it) => !it.isExample), Examples: found.filter((it) => it.isExample) };
  const choose = (listed: Listed): void => {
    if (first && first.dir !== listed.dir) void attempt(() => compare(first, listed));
    else setFirst(first ? undefined : listed);
  };
  return (
    <div className="scroll">
      <div className="library stack">
        <div className="row">
          <input
            id="search"
            className="grow"
            type="search"
            aria-label="Search the runs"
            placeholder="Search titles, steps, models and phones"
            value={query}
            onChange={({ target }) => searchLibrary(target.value)}
          />
          <span className="muted padded" data-testid="disk-use">
            {count(own.length, 'run')}, {sizeOf(bytes)}
          </span>
          <button onClick={chooseFiles}>
            <Import size={13} /> Import…
          </button>
        </div>
        {first && (
          <p className="callout row library-choosing" data-tone="accent" role="status">
            <span className="grow clip">
              Click the run to compare with <strong>{first.summary?.manifest.title}</strong>
            </span>
            <button onClick={() => setFirst(undefined)}>Cancel</button>
          </p>
        )}
        {found.length === 0 && (
          <Empty icon={Search} title="No run matches">
            Try fewer words.
          </Empty>
        )}
        {own.length === 0 && !query && (
          <Empty icon={Film} title="No runs of yours yet">
            Every run of the agent is kept here. To record yourself, open a phone and press Record.
          </Empty>
        )}
        {Object.entries(groups).map(
          ([name, runs]) =>
            runs.length > 0 && (
              <section key={name} aria-label={name}>
                <h2 className="eyebrow">{name}</h2>
                <ul>
                  {runs.map((listed) => (
                    <Row key={listed.dir} listed={listed} first={first} onCompare={() => choose(listed)} />
                  ))}
                </ul>
              </section>
            ),
        )}
      </div>
    </div>
  );
}

interface RowProps {
  listed: Listed;
  /** The run that waits for another to be compared with. */
  first?: Listed;
  onCompare: () => void;
}

function Row({ listed: { dir, isExample, bytes, summary, failure }, first, onCompare }: RowProps): ReactNode {
  const title = summary?.manifest.title ?? dir;
  const [isRenaming, setRenaming] = useState(false);
  const [isDeleting, setDeleting] = useState(false);
  const read = useCallback((file: string) => api.call('recordings.file', { dir, file }), [dir]);
  const remove = async (): Promise<void> => {
    await attempt(() => api.call('recordings.delete', { dir }));
    setDeleting(false);
    libraryChanged();
  };

  if (isRenaming) {
    return (
      <li className="padded">
        <RenameForm dir={dir} title={title} onEnd={() => setRenaming(false)} />
      </li>
    );
  }
  const facts = summary && [
    dateOf(summary.manifest.startedAt),
    count(summary.descriptions.length, 'step'),
    clockOf(summary.durationMs),
    `decided by ${summary.authors.join(' and ')}`,
    summary.manifest.phone,
  ];
  return (
    <li>
      <button className="library-open grow" onClick={first ? onCompare : () => void openRecording(dir, isExample)}>
        <Thumbnail read={read} file={summary?.picture} />
        <strong className="clip">{title}</strong>
        <span className="muted clip">{failure ?? facts?.join(' · ')}</span>
      </button>
      {isDeleting ? (
        <>
          <span>Delete it for good?</span>
          <button onClick={() => void remove()}>Delete</button>
          <button autoFocus onClick={() => setDeleting(false)}>
            Keep
          </button>
        </>
      ) : (
        <>
          {summary && <Outcome result={summary.result} speaker={speakerFor(summary.lastAuthor)} />}
          <span className="muted library-size">{sizeOf(bytes)}</span>
          <IconButton
            icon={Repeat}
            label="Replay"
            disabled={!summary?.descriptions.length}
            onClick={() => startReplay(dir, isExample)}
          />
          <IconButton
            icon={GitCompareArrows}
            label="Compare with another run"
            pressed={first?.dir === dir}
            disabled={!summary?.descriptions.length}
            onClick={onCompare}
          />
          <IconButton icon={Pencil} label="Rename" disabled={isExample || !summary} onClick={() => setRenaming(true)} />
          <IconButton icon={Trash2} label="Delete" disabled={isExample} onClick={() => setDeleting(true)} />
        </>
      )}
    </li>
  );
}
