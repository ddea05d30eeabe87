import type { Page } from '@playwright/test';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { clientFor } from '../../main/device/adb/client';
import { type Benchmark, type Figure, median, takeTurns } from './measure';
import { atFrameRate, makeClip, type Packet } from './rig/clip';
import { envFor, scratch, startPhone, until } from './rig/programs';
import { screenPath } from './rig/screens';
import { inSync, openOnPhone } from './rig/windows';
import { isTreeRead, tapWire } from './rig/wire-tap';

const TRANSITION_SECONDS = 0.3;
const ROUNDS = { fast: 21, dump: 3 };

declare const freshAtMs: number[];

/** Notes the end of each frame in which the overlay stops being stale. */
function watchOverlay(page: Page) {
  return page.evaluate(() => {
    Object.assign(window, { freshAtMs: [] });
    const overlay = document.querySelector('[data-testid=overlay]')!;
    new MutationObserver(() => {
      if (overlay.hasAttribute('data-stale')) return;
      requestAnimationFrame(() => setTimeout(() => freshAtMs.push(Date.now())));
    }).observe(overlay, { attributeFilter: ['data-stale'] });
  });
}

async function measure([config, ...frames]: Packet[], reader: 'fast' | 'dump', nodes: 50 | 505): Promise<Figure> {
  await using scope = new AsyncDisposableStack();
  // Every label differs from the screen before, so that nothing of the last tree can be kept.
  const folder = scratch(scope);
  const xml = readFileSync(screenPath(nodes), 'utf8');
  for (let at = 0; at <= ROUNDS[reader] + 1; at++) {
    const labelled = xml.replace(/ (text|content-desc)="(?!")/g, `$&${String.fromCharCode(97 + at)} `);
    writeFileSync(join(folder, `${100 + at}.xml`), labelled);
  }
  const port = await startPhone(scope, '--screens', folder, '--fault', 'real-latency');
  const tap = await tapWire(scope, port);
  const { page } = await openOnPhone(scope, envFor(scope, tap.port), reader);
  const phone = clientFor({ host: '127.0.0.1', port }, new AbortController().signal).getDevice('DEMO0001');
  await watchOverlay(page);
  tap.onPhoneVideo = () => undefined;
  tap.sendVideo(config!, 0);

  const [turns = []] = await takeTurns(ROUNDS[reader], async () => {
    const calmMs = reader === 'dump' ? 3500 : 1200;
    await until('the reads to end', () => tap.since(Date.now() - calmMs).length === 0);
    await inSync(page);
    await (await phone.shell('input tap 500 1000')).toArray();
    await sleep(300);
    let sent = 0;
    await atFrameRate(frames.length, () => tap.sendVideo(frames[sent]!, ++sent * 16_667));
    const settledAtMs = Date.now();
    const atMs = await page.evaluate(async (after) => {
      while (!freshAtMs.some((ms) => ms > after)) await new Promise((resolve) => setTimeout(resolve, 100));
      return freshAtMs.find((ms) => ms > after)!;
    }, settledAtMs);
    const read = tap
      .since(settledAtMs)
      .findLast((exchange) => isTreeRead(exchange) && exchange.toMs - exchange.fromMs > 100 && exchange.toMs <= atMs)!;
    return { oursMs: atMs - settledAtMs, phoneMs: read.toMs - read.fromMs };
  });
  return {
    what: `ms over the phone's own time, ${reader === 'fast' ? 'fast reader' : 'dump'}, ${nodes} nodes`,
    value: median(turns.map(({ oursMs, phoneMs }) => oursMs - phoneMs)),
    detail: `${median(turns.map(({ oursMs }) => oursMs))} - ${median(turns.map(({ phoneMs }) => phoneMs))} ms`,
    atMost: 50,
  };
}

/** From the last frame of a transition to the frame that shows the new boxes, on a phone as slow as a real one. */
export const overlay: Benchmark = async () => {
  const clip = makeClip(TRANSITION_SECONDS);
  return [await measure(clip, 'dump', 505), await measure(clip, 'fast', 50), await measure(clip, 'fast', 505)];
};
