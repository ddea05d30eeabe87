import { onTestFinished } from 'vitest';
import { App } from '../../main/app/app';
import { connect } from '../../main/app/connect';
import { openRecording } from '../../main/recording/open';
import type { MirrorInput } from '../../shared/device/mirror';
import type { Point } from '../../shared/geometry';
import { channelPair } from '../../shared/rpc/channel';
import { connectApi } from '../../shared/rpc/client';
import { semanticOf } from '../../shared/semantic/semantic';
import { phoneAndEnv } from './window';

export const display = { width: 360, height: 800 };

/** The app in this process, with a small demo phone to drive by hand. */
export async function startByHand(settings = {}, options: Parameters<typeof phoneAndEnv>[0] = {}) {
  const { size = display } = options;
  const { phone: demo, env } = await phoneAndEnv({ densityDpi: 140, ...options, size }, settings);
  const app = new App(env);
  onTestFinished(() => app.close());
  const join = () => {
    const { ends } = channelPair();
    connect(app, ends[0]);
    return connectApi(ends[1]);
  };
  const api = join();
  await app.followAdb();
  const phone = await api.call('phones.choose', {});
  const send = (...inputs: MirrorInput[]) =>
    Promise.all(inputs.map((input) => api.call('phone.input', { phone, input })));
  const finger = (phase: 'down' | 'move' | 'up', point: Point) =>
    ({ type: 'touch', phase, point, display: size }) as const;
  const tap = async (label: RegExp) => {
    const { nodes } = semanticOf(await app.hub.phone(phone).capture({ settle: true }));
    const { tap: point } = nodes.find((node) => node.actions.length > 0 && label.test(`${node.role} ${node.label}`))!;
    await send(finger('down', point), finger('up', point));
  };
  const descriptionsOf = (dir?: string) => openRecording(dir!).recording.steps.map(({ description }) => description);
  return { app, demo, api, join, phone, send, finger, tap, descriptionsOf };
}
