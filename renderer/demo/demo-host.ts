import { AudioSampleSink, BufferSource, Input, WEBM } from 'mediabunny';
import { fontFiles } from '../../shared/demo/fonts';
import type { MediaHost, Reel } from '../../shared/demo/host';
import type { Size } from '../../shared/geometry';
import { damaged } from '../../shared/recording/format';
import type { Source } from '../../shared/recording/source';
import { browserHost } from '../replay/browser-host';
import { DecoderReel } from '../replay/reel';

/** Opus is always decoded at the rate that a demo's sound has. */
export async function* decodeVoice(webm: Uint8Array<ArrayBuffer>): AsyncGenerator<Float32Array> {
  const input = new Input({ source: new BufferSource(webm), formats: [WEBM] });
  try {
    const track = await input.getPrimaryAudioTrack().catch(() => null);
    if (!track) throw damaged('its voice cannot be read, though it can be left out');
    for await (const sample of new AudioSampleSink(track).samples()) {
      const samples = new Float32Array(sample.numberOfFrames);
      sample.copyTo(samples, { planeIndex: 0, format: 'f32-planar' });
      sample.close();
      yield samples;
    }
  } finally {
    input.dispose();
  }
}

async function loadFonts(): Promise<void> {
  for (const { family, weight, bytes } of fontFiles())
    document.fonts.add(await new FontFace(family, bytes as Uint8Array<ArrayBuffer>, { weight: String(weight) }).load());
}

/** A demo draws one frame many times as the view eases in, and a video frame's colours would be converted each time. */
function openReel(source: Source): Reel {
  const reel = new DecoderReel(source);
  let shown: { image: ImageBitmap; size: Size; atMs: number } | undefined;
  return {
    async frameAt(atMs) {
      const frame = await reel.frameAt(atMs);
      if (!frame) return undefined;
      if (frame.atMs !== shown?.atMs) {
        const image = await createImageBitmap(frame.image as VideoFrame);
        shown?.image.close();
        shown = { ...frame, image };
      }
      return shown;
    },
    close() {
      reel.close();
      shown?.image.close();
      shown = undefined;
    },
  };
}

let fonts: Promise<void> | undefined;

/** The browser's host, with a demo's fonts and with sound. */
export async function demoHost(): Promise<MediaHost> {
  await (fonts ??= loadFonts());
  return { ...browserHost, openReel, decodeVoice };
}
