import type { MirrorEvent } from '../../shared/device/mirror';
import { messageOf } from '../../shared/errors';
import { decoderConfigOf } from '../../shared/recording/h264';

type PictureEvent = Extract<MirrorEvent, { type: 'config' | 'frame' | 'still' }>;

export interface PictureListener {
  /** Reports how many pictures have been drawn or dropped. */
  shown(count: number): void;
  needKeyFrame(): void;
  /** Reports why decoding failed. It is called with no reason once decoding works again. */
  failed(why?: string): void;
}

const MAX_ERRORS_IN_A_ROW = 3;
/** Frames are reported a few at a time, since a message costs about as much as a small frame. */
const REPORT_EVERY_MS = 100;

/** The phone's live picture, decoded onto one canvas. When drawing falls behind, only the newest frame is drawn. */
export class LivePicture {
  readonly canvas = document.createElement('canvas');
  // Without a GPU this is several times faster than WebGL or a 2D context.
  private readonly context = this.canvas.getContext('bitmaprenderer', { alpha: false });
  private decoder?: VideoDecoder;
  private config?: Uint8Array;
  /** Frames given to the decoder and not yet reported as shown. */
  private queued = 0;
  private reportTimer?: number;
  private errors = 0;
  private next?: VideoFrame | Blob;
  private isDrawing = false;

  constructor(private readonly listener: PictureListener) {}

  take(event: PictureEvent): void {
    if (event.type === 'config') {
      this.closeDecoder();
      this.config = event.data;
    } else if (event.type === 'still') {
      void this.draw(new Blob([event.png as BlobPart])).finally(() => this.listener.shown(1));
    } else {
      this.decode(event);
    }
  }

  clear(): void {
    this.closeDecoder();
    [this.config, this.errors] = [undefined, 0];
    this.context?.transferFromImageBitmap(null);
  }

  private decode({ key, ptsUs, data }: Extract<PictureEvent, { type: 'frame' }>): void {
    this.queued++;
    try {
      if (key && this.config) {
        this.decoder ??= this.openDecoder(this.config);
        // In Annex B the parameter sets travel with the key frame.
        const joined = new Uint8Array(this.config.length + data.length);
        joined.set(this.config);
        joined.set(data, this.config.length);
        data = joined;
      }
      if (this.decoder)
        this.decoder.decode(new EncodedVideoChunk({ type: key ? 'key' : 'delta', timestamp: ptsUs, data }));
      else this.report();
    } catch (error) {
      this.recover(error);
    }
  }

  private openDecoder(config: Uint8Array): VideoDecoder {
    const decoder = new VideoDecoder({
      output: (frame) => {
        if (this.errors >= MAX_ERRORS_IN_A_ROW) this.listener.failed();
        this.errors = 0;
        void this.draw(frame);
      },
      error: (error) => decoder === this.decoder && this.recover(error),
    });
    decoder.addEventListener('dequeue', () => {
      this.reportTimer ??= window.setTimeout(() => this.report(), REPORT_EVERY_MS);
    });
    decoder.configure({ codec: decoderConfigOf(config).codec, optimizeForLatency: true });
    return decoder;
  }

  private report(): void {
    clearTimeout(this.reportTimer);
    this.reportTimer = undefined;
    const done = this.queued - (this.decoder?.decodeQueueSize ?? 0);
    this.queued -= done;
    if (done > 0) this.listener.shown(done);
  }

  /** A decoder that has failed, or that the browser took back from a hidden tab, starts again at a key frame. */
  private recover(error: unknown): void {
    this.closeDecoder();
    if (++this.errors < MAX_ERRORS_IN_A_ROW) return this.listener.needKeyFrame();
    this.listener.failed(
      `This browser cannot decode the phone's H.264 video (${messageOf(error)}). Use Chrome, or the desktop window.`,
    );
  }

  private closeDecoder(): void {
    if (this.decoder?.state !== 'closed') this.decoder?.close();
    this.decoder = undefined;
    this.report();
  }

  private async draw(picture: VideoFrame | Blob): Promise<void> {
    release(this.next);
    this.next = picture;
    if (this.isDrawing) return;
    this.isDrawing = true;
    while (this.next) {
      // Without a GPU a bitmap blocks this thread for most of a frame, so frames that are already waiting come in first.
      await new Promise((resolve) => setTimeout(resolve));
      const newest = this.next;
      this.next = undefined;
      const bitmap = await createImageBitmap(newest).catch(() => undefined);
      release(newest);
      if (!bitmap) continue;
      const { width, height } = bitmap;
      if (this.canvas.width !== width || this.canvas.height !== height) Object.assign(this.canvas, { width, height });
      this.context?.transferFromImageBitmap(bitmap);
    }
    this.isDrawing = false;
  }
}

function release(picture: VideoFrame | Blob | undefined): void {
  if (picture && 'close' in picture) picture.close();
}
