import { BufferSource, EncodedPacketSink, Input, MP4 } from 'mediabunny';
import { execFile } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { App } from '../../main/app/app';
import { connect } from '../../main/app/connect';
import { encoderOf, findFfmpeg } from '../../main/demo-export/ffmpeg';
import { writeEdits } from '../../main/recording/edits-file';
import { openRecording } from '../../main/recording/open';
import type { PhoneStep } from '../../shared/agent/steps/steps';
import { NO_EDITS } from '../../shared/demo/edits';
import { bitrateOf, VIDEO_FPS } from '../../shared/demo/frames';
import { FRAME_SIZES } from '../../shared/demo/layout';
import { readStory } from '../../shared/demo/story';
import { timelineOf } from '../../shared/demo/timeline';
import { channelPair } from '../../shared/rpc/channel';
import { connectApi } from '../../shared/rpc/client';
import { semanticOf } from '../../shared/semantic/semantic';
import { CLI, type Env } from '../support/cli';
import { type Benchmark, median, ratio, sum } from './measure';
import { envFor, type Scope, scratch, startPhone, until } from './rig/programs';
import { openWindow, usageOf } from './rig/windows';

const ROUNDS = 3;
const run = promisify(execFile);
const SAY_PEAK = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

/** Six purchases by hand, each with a scroll. */
async function record(env: Env) {
  const app = new App(env);
  const { ends } = channelPair();
  connect(app, ends[0]);
  const api = connectApi(ends[1]);
  await app.followAdb();
  const phone = await api.call('phones.choose', {});
  const look = () => app.hub.phone(phone).capture({ settle: true });
  // Whole steps, since each waits for its screen as raw touches do not.
  const act = (step: PhoneStep, captureId = '') => api.call('phone.act', { phone, captureId, step });
  async function on(label: RegExp, step: (target: { id: string }) => PhoneStep) {
    const capture = await look();
    const { nodes, text } = semanticOf(capture);
    const node = nodes.find((it) => it.actions.length > 0 && label.test(`${it.role} ${it.label}`));
    if (!node) throw new Error(`No ${label} in\n${text}`);
    await act(step({ id: node.id }), capture.id);
  }
  await api.call('record.start', { phone });
  await act({ type: 'launch_app', app: 'Shop' });
  for (const direction of ['down', 'up', 'down', 'up', 'down', 'up'] as const) {
    await on(/^list/, (target) => ({ type: 'scroll', direction, target }));
    for (const label of [/ Add$/, /View cart/, / Pay/, / Continue/])
      await on(label, (target) => ({ type: 'tap', target }));
  }
  const { recording } = await api.call('record.stop', { phone });
  await app.close();
  return recording!;
}

/** The recording, and a way to end its demo at the step that brings it to so many seconds. */
async function setUp(scope: Scope) {
  const env = envFor(scope, await startPhone(scope));
  const dir = await record(env);
  const story = await readStory(openRecording(dir));
  const kept = Object.fromEntries(story.steps.map(({ number }) => [number, { isDropped: false }]));
  const cuts = story.steps.map(({ sentMs }) => ({ ...NO_EDITS, title: 'A minute', steps: kept, outMs: sentMs }));
  const cutTo = (seconds: number) => {
    const edits = cuts.find((it) => timelineOf(story, it).durationMs >= seconds * 1000);
    if (!edits) throw new Error(`The recording makes no demo of ${seconds} s.`);
    writeEdits(dir, edits);
  };
  return { env, dir, cutTo, out: join(scratch(scope), 'demo.mp4') };
}

interface Cost {
  seconds: number;
  megabytes?: number;
}

async function timed(job: () => Promise<unknown>): Promise<Cost> {
  const beganMs = performance.now();
  await job();
  return { seconds: (performance.now() - beganMs) / 1000 };
}

/** Each job is long, so there are few rounds and none to warm up. The short demo comes first in each. */
async function compare(render: (seconds: number) => Promise<Cost>, bare: () => Promise<Cost>) {
  const [short, long, baseline]: [Cost[], Cost[], Cost[]] = [[], [], []];
  for (let round = 0; round < ROUNDS; round++) {
    short.push(await render(20));
    long.push(await render(60));
    baseline.push(await bare());
  }
  const seconds = (costs: Cost[]) => median(costs.map((it) => it.seconds));
  const megabytes = (costs: Cost[]) => median(costs.map((it) => it.megabytes!));
  return [
    { ...ratio('a 60 s demo / decoding and encoding its frames', seconds(long), seconds(baseline), 's'), atMost: 2 },
    { ...ratio('peak memory for 60 s / for 20 s', megabytes(long), megabytes(short), 'MB'), atMost: 1.2 },
  ];
}

