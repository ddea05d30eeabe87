import { type ReactNode, useEffect, useRef } from 'react';
import type { Source } from '../../shared/recording/source';

const HEIGHT_PX = 168;

/** Thumbnails are decoded one at a time, so that they do not delay the main picture. */
let decoding: Promise<unknown> = Promise.resolve();

/** A small copy of a recording's screenshot. It is read once it comes into sight. */
export function Thumbnail({ read, file }: { read: Source['read']; file?: string }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const draw = async (): Promise<void> => {
      if (!file || !canvas.current) return;
      const png = new Blob([(await read(file)) as BlobPart]);
      const image = await createImageBitmap(png, { resizeHeight: HEIGHT_PX, resizeQuality: 'medium' });
      if (canvas.current) Object.assign(canvas.current, { width: image.width, height: image.height });
      canvas.current?.getContext('2d')?.drawImage(image, 0, 0);
      image.close();
    };
    const sight = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      sight.disconnect();
      // A bad file is reported by the step's main picture, and not here.
      decoding = decoding.then(draw).catch(() => undefined);
    });
    sight.observe(canvas.current!);
    return () => sight.disconnect();
  }, [read, file]);
  return <canvas ref={canvas} />;
}
