import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Demo } from '../../shared/demo/composer';
import { voicesOf } from '../../shared/demo/soundtrack';
import { cueAt } from '../../shared/demo/timeline';
import { messageOf } from '../../shared/errors';
import { attempt } from '../platform/notices-store';
import { drawNewest } from '../replay/drawing';
import { Narration } from '../replay/narration';
import { PreviewPainter } from './preview-painter';
import { usePreview } from './preview-store';

/** The demo at the preview's moment, with its sound. It is painted by the code that paints the exports. */
export function Preview({ demo, isStale }: { demo: Demo; isStale: boolean }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const shown = useRef<(demo: Demo) => void>(undefined);
  const [failure, setFailure] = useState<string>();
  const caption = usePreview(({ atMs }) => cueAt(demo.timeline, atMs)?.caption);

  useEffect(() => {
    const [painter, element] = [new PreviewPainter(), canvas.current!];
    let newest: Demo | undefined;
    const drawing = drawNewest(async () => {
      try {
        if (newest) await painter.paint(newest, usePreview.getState().atMs, element);
        setFailure(undefined);
      } catch (error) {
        setFailure(`The preview cannot be shown. ${messageOf(error)}`);
      }
    });
    shown.current = (next) => ((newest = next), drawing.request());
    const resizes = new ResizeObserver(drawing.request);
    resizes.observe(element);
    const stop = usePreview.subscribe(drawing.request);
    return () => {
      stop();
      resizes.disconnect();
      void drawing.close().then(() => painter.close());
    };
  }, []);
  useEffect(() => shown.current?.(demo), [demo]);

  return (
    <div className="player-screen demo-preview">
      <canvas ref={canvas} role="img" aria-label="Preview" aria-description={caption} />
      <Sound demo={demo} />
      {isStale && !failure && (
        <p className="callout demo-updating" data-tone="accent" role="status">
          Updating the preview…
        </p>
      )}
      {failure && (
        <p className="callout" data-tone="warn" role="alert">
          {failure}
        </p>
      )}
    </div>
  );
}

function Sound({ demo }: { demo: Demo }): ReactNode {
  const container = useRef<HTMLSpanElement>(null);
  const isPlaying = usePreview((state) => state.isPlaying);
  useEffect(() => {
    if (!isPlaying) return;
    const [narration, parent] = [new Narration(), container.current!];
    const loading = attempt(async () => {
      const voices = [...(await voicesOf(demo))].map(([voice, webm]) => ({
        webm,
        sounds: demo.timeline.sounds.filter((sound) => sound.voice === voice),
      }));
      narration.load(voices, parent);
    });
    const stop = usePreview.subscribe(({ atMs }) => narration.follow(atMs, 1));
    return () => {
      stop();
      void loading.then(() => narration.close());
    };
  }, [demo, isPlaying]);
  return <span ref={container} />;
}
