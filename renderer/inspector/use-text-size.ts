import { useEffect, useState } from 'react';
import type { Capture } from '../../shared/capture/capture';
import { rawXmlOf } from '../../shared/capture/raw-xml';
import { semanticOf } from '../../shared/semantic/semantic';

export const TOKENIZER = 'o200k_base';

export interface TextSize {
  characters: number;
  tokens: number;
}

let worker: Worker | undefined;
const waiting: ((tokens: number) => void)[] = [];

/** Tokens are counted in a worker, since a large tree is slow to count and the tokenizer is megabytes to load. */
function measure(text: string): Promise<TextSize> {
  if (!worker) {
    worker = new Worker(new URL('./tokens.worker.ts', import.meta.url));
    worker.addEventListener('message', ({ data }: MessageEvent<number>) => waiting.shift()?.(data));
  }
  worker.postMessage(text);
  return new Promise((resolve) => waiting.push((tokens) => resolve({ characters: text.length, tokens })));
}

type Sizes = Record<'raw' | 'semantic', TextSize>;
const measured = new WeakMap<Capture, Promise<Sizes>>();

/** Captures in the middle of a transition come and go within this time, and are not worth counting. */
const WAIT_MS = 150;

/** The last sizes stay on show until the next are in. */
export function useTextSizes(capture: Capture): Sizes | undefined {
  const [sizes, setSizes] = useState<Sizes>();
  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(() => {
      const result =
        measured.get(capture) ??
        Promise.all([measure(rawXmlOf(capture)), measure(semanticOf(capture).text)]).then(([raw, semantic]) => ({
          raw,
          semantic,
        }));
      measured.set(capture, result);
      void result.then((found) => isCurrent && setSizes(found));
    }, WAIT_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [capture]);
  return sizes;
}