/** The whole `tapscope export` process, against ffmpeg alone on the video that it made, with the same encoder. */
export const demoByCommand: Benchmark = async () => {
  await using scope = new AsyncDisposableStack();
  const encoder = await encoderOf(findFfmpeg());
  if (!encoder) throw new Error('This benchmark needs an ffmpeg that encodes H.264.');
  const { env, dir, cutTo, out } = await setUp(scope);
  async function render(seconds: number) {
    cutTo(seconds);
    const args = ['--import', SAY_PEAK, CLI, 'export', dir, '--format', 'demo', '--out', out];
    const exporting = run(process.execPath, args, { env });
    const cost = await timed(() => exporting);
    return { ...cost, megabytes: Number(/peak (\d+)/.exec((await exporting).stderr)![1]) / 1024 };
  }
  const bare = () => timed(() => run(encoder.ffmpeg, ['-v', 'error', '-y', '-i', out, ...encoder.flags, `${out}.mp4`]));
  return await compare(render, bare);
};

/** Runs in the page. Each frame goes from the decoder straight to the encoder. */
async function transcode(video: Awaited<ReturnType<typeof packetsOf>>) {
  const bytesOf = (base64: string) => Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
  const chunks = video.packets.map((it) => new EncodedVideoChunk({ ...it, data: bytesOf(it.data) }));
  const beganMs = performance.now();
  const encoder = new VideoEncoder({ output() {}, error: reportError });
  encoder.configure(video.config);
  const decoder = new VideoDecoder({ output: (frame) => (encoder.encode(frame), frame.close()), error: reportError });
  // VP9 has none.
  const description = video.description ? bytesOf(video.description) : undefined;
  decoder.configure({ codec: video.config.codec, description });
  for (const chunk of chunks) {
    decoder.decode(chunk);
    while (encoder.encodeQueueSize + decoder.decodeQueueSize > 8)
      await new Promise((resolve) => (encoder.ondequeue = decoder.ondequeue = resolve));
  }
  await decoder.flush();
  await encoder.flush();
  return { seconds: (performance.now() - beganMs) / 1000 };
}

async function packetsOf(file: string) {
  const track = (await new Input({
    source: new BufferSource(readFileSync(file)),
    formats: [MP4],
  }).getPrimaryVideoTrack())!;
  const { codec, description = new Uint8Array() } = (await track.getDecoderConfig())!;
  const base64Of = (bytes: unknown) => Buffer.from(bytes as Uint8Array).toString('base64');
  const packets = [];
  for await (const { type, microsecondTimestamp: timestamp, data } of new EncodedPacketSink(track).packets())
    packets.push({ type, timestamp, data: base64Of(data) });
  const config = { codec, ...FRAME_SIZES.square, framerate: VIDEO_FPS, bitrate: bitrateOf(FRAME_SIZES.square) };
  return { config, description: base64Of(description), packets };
}

/** From Save video until the file is made, against WebCodecs alone in the same window. Memory is that of all its processes. */
export const demoInWindow: Benchmark = async () => {
  await using scope = new AsyncDisposableStack();
  const { env, cutTo, out } = await setUp(scope);
  const { app, page } = await openWindow(scope, env);
  page.setDefaultTimeout(600_000);
  await app.evaluate(({ session }, path) => {
    session.defaultSession.on('will-download', (_, item) => item.setSavePath(path));
  }, out);
  await page.getByRole('tab', { name: 'Runs' }).click();
  await page.getByText(/^Shop › /).click();
  async function render(seconds: number) {
    cutTo(seconds);
    rmSync(out, { force: true });
    await page.getByRole('button', { name: 'Share' }).click();
    await page.getByTestId('demo-clock').waitFor();
    let megabytes = 0;
    const sample = async () => (megabytes = Math.max(megabytes, sum((await usageOf(app)).map((it) => it.megabytes))));
    const timer = setInterval(() => void sample(), 500);
    const cost = await timed(async () => {
      await page.getByRole('button', { name: 'Save video' }).click();
      await page.getByText(/^Made /).waitFor();
    }).finally(() => clearInterval(timer));
    await page.getByRole('button', { name: 'Back to the recording' }).click();
    await until('the saved video', () => existsSync(out));
    return { ...cost, megabytes };
  }
  return await compare(render, async () => page.evaluate(transcode, await packetsOf(out)));
};
