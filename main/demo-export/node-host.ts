import { createCanvas, GlobalFonts, loadImage } from '@napi-rs/canvas';
import { fontFiles } from '../../shared/demo/fonts';
import type { MediaHost } from '../../shared/demo/host';
import { SAMPLE_RATE } from '../../shared/demo/speech';
import { damaged } from '../../shared/recording/format';
import { inBlocks, runFfmpeg } from './ffmpeg';
import { FfmpegReel } from './ffmpeg-reel';

const JPEG_QUALITY = 88;
export const RAW_SOUND = ['-f', 'f32le', '-ac', '1', '-ar', String(SAMPLE_RATE)];

/** Paints with @napi-rs/canvas. Video and voice can be decoded only where there is an ffmpeg. */
export function nodeHost(ffmpeg?: string): MediaHost {
  for (const { family, bytes } of fontFiles())
    if (!GlobalFonts.has(family)) GlobalFonts.register(Buffer.from(bytes), family);
  const host: MediaHost = {
    createCanvas(size) {
      const image = createCanvas(size.width, size.height);
      return {
        image,
        size,
        context: image.getContext('2d'),
        pixels: () => image.data(),
        encode: (type) => (type === 'png' ? image.encode('png') : image.encode('jpeg', JPEG_QUALITY)),
      };
    },
    async decodePicture(png) {
      const image = await loadImage(png).catch(() => Promise.reject(damaged('one of its screenshots is no picture')));
      return { image, size: { width: image.width, height: image.height } };
    },
  };
  if (!ffmpeg) return host;
  return {
    ...host,
    openReel: (source) => new FfmpegReel(ffmpeg, source),
    async *decodeVoice(webm) {
      const sound = runFfmpeg(
        ffmpeg,
        ['-f', 'matroska', '-i', '-', ...RAW_SOUND, '-'],
        [webm],
        'decode the voice, which --without voice leaves out',
      );
      for await (const block of inBlocks(sound, SAMPLE_RATE * 4)) yield new Float32Array(block.slice().buffer);
    },
  };
}
