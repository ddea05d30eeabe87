import {
  AudioSample,
  AudioSampleSource,
  CanvasSource,
  getFirstEncodableAudioCodec,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
} from 'mediabunny';
import { Composer, type Demo } from '../../shared/demo/composer';
import { bitrateOf, frameCountOf, frameTimes, VIDEO_FPS } from '../../shared/demo/frames';
import { FRAME_SIZES } from '../../shared/demo/layout';
import { soundtrackOf } from '../../shared/demo/soundtrack';
import { SAMPLE_RATE } from '../../shared/demo/speech';
import { TapscopeError } from '../../shared/errors';
import type { FullJob } from '../../shared/recording/export/job';
import { fillMp4, mp4Output } from '../../shared/recording/export/mp4';

const SOUND = { numberOfChannels: 1, sampleRate: SAMPLE_RATE, bitrate: 128_000 };
/** AAC makes 47 packets a second, and Opus 50. */
const MOST_SOUND_PACKETS_A_SECOND = 60;

const ELSEWHERE = 'Chrome on Windows or macOS can, and so can tapscope export --format demo with ffmpeg.';
const NOTES = {
  vp9: 'This browser cannot encode H.264, so the video is VP9, which QuickTime does not play.',
  opus: 'This browser cannot encode AAC, so the sound is Opus, which QuickTime may not play.',
  silent: 'This browser cannot encode sound, so the video is silent.',
};

/** The edited demo as an MP4: H.264 and AAC where the browser can encode them, with its index first so that it starts at once. */
export async function encodeDemo(demo: Demo, job: FullJob): Promise<void> {
  const { timeline } = demo;
  const size = FRAME_SIZES[demo.edits.shape];
  const bitrate = bitrateOf(size);
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9'], { ...size, bitrate });
  if (!codec) throw new TapscopeError('no-encoder', `This browser cannot encode video. ${ELSEWHERE}`);
  const soundCodec = timeline.sounds.length > 0 ? await getFirstEncodableAudioCodec(['aac', 'opus'], SOUND) : undefined;
  const lacks = [
    codec === 'vp9' && NOTES.vp9,
    soundCodec === 'opus' && NOTES.opus,
    soundCodec === null && NOTES.silent,
  ].filter(Boolean);
  if (lacks.length > 0) job.note([...lacks, ELSEWHERE].join(' '));

  const composer = new Composer(demo);
  const output = mp4Output(job, new Mp4OutputFormat({ fastStart: 'reserve' }));
  const video = new CanvasSource(composer.canvas.image as OffscreenCanvas, { codec, bitrate });
  output.addVideoTrack(video, { frameRate: VIDEO_FPS, maximumPacketCount: frameCountOf(timeline, VIDEO_FPS) });
  const sound = soundCodec && new AudioSampleSource({ codec: soundCodec, bitrate: SOUND.bitrate });
  const maximumPacketCount = Math.ceil(timeline.durationMs / 1000 + 1) * MOST_SOUND_PACKETS_A_SECOND;
  if (sound) output.addAudioTrack(sound, { maximumPacketCount });
  const feeder = sound ? feedSound(demo, sound) : undefined;
  try {
    await fillMp4(output, async () => {
      let fedMs = 0;
      for await (const demoMs of frameTimes(timeline, VIDEO_FPS, job)) {
        // The sound keeps pace with the pictures, since the muxer holds in memory whichever is ahead.
        while (feeder && fedMs <= demoMs) fedMs = (await feeder.next()).value ?? Infinity;
        await composer.paint(composer.sceneAt(demoMs));
        await video.add(demoMs / 1000, 1 / VIDEO_FPS);
      }
    });
  } finally {
    composer.close();
    await feeder?.return();
  }
}

/** Each turn adds a piece of the soundtrack, and gives the time that it reaches. */
async function* feedSound(demo: Demo, track: AudioSampleSource): AsyncGenerator<number, void> {
  let count = 0;
  for await (const data of soundtrackOf(demo)) {
    const sample = new AudioSample({ ...SOUND, data, format: 'f32', timestamp: count / SAMPLE_RATE });
    await track.add(sample).finally(() => sample.close());
    count += data.length;
    yield (1000 * count) / SAMPLE_RATE;
  }
}
