import { spawnSync } from 'node:child_process';
import { Adb, AdbServerClient } from '@yume-chan/adb';
import { AdbScrcpyClient, AdbScrcpyOptions3_3_3 } from '@yume-chan/adb-scrcpy';
import { AdbServerNodeTcpConnector } from '@yume-chan/adb-server-node-tcp';
import { AndroidMotionEventAction, h264ParseConfiguration, type ScrcpyMediaStreamPacket } from '@yume-chan/scrcpy';
import { ReadableStream, WritableStream } from '@yume-chan/stream-extra';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import which from 'which';
import { centreOf, type Point } from '../../../shared/geometry';
import { available } from '../../support/available';
import { drive, readToEnd, type Driver } from './driver';

const hasFfmpeg = available('ffmpeg', which.sync('ffmpeg', { nothrow: true }));
const JAR = '/data/local/tmp/scrcpy-server.jar';
const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 20_000 });

/** Starts scrcpy with Tango's client, which knows nothing of the demo phone. */
async function mirror({ phone }: Driver, maxSize: number) {
  const server = new AdbServerClient(new AdbServerNodeTcpConnector({ host: '127.0.0.1', port: phone.port }));
  const adb = new Adb(await server.createTransport({ serial: phone.serial }));
  await AdbScrcpyClient.pushServer(adb, ReadableStream.from([new Uint8Array([1])]), JAR);
  const options = new AdbScrcpyOptions3_3_3(
    { audio: false, tunnelForward: true, maxSize, scid: 'abc' },
    { version: '3.3.4' },
  );
  const client = await AdbScrcpyClient.start(adb, JAR, options);
  onTestFinished(() => client.close());
  const log: string[] = [];
  const packets: ScrcpyMediaStreamPacket[] = [];
  const video = (await client.videoStream)!;
  client.output.pipeTo(new WritableStream({ write: (line) => void log.push(line) })).catch(() => undefined);
  video.stream.pipeTo(new WritableStream({ write: (packet) => void packets.push(packet) })).catch(() => undefined);
  await eventually(() => expect(packets.length).toBeGreaterThan(1));

  const sizes = () =>
    packets
      .filter((packet) => packet.type === 'configuration')
      .map((packet) => h264ParseConfiguration(packet.data))
      .map(({ croppedWidth, croppedHeight }) => `${croppedWidth}x${croppedHeight}`);
  const tap = async ([pointerX, pointerY]: Point, [videoWidth, videoHeight]: Point) => {
    for (const action of [AndroidMotionEventAction.Down, AndroidMotionEventAction.Up]) {
      const finger = { pointerId: -2n, pressure: 1, actionButton: 0, buttons: 0 };
      await client.controller!.injectTouch({ action, pointerX, pointerY, videoWidth, videoHeight, ...finger });
    }
  };
  /** Resolves once the phone has handled every message sent before. */
  const flush = () => client.controller!.setClipboard({ sequence: 1n, paste: false, content: 'flush' });
  return { client, video, packets, log, sizes, tap, flush };
}

/** The mean difference between the stream's last frame, as ffmpeg decodes it, and a raw screencap. */
async function differenceFromScreen(driver: Driver, stream: Buffer) {
  const screen = (await driver.bytes('screencap')).subarray(16);
  const args = '-v error -xerror -f h264 -i - -fps_mode passthrough -f rawvideo -pix_fmt rgba -'.split(' ');
  const { stdout, stderr } = spawnSync('ffmpeg', args, { input: stream, maxBuffer: 1 << 30 });
  expect(stderr.toString()).toBe('');
  expect(stdout.length % screen.length).toBe(0);
  const frame = stdout.subarray(-screen.length);
  return frame.reduce((sum, value, at) => sum + Math.abs(value - screen[at]!), 0) / screen.length;
}

/** Neither side is a whole number of macroblocks. */
const SMALL = { size: { width: 360, height: 792 }, densityDpi: 140 };

