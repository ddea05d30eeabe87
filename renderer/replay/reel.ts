import type { Reel } from '../../shared/demo/host';
import { decoderConfigOf } from '../../shared/recording/h264';
import { type Frame, packetOf, readFrames } from '../../shared/recording/media';
import type { Source } from '../../shared/recording/source';

/** How long to wait for a frame once the decoder's queue is empty. It may keep its last frames until more come. */
const PATIENCE_MS = 200;

/** A recording's video, decoded on demand. It keeps one piece and one frame in memory, however long the recording is. */
export class DecoderReel implements Reel {
  private decoder?: VideoDecoder;
  private piece = -1;
  private frames: Frame[] = [];
  private fedMs = -1;
  private shown?: VideoFrame;
  private failure?: Error;
  private onOutput?: () => void;

  constructor(private readonly source: Source) {}

  async frameAt(atMs: number): ReturnType<Reel['frameAt']> {
    const { video } = this.source.recording;
    const key = video.findLastIndex(({ isKey, startMs }) => isKey && startMs <= atMs);
    if (key < 0) return undefined;
    if (key > this.piece || atMs < this.fedMs || this.failure) {
      [this.piece, this.frames, this.failure] = [key - 1, [], undefined];
    }
    for (;;) {
      const due = this.frames.splice(0, this.frames.findLastIndex((frame) => frame.atMs <= atMs) + 1);
      if (due.length > 0) await this.decode(due);
      const next = video[this.piece + 1];
      if (this.frames.length > 0 || !next || next.startMs > atMs) break;
      this.frames = await readFrames(this.source, next);
      this.piece++;
    }
    const image = this.shown;
    return (
      image && { image, size: { width: image.displayWidth, height: image.displayHeight }, atMs: image.timestamp / 1000 }
    );
  }

  close(): void {
    this.closeDecoder();
    this.shown?.close();
    [this.shown, this.piece] = [undefined, -1];
  }

  private async decode(frames: Frame[]): Promise<void> {
    for (const frame of frames) {
      if (frame.config) this.openDecoder(frame.config);
      const type = frame.config ? 'key' : 'delta';
      this.decoder?.decode(new EncodedVideoChunk({ type, timestamp: frame.atMs * 1000, data: packetOf(frame) }));
      this.fedMs = frame.atMs;
    }
    let isIdle = false;
    while (this.decoder && this.shown?.timestamp !== this.fedMs * 1000 && !isIdle && !this.failure) {
      const hadTakenAll = this.decoder.decodeQueueSize === 0;
      isIdle = await new Promise((resolve) => {
        this.onOutput = () => resolve(false);
        setTimeout(() => resolve(hadTakenAll), PATIENCE_MS);
      });
    }
    if (this.failure) throw this.failure;
  }

  private openDecoder(config: Uint8Array): void {
    this.closeDecoder();
    this.decoder = new VideoDecoder({
      output: (frame) => {
        this.shown?.close();
        this.shown = frame;
        this.onOutput?.();
      },
      error: (error) => (this.failure = error),
    });
    this.decoder.configure({ ...decoderConfigOf(config), optimizeForLatency: true });
  }

  private closeDecoder(): void {
    if (this.decoder?.state === 'configured') this.decoder.close();
    this.decoder = undefined;
  }
}
