import type { MediaHost } from '../../shared/demo/host';
import { damaged } from '../../shared/recording/format';
import { DecoderReel } from './reel';

const JPEG_QUALITY = 0.88;

/** Paints and decodes pictures with the browser's own means. An exported page includes it, so it has no fonts and no sound. */
export const browserHost: MediaHost = {
  createCanvas(size, isRead) {
    const image = new OffscreenCanvas(size.width, size.height);
    const context = image.getContext('2d', { willReadFrequently: isRead })!;
    return {
      image,
      size,
      context,
      pixels: () => context.getImageData(0, 0, size.width, size.height).data,
      async encode(type) {
        const blob = await image.convertToBlob({ type: `image/${type}`, quality: JPEG_QUALITY });
        return new Uint8Array(await blob.arrayBuffer());
      },
    };
  },
  async decodePicture(png) {
    const image = await createImageBitmap(new Blob([png as BlobPart])).catch(() =>
      Promise.reject(damaged('one of its screenshots is no picture')),
    );
    return { image, size: { width: image.width, height: image.height }, close: () => image.close() };
  },
  openReel: (source) => new DecoderReel(source),
};
