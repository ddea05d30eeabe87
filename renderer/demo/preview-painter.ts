import { Composer, type Demo } from '../../shared/demo/composer';
import type { Reel } from '../../shared/demo/host';
import { sameSize, type Size } from '../../shared/geometry';
import { DecoderReel } from '../replay/reel';

/** Paints a demo as it is being edited. An edit keeps the decoder, which would otherwise go back to a key frame. */
export class PreviewPainter {
  private last?: { demo: Demo; room: Size; composer: Composer; reel: Reel };

  /** Calls must not overlap. */
  async paint(demo: Demo, demoMs: number, canvas: HTMLCanvasElement): Promise<void> {
    // The canvas gets the size that it is shown at, since a browser shrinks a larger canvas coarsely.
    const room = { width: canvas.clientWidth * devicePixelRatio, height: canvas.clientHeight * devicePixelRatio };
    if (room.width < 1 || room.height < 1) return;
    const composer = this.composerFor(demo, room);
    const isChanged = await composer.paint(composer.sceneAt(Math.min(demoMs, demo.timeline.durationMs - 1)));
    if (!isChanged) return;
    const { image, size } = composer.canvas;
    if (!sameSize(canvas, size)) Object.assign(canvas, size);
    canvas.getContext('2d')?.drawImage(image as OffscreenCanvas, 0, 0);
  }

  close(): void {
    this.last?.composer.close();
    this.last?.reel.close();
    this.last = undefined;
  }

  private composerFor(demo: Demo, room: Size): Composer {
    if (this.last?.demo === demo && sameSize(this.last.room, room)) return this.last.composer;
    if (this.last?.demo.story !== demo.story) this.close();
    this.last?.composer.close();
    const reel = this.last?.reel ?? new DecoderReel(demo.source);
    const lent: Reel = { frameAt: (atMs) => reel.frameAt(atMs), close: () => undefined };
    const composer = new Composer({ ...demo, host: { ...demo.host, openReel: () => lent } }, { within: room });
    this.last = { demo, room, composer, reel };
    return composer;
  }
}
