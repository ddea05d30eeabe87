import type { Job } from '../../shared/recording/export/job';

/** Runs an export into a Blob, which the browser may keep on disk. */
export async function exportBlob(run: (write: Job['write']) => Promise<void>): Promise<Blob> {
  let [pieces, size] = [[] as Blob[], 0];
  await run((bytes, at = size) => {
    // An MP4 leaves room for its index, and comes back to it.
    const piece = new Blob([new Uint8Array(Math.max(0, at - size)), bytes as BlobPart]);
    const earlier = at < size && new Blob(pieces);
    if (earlier) pieces = [earlier.slice(0, at), piece, earlier.slice(at + piece.size)];
    else pieces.push(piece);
    size = Math.max(size, at + bytes.length);
    return Promise.resolve();
  });
  return new Blob(pieces);
}

/** A file's name without its extension, from a title. */
export function fileNameFor(title: string): string {
  const stem = title.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-').slice(0, 60);
  return stem.replace(/^-|-$/g, '') || 'recording';
}
