import { exportClickThrough } from '../../shared/demo/export/click-through';
import { exportGif } from '../../shared/demo/export/gif';
import { exportGuide } from '../../shared/demo/export/guide';
import type { FileExporter } from '../recording/export-file';
import { findFfmpeg } from './ffmpeg';
import { nodeHost } from './node-host';
import { exportVideo } from './video';

export const demoVideo: FileExporter = (source, job) => exportVideo(source, job, findFfmpeg());

export const demoGif: FileExporter = (source, job) => {
  const ffmpeg = findFfmpeg();
  if (!ffmpeg && source.recording.video.length > 0)
    job.note('This GIF is made from the screenshots. With ffmpeg on the PATH, or from the window, it shows the video.');
  return exportGif(source, job, nodeHost(ffmpeg));
};

export const demoGuide: FileExporter = (source, job) => exportGuide(source, job, nodeHost(findFfmpeg()));

export const demoClickThrough: FileExporter = (source, job) => exportClickThrough(source, job, nodeHost(findFfmpeg()));
