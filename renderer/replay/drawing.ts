/** Draws one picture at a time. While one is being decoded, only the newest request is kept. `draw` must not throw. */
export function drawNewest(draw: () => Promise<void>): { request: () => void; close: () => Promise<void> } {
  let [drawing, isWaiting, isClosed] = [Promise.resolve(), false, false];
  return {
    request() {
      if (isWaiting) return;
      isWaiting = true;
      drawing = drawing.then(() => ((isWaiting = false), isClosed ? undefined : draw()));
    },
    /** Resolves once nothing is being drawn. */
    close: () => ((isClosed = true), drawing),
  };
}
