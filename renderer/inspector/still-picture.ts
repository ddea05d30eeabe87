import { TapscopeError } from '../../shared/errors';
import type { Size } from '../../shared/geometry';

export interface StillPicture {
  blob: Blob;
  url: string;
  size: Size;
  /** Set for a frame of the mirror's video, which is too lossy to measure. */
  isVideoFrame?: boolean;
}

// A picture may be shared by the mirror and the history, so its address lasts exactly as long as the picture does.
const addresses = new FinalizationRegistry<string>((url) => URL.revokeObjectURL(url));

export async function stillPictureOf(source: Blob | Uint8Array, isVideoFrame?: boolean): Promise<StillPicture> {
  const blob = source instanceof Blob ? source : new Blob([source as BlobPart]);
  const bitmap = await createImageBitmap(blob).catch(() => {
    throw new TapscopeError(
      'bad-picture',
      'The screenshot is damaged, or is not a PNG, JPEG or WebP. Take it again with adb exec-out screencap -p.',
    );
  });
  const picture = {
    blob,
    url: URL.createObjectURL(blob),
    size: { width: bitmap.width, height: bitmap.height },
    isVideoFrame,
  };
  bitmap.close();
  addresses.register(picture, picture.url);
  return picture;
}

export async function pixelsOf({ blob, size }: StillPicture): Promise<ImageData> {
  const context = new OffscreenCanvas(size.width, size.height).getContext('2d')!;
  const bitmap = await createImageBitmap(blob);
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return context.getImageData(0, 0, size.width, size.height);
}
