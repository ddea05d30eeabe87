import { parentPort } from 'node:worker_threads';
import { type Contents, startDemoPhone } from '../demo-phone';

export type { DemoPhoneState } from '../demo-phone';

/** Each is answered with the phone's state, by which an evaluation judges. */
export interface DemoRequest {
  /** The shop's products, in a new order. */
  stock?: string[];
  contents?: Contents;
  clipboard?: string;
  /** Sets the clock, and its zone to UTC. */
  nowMs?: number;
  /** A new phone takes its place, as if one had been unplugged and another plugged in. */
  reset?: boolean;
}

// The demo phone runs in this worker thread, so that drawing and encoding its screen never slows the app.
let ready = startDemoPhone({ port: 0 });
void ready.then(({ port }) => parentPort?.postMessage(port));

parentPort?.on('message', ({ stock, contents, clipboard, nowMs, reset }: DemoRequest) => {
  if (reset) ready = ready.then((old) => old.close().then(() => startDemoPhone({ port: old.port })));
  void ready.then((phone) => {
    if (stock) phone.stockShop(stock);
    if (contents) phone.addContents(contents);
    if (clipboard !== undefined) phone.setClipboard(clipboard);
    if (nowMs !== undefined) phone.setClock(new Date(nowMs), 'UTC');
    parentPort?.postMessage(phone.state);
  });
});
