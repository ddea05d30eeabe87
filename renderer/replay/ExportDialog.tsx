import './Runs.css';
import { type ReactNode, useRef, useState } from 'react';
import {
  type DemoFormat,
  EXPORT_FORMATS,
  type ExportFormat,
  isDemoFormat,
} from '../../shared/recording/export/formats';
import type { Job } from '../../shared/recording/export/job';
import { type Omissions, SHARING_WARNING } from '../../shared/recording/export/leave-out';
import { prepareExport } from '../../shared/recording/export/prepare';
import type { Source } from '../../shared/recording/source';
import { count } from '../../shared/text/amounts';
import { api } from '../platform/connection';
import { closeDialog } from '../platform/dialog-store';
import { download } from '../ui/download';
import { Modal } from '../ui/Modal';
import { notify } from '../platform/notices-store';
import { TaskOutcome, useTask } from '../ui/Task';
import { browserHost } from './browser-host';
import { exportBlob, fileNameFor } from './export-blob';
import { useRuns } from './runs-store';

const EXPORTERS: Record<
  Exclude<ExportFormat, DemoFormat>,
  (source: Source, job: Job, isAnnotated: boolean) => Promise<void>
> = {
  html: async (source, job) =>
    (await import('../../shared/recording/export/html')).exportPage(
      source,
      job,
      await api.call('recordings.player', {}),
    ),
  archive: async (source, job) => (await import('../../shared/recording/export/archive')).exportArchive(source, job),
  mp4: async (...args) => (await import('./encode-mp4')).encodeMp4(...args),
  flow: async (source, job) => (await import('../../shared/recording/export/flow')).exportFlow(source, job),
  maestro: async (source, job) => (await import('../../shared/recording/export/maestro')).exportMaestro(source, job),
  appium: async (source, job) => (await import('../../shared/recording/export/appium')).exportAppium(source, job),
};

export default function ExportDialog(): ReactNode {
  const source = useRuns((state) => state.opened);
  const [format, setFormat] = useState<keyof typeof EXPORTERS>('html');
  const [omissions, setOmissions] = useState<Omissions>({});
  const [isAnnotated, setAnnotated] = useState(true);
  const [notes, setNotes] = useState<string[]>([]);
  const bar = useRef<HTMLProgressElement>(null);
  const task = useTask();
  if (!source) return null;

  const { manifest, steps, video, voice } = source.recording;
  const { isTest } = EXPORT_FORMATS[format];
  const hiddenCount = source.recording.edits?.hidden.length ?? 0;
  const omitted = omissions.steps ?? [];
  const parts = [
    ...(video.length > 0 && !isTest ? (['video'] as const) : []),
    ...(voice.length > 0 && !isTest ? (['voice'] as const) : []),
    ...(format === 'html' || format === 'archive' ? (['prompts', 'logcat'] as const) : []),
  ];
  const run = async (signal: AbortSignal): Promise<void> => {
    const progress = (share: number): void => void (bar.current && (bar.current.value = share));
    const shared = await prepareExport(source, format, omissions, browserHost);
    const file = await exportBlob((write) => EXPORTERS[format](shared, { write, progress, signal }, isAnnotated));
    signal.throwIfAborted();
    const name = fileNameFor(shared.recording.manifest.title) + EXPORT_FORMATS[format].extension;
    download(name, file);
    notify(`Exported ${name}`, 'good');
    setNotes(shared.notes ?? []);
    if (!shared.notes?.length) closeDialog();
  };
  const footer = (
    <>
      {task.isBusy && <progress ref={bar} className="grow" aria-label="Progress" />}
      <button onClick={closeDialog}>{notes.length > 0 ? 'Close' : 'Cancel'}</button>
      <button className="primary" disabled={task.isBusy} onClick={() => task.start(run)}>
        Export
      </button>
    </>
  );

  return (
    <Modal title="Export" description={manifest.title} footer={footer} isSticky={task.isBusy}>
      <fieldset className="export stack" disabled={task.isBusy}>
        <div role="radiogroup" aria-label="Format">
          {Object.entries(EXPORT_FORMATS)
            .filter(([name]) => !isDemoFormat(name))
            .map(([name, { title, about }]) => (
              <label key={name} className="row">
                <input
                  type="radio"
                  name="format"
                  checked={name === format}
                  onChange={() => setFormat(name as keyof typeof EXPORTERS)}
                />
                <strong>{title}</strong> <span className="muted">{about}</span>
              </label>
            ))}
        </div>
        {format === 'mp4' && (
          <label className="row">
            <input type="checkbox" checked={isAnnotated} onChange={() => setAnnotated(!isAnnotated)} /> Draw in taps and
            step captions
          </label>
        )}
        <p className="callout" data-tone="warn">
          {SHARING_WARNING}{' '}
          {hiddenCount > 0
            ? `What you hid under Share (${count(hiddenCount, 'item')}) is covered here too.`
            : 'You can hide things under Share.'}
        </p>
        <div className="row" role="group" aria-label="Include">
          <h3 className="eyebrow grow">Include</h3>
          {parts.map((part) => {
            const isForced = omitted.length > 0 && (part === 'video' || part === 'prompts');
            const toggle = (): void => setOmissions({ ...omissions, [part]: !omissions[part] });
            return (
              <label key={part} className="row padded">
                <input type="checkbox" checked={!omissions[part] && !isForced} disabled={isForced} onChange={toggle} />{' '}
                {part}
              </label>
            );
          })}
        </div>
        <div className="export-steps" role="group" aria-label="Steps to include">
          {steps.map(({ number, description }) => {
            const isOut = omitted.includes(number);
            const others = omitted.filter((other) => other !== number);
            const toggle = (): void => setOmissions({ ...omissions, steps: isOut ? others : [...others, number] });
            return (
              <label key={number} className="row">
                <input type="checkbox" checked={!isOut} onChange={toggle} />
                <span className="clip">
                  {number}. {description}
                </span>
              </label>
            );
          })}
        </div>
        {omitted.length > 0 && !isTest && (
          <p className="muted">
            A step takes its two screens with it, and the video and the prompts, which show it too. What it typed may
            still show on later screens.
          </p>
        )}
      </fieldset>
      {!task.isBusy && <TaskOutcome task={task} />}
      {notes.map((note) => (
        <p key={note} className="callout" data-tone="warn" role="note">
          {note}
        </p>
      ))}
    </Modal>
  );
}
