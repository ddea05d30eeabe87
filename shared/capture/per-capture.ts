import type { Capture, RawNode } from './capture';

const originals = new WeakMap<Capture, Capture>();
const byNodes = new WeakMap<RawNode[], { rest: string; original: Capture }>();

/** Captures that differ only in what names a read, or in a screenshot, have one original. */
function findOriginal({ nodes, format, windows, size, rotation, toasts, facts }: Capture): Capture {
  const parts = { format, windows, size, rotation, toasts, facts };
  const [rest, known] = [JSON.stringify(parts), byNodes.get(nodes)];
  const original = known?.rest === rest ? known.original : { ...parts, nodes };
  byNodes.set(nodes, { rest, original });
  return original;
}

/** Makes a value once for each capture, and lets it go with the capture. */
export function perCapture<T>(make: (capture: Capture) => T): (capture: Capture) => T {
  const made = new WeakMap<Capture, T>();
  return (asked) => {
    const capture = originals.get(asked) ?? findOriginal(asked);
    originals.set(asked, capture);
    const value = made.get(capture) ?? make(capture);
    made.set(capture, value);
    return value;
  };
}
