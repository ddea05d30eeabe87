import { type RefObject, useLayoutEffect, useState, useSyncExternalStore } from 'react';
import type { Size } from '../../shared/geometry';

export function usePaneSize(pane: RefObject<HTMLElement | null>): Size {
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([entry]) => entry && setSize({ width: entry.contentRect.width, height: entry.contentRect.height }),
    );
    if (pane.current) observer.observe(pane.current);
    return () => observer.disconnect();
  }, [pane]);
  return size;
}

function onPixelRatioChange(changed: () => void): () => void {
  let query: MediaQueryList;
  const listen = (): void => {
    query = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    query.addEventListener('change', again, { once: true });
  };
  const again = (): void => {
    listen();
    changed();
  };
  listen();
  return () => query.removeEventListener('change', again);
}

/** The device pixel ratio, which changes with the page's zoom and when the window moves to another monitor. */
export function usePixelRatio(): number {
  return useSyncExternalStore(onPixelRatioChange, () => devicePixelRatio);
}
