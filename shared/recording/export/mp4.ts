import {
  BufferSource,
  EncodedAudioPacketSource,
  EncodedPacket,
  EncodedPacketSink,
  EncodedVideoPacketSource,
  Input,
  Mp4OutputFormat,
  Output,
  StreamTarget,
  type StreamTargetChunk,
  type VideoSource,
  WEBM,
} from 'mediabunny';
import { TapscopeError } from '../../errors';
import { damaged } from '../format';
import { decoderConfigOf } from '../h264';
import { packetOf, readFrames, readTakes } from '../media';
import type { Source } from '../source';
import { type Exporter, type Job, paced } from './job';

/** A packet of Opus that holds 20 ms of silence. */
const SILENCE = { data: Uint8Array.of(0xf8, 0xff, 0xfe), seconds: 0.02 };

/** The length of an Opus packet, from its first byte or two (RFC 6716, section 3.1). */
function secondsOf([toc = 0, count = 0]: Uint8Array): number {
  const config = toc >> 3;
  const frameMs =
    config < 12 ? [10, 20, 40, 60][config % 4] : config < 16 ? [10, 20][config % 2] : 2.5 * 2 ** (config % 4);
  return ((frameMs ?? 0) * ([1, 2, 2][toc & 3] ?? count & 0x3f)) / 1000;
}

/** Players run the packets of a track end to end whatever their times, so silence stands where nobody spoke. */
async function addVoice(source: Source, track: EncodedAudioPacketSource, originMs: number): Promise<void> {
  let seconds = 0;
  for (const { startMs, webm } of await readTakes(source)) {
    const input = new Input({ source: new BufferSource(webm), formats: [WEBM] });
    const audio = await input.getPrimaryAudioTrack().catch(() => null);
    const decoderConfig = await audio?.getDecoderConfig();
    if (!audio || !decoderConfig) throw damaged('its voice cannot be read, though it can be left out');
    const add = async (data: Uint8Array): Promise<void> => {
      await track.add(new EncodedPacket(data, 'key', seconds, secondsOf(data)), { decoderConfig });
      seconds += secondsOf(data);
    };
    for await (const { data, timestamp } of new EncodedPacketSink(audio).packets()) {
      const due = timestamp + (startMs - originMs) / 1000;
      while (seconds + SILENCE.seconds <= due) await add(SILENCE.data);
      // What was said before the first picture is dropped, and so is a packet where the microphone's clock ran ahead.
      if (due + secondsOf(data) > seconds - SILENCE.seconds) await add(data);
    }
  }
}

export function mp4Output(job: Job, format = new Mp4OutputFormat()): Output {
  const writable = new WritableStream<StreamTargetChunk>({ write: ({ data, position }) => job.write(data, position) });
  return new Output({ format, target: new StreamTarget(writable, { chunked: true }) });
}

/** Starts an output, lets `fill` feed its tracks, and ends it. A failure closes its encoders. */
export async function fillMp4(output: Output, fill: () => Promise<void>): Promise<void> {
  await output.start();
  try {
    await fill();
    await output.finalize();
  } catch (error) {
    await output.cancel().catch(() => undefined);
    throw error;
  }
}

/** An MP4 of the video that `addVideo` supplies, with the recording's voice. It begins `originMs` into the recording. */
export async function writeMp4(
  source: Source,
  job: Job,
  video: { track: VideoSource; originMs: number; addVideo(): Promise<void> },
): Promise<void> {
  const output = mp4Output(job);
  const voice = source.recording.voice.length > 0 ? new EncodedAudioPacketSource('opus') : undefined;
  output.addVideoTrack(video.track);
  if (voice) output.addAudioTrack(voice);
  await fillMp4(output, async () => {
    await video.addVideo();
    if (voice) await addVoice(source, voice, video.originMs);
  });
}

/** The stored H.264 as it is. After a rotation the stream changes size, which not every player follows. */
export const exportMp4: Exporter = (source, job) => {
  const { video, durationMs } = source.recording;
  const originMs = video[0]?.startMs;
  if (originMs === undefined) {
    const next =
      'Share in the window, or --format demo, makes one from what is kept, and cuts only the steps that you drop.';
    throw new TapscopeError('no-video', `This recording has no video, or its video was left out. ${next}`);
  }
  const track = new EncodedVideoPacketSource('avc');
  const addVideo = async (): Promise<void> => {
    for (const [at, piece] of paced([...video.entries()], job)) {
      const frames = await readFrames(source, piece);
      for (const [index, frame] of frames.entries()) {
        const untilMs = frames[index + 1]?.atMs ?? video[at + 1]?.startMs ?? durationMs;
        const [seconds, lasts] = [(frame.atMs - originMs) / 1000, Math.max(1, untilMs - frame.atMs) / 1000];
        const packet = new EncodedPacket(packetOf(frame), frame.config ? 'key' : 'delta', seconds, lasts);
        await track.add(packet, frame.config && { decoderConfig: decoderConfigOf(frame.config) });
      }
    }
  };
  return writeMp4(source, job, { track, originMs, addVideo });
};
