import './Runs.css';
import { ArrowLeft, Download, ListChecks, Pencil, Repeat, ScanSearch, Share } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { momentAt } from '../../shared/recording/scenes';
import { openDialog } from '../platform/dialog-store';
import { IconButton } from '../ui/IconButton';
import { AskAgain } from './AskAgain';
import { inspectStep } from './inspect-step';
import { Library } from './Library';
import { usePlayback, pausePlayback } from './playback-store';
import { Player } from './Player';
import { RenameForm } from './RenameForm';
import { useRuns, closeRecording, shareRecording } from './runs-store';
import { startReplay } from './start-replay';

const Editor = lazy(() => import('../demo/Editor'));

const AssertTab = lazy(() => import('../flows/AssertTab'));

export default function Runs(): ReactNode {
  const source = useRuns((state) => state.opened);
  const isSharing = useRuns((state) => state.isSharing);
  useEffect(() => pausePlayback, []);
  if (!source) return <Library />;
  if (isSharing)
    return (
      <Suspense>
        <Editor key={source.dir} source={source} />
      </Suspense>
    );
  const inspect = (): void => {
    const { step, view, atMs } = usePlayback.getState();
    if (step)
      void inspectStep(source, step, view === 'video' ? momentAt(step, atMs) : view === 'seen' ? 'before' : view);
  };
  const isEmpty = source.recording.steps.length === 0;
  return (
    <Player
      key={source.dir}
      source={source}
      back={<IconButton icon={ArrowLeft} label="All runs" onClick={closeRecording} />}
      title={source.isExample ? undefined : <Title dir={source.dir} title={source.recording.manifest.title} />}
      actions={
        <>
          <button
            disabled={isEmpty}
            title="Do it again on the phone, with no model"
            onClick={() => void startReplay(source.dir, source.isExample)}
          >
            <Repeat size={13} /> Replay
          </button>
          <button disabled={isEmpty} title="As a test to edit and run again" onClick={() => openDialog('saveFlow')}>
            <ListChecks size={13} /> Save as a flow…
          </button>
          <button title="As a test, a page or an archive" onClick={() => openDialog('export')}>
            <Download size={13} /> Export…
          </button>
          <button
            className="primary"
            title="As a finished demo: a video, a GIF or a guide"
            onClick={() => void shareRecording(source.dir, source.isExample)}
          >
            <Share size={13} /> Share
          </button>
        </>
      }
      stepActions={
        <button disabled={isEmpty} onClick={inspect}>
          <ScanSearch size={13} /> Open in inspector
        </button>
      }
      tabs={{
        Assert: (step) => (
          <Suspense>
            <AssertTab dir={source.dir} step={step} />
          </Suspense>
        ),
        'Ask again': (step) => <AskAgain source={source} step={step} />,
      }}
    />
  );
}

function Title({ dir, title }: { dir: string; title: string }): ReactNode {
  const [isRenaming, setRenaming] = useState(false);
  if (isRenaming) return <RenameForm dir={dir} title={title} onEnd={() => setRenaming(false)} />;
  return (
    <div className="row">
      <h2 className="clip" title={title}>
        {title}
      </h2>
      <IconButton icon={Pencil} label="Rename" onClick={() => setRenaming(true)} />
    </div>
  );
}
