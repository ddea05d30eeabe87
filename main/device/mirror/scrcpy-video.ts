import delay from 'delay';
import { ignore } from '../../waiting';
import { readDisplay } from '../facts/display';
import type { Method } from './method';
import { ScrcpyControl } from './scrcpy-control';
import { startScrcpy, streamOf } from './scrcpy-server';
import { MAX_VIDEO_SIZE, videoSizeFor } from './video-size';

const MAX_FPS = 60;

export const mirrorWithScrcpy: Method = async ({ link, scrcpyServer, wake, show, onControls, onObstacle }, signal) => {
  let maxSize = MAX_VIDEO_SIZE;
  const init = { maxSize, maxFps: MAX_FPS, powerOn: wake };
  const server = await startScrcpy(link, scrcpyServer, init, signal, (line) => {
    // An encoder that fails before its first frame is tried smaller, which only the log tells.
    maxSize = Number(/Retrying with -m(\d+)/.exec(line)?.[1] ?? maxSize);
    if (line.includes('INJECT_EVENTS')) onObstacle('input-blocked');
  });
  const sockets = await server.connect();
  const control = new ScrcpyControl(link, sockets.control);
  const finish = async (): Promise<void> => {
    control.end();
    await Promise.race([server.process.ended, delay(link.limits.retryMs, { signal }).catch(ignore)]);
  };

  const header = await Promise.resolve(server.options.parseVideoStreamMetadata(streamOf(sockets.first))).catch(ignore);
  const packets = header?.stream.pipeThrough(server.options.createMediaStreamTransformer()).getReader();
  for (;;) {
    const packet = (await packets?.read().catch(ignore))?.value;
    if (!packet) throw await server.failure();
    if (packet.type === 'data') {
      show({ type: 'frame', key: packet.keyframe ?? false, ptsUs: Number(packet.pts ?? 0), data: packet.data });
      continue;
    }
    // Rotation and folding restart the encoder. Its frames wait in the socket until the new display is known.
    const { size: display } = await readDisplay(link, signal);
    show({ type: 'display', size: display });
    show({ type: 'config', data: packet.data });
    // Not offered sooner, because a reset before the capture has begun crashes the server.
    onControls({
      restart: () => control.resetVideo(),
      remote: { control, geometry: () => ({ display, video: videoSizeFor(display, maxSize) }) },
      finish,
    });
  }
};
