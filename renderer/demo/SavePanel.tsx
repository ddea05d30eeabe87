import { BookOpen, Captions, Film, Image, type LucideIcon, MousePointerClick } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { Demo } from '../../shared/demo/composer';
import { EXPORT_FORMATS } from '../../shared/recording/export/formats';
import { SHARING_WARNING } from '../../shared/recording/export/leave-out';
import type { Source } from '../../shared/recording/source';
import { sizeOf } from '../replay/words';
import { TaskOutcome, useTask } from '../ui/Task';
import { pausePreview } from './preview-store';
import { type Piece, saveDemo } from './save-demo';

const PIECES: { piece: Piece; icon: LucideIcon; title: string; about: string }[] = [
  { piece: 'demo', icon: Film, ...EXPORT_FORMATS.demo },
  { piece: 'gif', icon: Image, ...EXPORT_FORMATS.gif },
  { piece: 'guide', icon: BookOpen, ...EXPORT_FORMATS.guide },
  { piece: 'click-through', icon: MousePointerClick, ...EXPORT_FORMATS['click-through'] },
  { piece: 'subtitles', icon: Captions, title: 'Subtitles', about: "The video's captions, as WebVTT." },
];

/** Saves the demo in each of its formats, with one click. */
export function SavePanel({ source, demo }: { source: Source; demo?: Demo }): ReactNode {
  const bar = useRef<HTMLProgressElement>(null);
  const [notes, setNotes] = useState<string[]>([]);
  const task = useTask();
  const save = (piece: Piece): void => {
    pausePreview();
    setNotes([]);
    task.start(async (signal) => {
      const progress = (share: number): void => void (bar.current && (bar.current.value = share));
      const saved = await saveDemo(source, piece, { progress, signal });
      setNotes(saved.notes);
      return `Made ${saved.name}, ${sizeOf(saved.bytes)}.`;
    });
  };
  return (
    <section className="stack" aria-label="Save">
      <div className="demo-pieces">
        {PIECES.map(({ piece, icon: Icon, title, about }) => (
          <button
            key={piece}
            className={piece === 'demo' ? 'primary' : undefined}
            title={about}
            disabled={task.isBusy || !demo}
            onClick={() => save(piece)}
          >
            <Icon size={14} /> {piece === 'demo' ? 'Save video' : title}
          </button>
        ))}
      </div>
      {task.isBusy ? (
        <div className="row">
          <progress ref={bar} className="grow" aria-label="Progress" />
          <button onClick={task.clear}>Cancel</button>
        </div>
      ) : (
        <TaskOutcome task={task} />
      )}
      {notes.map((note) => (
        <p key={note} className="callout" data-tone="warn" role="note">
          {note}
        </p>
      ))}
      <small className="muted">{SHARING_WARNING}</small>
    </section>
  );
}
