import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { PhoneId } from '../../shared/device/phones';
import { messageOf, TapscopeError } from '../../shared/errors';
import { SCRCPY_VERSION } from '../device/mirror/server-file';
import type { PhoneHub } from '../device/phone';
import type { LogFile } from '../storage/log-file';
import { DEMO_WORKER_SCRIPT } from './paths';

const SERVER_NAME = 'Demo';

/** The demo phone runs no Java, so any bytes will do. They belong to its adb server alone, and reach no real phone. */
const STAND_IN = { bytes: new TextEncoder().encode('A stand-in for the scrcpy server.\n'), version: SCRCPY_VERSION };

export interface EmbeddedDemo {
  phone: PhoneId;
  /** Answers each `DemoRequest` with the phone's state. */
  worker: Worker;
  close(): Promise<unknown>;
}

/** Starts the demo phone, and has the hub follow it as it would any adb server. */
export async function startEmbeddedDemo(hub: PhoneHub, log: LogFile): Promise<EmbeddedDemo> {
  const worker = new Worker(DEMO_WORKER_SCRIPT);
  // Without a listener, a crash in the thread would take the app with it. The hub reports the lost server.
  worker.on('error', (error) => log.write('demo phone', error));
  try {
    const [port] = (await once(worker, 'message')) as [number];
    await hub.follow({
      name: SERVER_NAME,
      host: '127.0.0.1',
      port,
      start: false,
      isFallback: true,
      scrcpyServer: () => Promise.resolve(STAND_IN),
    });
    const phone = hub.list().phones.find(({ server }) => server === SERVER_NAME);
    if (!phone) throw new Error('its adb server lists no phone');
    return { phone: phone.id, worker, close: () => worker.terminate() };
  } catch (error) {
    await worker.terminate();
    throw new TapscopeError(
      'demo-failed',
      `The demo phone did not start (${messageOf(error)}). Install Tapscope again.`,
    );
  }
}