describe("scrcpy, through Tango's client", () => {
  test('names the phone, rounds the size, deletes its jar and takes a touch', async () => {
    const driver = await drive({ size: { width: 1080, height: 2340 } });
    const { video, packets, sizes, tap } = await mirror(driver, 1280);
    expect(video.metadata).toMatchObject({ deviceName: 'Demo Phone (simulated)', width: 592, height: 1280 });
    expect(sizes()).toEqual(['592x1280']);
    expect(packets[1]).toMatchObject({ type: 'data', keyframe: true });
    expect(driver.phone.state.files).not.toContain(JAR);

    const [x, y] = centreOf((await driver.find('Settings')).bounds);
    await tap([Math.round((x * 592) / 1080), Math.round((y * 1280) / 2340)], [592, 1280]);
    await eventually(() => expect(driver.phone.state.foregroundPackage).toBe('com.android.settings'));
    expect(driver.inputs).toEqual([{ input: 'tap', x: expect.closeTo(x, -0.7), y: expect.closeTo(y, -0.7) }]);
  });

  test('starts again on rotation and on reset, and drops a touch aimed at the old size', async () => {
    const driver = await drive();
    const { client, sizes, tap, flush } = await mirror(driver, 800);
    driver.phone.rotate(1);
    await client.controller!.resetVideo();
    await eventually(() => expect(sizes()).toEqual(['360x800', '800x360', '800x360']));
    await tap([10, 100], [360, 800]);
    await tap([400, 100], [800, 360]);
    await flush();
    expect(driver.inputs).toEqual([{ input: 'tap', x: 1200, y: 300 }]);
  });

  test.skipIf(!hasFfmpeg)('sends H.264 that ffmpeg decodes to the picture that screencap gives', async () => {
    const driver = await drive(SMALL);
    const { packets } = await mirror(driver, 0);
    const difference = () => differenceFromScreen(driver, Buffer.concat(packets.map((packet) => packet.data)));
    await eventually(async () => expect(await difference()).toBeLessThan(1.5));
    await driver.tap('Settings', 'Network & internet', 'Airplane mode');
    await eventually(async () => expect(await difference()).toBeLessThan(1.5));
  });

  test('repeats a still frame twice, and then has no timer but the next minute', async () => {
    const timeouts = vi.spyOn(globalThis, 'setTimeout');
    vi.spyOn(Date, 'now').mockReturnValue(Math.ceil(Date.now() / 60_000 + 1) * 60_000);
    vi.spyOn(performance, 'now').mockReturnValue(Math.ceil(performance.now()));
    onTestFinished(() => void vi.restoreAllMocks());
    const driver = await drive(SMALL);
    const { packets, flush } = await mirror(driver, 0);
    await eventually(() => expect(packets).toHaveLength(4));
    await flush();
    expect(packets.slice(2).map(({ data }) => data.length < 16)).toEqual([true, true]);
    expect(timeouts.mock.calls.filter(([run]) => run.name === 'capture').map(([, delayMs]) => delayMs)).toEqual([
      0, 60_000,
    ]);
  });

  test('skips what it cannot type, and pastes it', async () => {
    const driver = await drive(SMALL);
    await driver.tap('Notes', 'New note');
    const { client, log } = await mirror(driver, 0);
    await client.controller!.injectText('é हi ');
    await client.controller!.setClipboard({ sequence: 2n, paste: true, content: 'हिंदी' });
    expect(driver.phone.state).toMatchObject({ clipboard: 'हिंदी', apps: { notes: { draft: { title: 'é i हिंदी' } } } });
    await eventually(() => expect(log).toContain('[server] WARN: Could not inject char u+0939'));
  });

  test('wrong-video-size drops every touch that is sized from the stream', async () => {
    const driver = await drive({ faults: ['wrong-video-size'] });
    const { video, sizes, tap, flush } = await mirror(driver, 1280);
    expect([video.metadata.width, video.metadata.height, ...sizes()]).toEqual([576, 1280, '472x1048']);
    await tap([100, 100], [472, 1048]);
    await flush();
    expect(driver.inputs).toEqual([]);
  });

  test('blocked-input shows video, takes no touch, and logs why', async () => {
    const driver = await drive({ ...SMALL, faults: ['blocked-input'] });
    const { log, tap } = await mirror(driver, 0);
    await tap([100, 100], [360, 792]);
    await eventually(() => expect(log.join()).toMatch(/INJECT_EVENTS permission.*USB debugging \(Security Settings\)/));
    expect(driver.inputs).toEqual([]);
  });

  test('leaves no process or socket when it is killed', async () => {
    const driver = await drive(SMALL);
    await mirror(driver, 0);
    driver.phone.killScrcpy();
    const streams = () => driver.phone.openSockets().filter((service) => !service.includes('wait-for'));
    await eventually(() => expect([driver.phone.processes(), streams()]).toEqual([[], []]));
  });
});

describe("scrcpy's server", () => {
  const start = (args: string) => `CLASSPATH=${JAR} app_process / com.genymobile.scrcpy.Server ${args}; echo $?`;
  const PUSH = `echo jar > ${JAR};`;

  test('needs its jar at every start, and the exact version', async () => {
    const driver = await drive();
    expect(await driver.sh(PUSH + start('3.3.3'))).toMatch(/\(3.3.4\) does not match the client \(3.3.3\)[^]*\n1\n$/);
    expect(await driver.sh(start('3.3.4 list_apps=true'))).toContain(`\n - Shop${' '.repeat(27)}com.example.shop\n`);
    expect(await driver.sh(start('3.3.4 list_apps=true'))).toBe('Aborted \n134\n');
  });

  test('no-scrcpy sends its header, tries smaller sizes and exits', async () => {
    const driver = await drive({ faults: ['no-scrcpy'] });
    const log = driver.sh(PUSH + start('3.3.4 tunnel_forward=true audio=false control=false max_size=1280'));
    const video = await vi.waitFor(() => driver.open('localabstract:scrcpy'), { timeout: 20_000 });
    expect((await readToEnd(video)).subarray(65).toString('hex')).toBe('683236340000024000000500');
    expect(await log).toMatch(/Capture\/encoding error[^]*Retrying with -m1024...[^]*-m800[^]*\n1\n$/);
  });
});

test.skipIf(!hasFfmpeg)('screenrecord gives bare H.264 of the same picture', async () => {
  const driver = await drive(SMALL);
  await driver.tap('Gallery');
  await driver.nodes();
  const chunks: Buffer[] = [];
  (await driver.open('exec:screenrecord --output-format=h264 --size 360x792 -')).on('data', (data: Buffer) =>
    chunks.push(data),
  );
  await eventually(async () => expect(await differenceFromScreen(driver, Buffer.concat(chunks))).toBeLessThan(1.5));
});
