import { type Demo, openDemo } from '../../shared/demo/composer';
import { exportClickThrough } from '../../shared/demo/export/click-through';
import { exportGif } from '../../shared/demo/export/gif';
import { exportGuide } from '../../shared/demo/export/guide';
import type { Shared } from '../../shared/demo/pictures';
import type { Job } from '../../shared/recording/export/job';
import type { FileExporter } from '../recording/export-file';
import { findFfmpeg } from './ffmpeg';
import { noteMissingLetters } from './missing-letters';
import { nodeHost } from './node-host';
import { exportVideo } from './video';

const openSilent = (source: Shared, { signal }: Job, ffmpeg: string | undefined): Promise<Demo> =>
  openDemo(source, nodeHost(ffmpeg), { hasSound: false, signal });

export const demoVideo: FileExporter = (source, job) => exportVideo(source, job, findFfmpeg());

export const demoGif: FileExporter = async (source, job) => {
  const ffmpeg = findFfmpeg();
  if (!ffmpeg && source.recording.video.length > 0)
    job.note('This GIF is made from the screenshots. With ffmpeg on the PATH, or from the window, it shows the video.');
  const demo = await openSilent(source, job, ffmpeg);
  noteMissingLetters(demo, job);
  await exportGif(demo, job);
};

export const demoGuide: FileExporter = async (source, job) =>
  exportGuide(await openSilent(source, job, findFfmpeg()), job);

export const demoClickThrough: FileExporter = async (source, job) =>
  exportClickThrough(await openSilent(source, job, findFfmpeg()), job);
