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

type Part = 'overlay' | 'raw' | 'semantic';

declare const shownAtMs: Record<Part, number[]>;

/** Notes the end of each frame in which the overlay stops being stale, or the text of a pane changes. */
function watchWindow(page: Page) {
  return page.evaluate(() => {
    Object.assign(window, { shownAtMs: { overlay: [], raw: [], semantic: [] } });
    const watch = (part: Part, selector: string, changes: MutationObserverInit) => {
      const element = document.querySelector(selector)!;
      new MutationObserver(() => {
        if (element.hasAttribute('data-stale')) return;
        requestAnimationFrame(() => setTimeout(() => shownAtMs[part].push(Date.now())));
      }).observe(element, changes);
    };
    const text = { subtree: true, childList: true, characterData: true };
    watch('overlay', '[data-testid=overlay]', { attributeFilter: ['data-stale'] });
    watch('raw', '[aria-label="Raw nodes"]', text);
    watch('semantic', '[aria-label="Semantic nodes"]', text);
  });
}

async function firstShownAtMs(page: Page, part: Part, afterMs: number) {
  const found = await page.waitForFunction(
    ([part, afterMs]) => shownAtMs[part].find((ms) => ms > afterMs),
    [part, afterMs] as const,
    { polling: 100 },
  );
  return (await found.jsonValue())!;
}

async function measure([config, ...frames]: Packet[], reader: 'fast' | 'dump', nodes: 50 | 505): Promise<Figure[]> {
  await using scope = new AsyncDisposableStack();
  // Every label differs from the screen before, so that nothing of the last tree can be kept. So does the first
  // empty id, since the raw pane draws only its top rows, which have no labels.
  const folder = scratch(scope);
  const xml = readFileSync(screenPath(nodes), 'utf8');
  for (let at = 0; at <= ROUNDS[reader] + 1; at++) {
    const labelled = xml.replace(/ (text|content-desc)="(?!")/g, `$&${String.fromCharCode(97 + at)} `);
    writeFileSync(join(folder, `${100 + at}.xml`), labelled.replace('resource-id=""', `resource-id="screen${at}"`));
  }
  const port = await startPhone(scope, '--screens', folder, '--fault', 'real-latency');
  const tap = await tapWire(scope, port);
  const { page } = await openOnPhone(scope, envFor(scope, tap.port), reader);
  const phone = clientFor({ host: '127.0.0.1', port }, new AbortController().signal).getDevice('DEMO0001');
  await watchWindow(page);
  tap.onPhoneVideo = () => undefined;
  tap.sendVideo(config!, 0);

  const [turns = []] = await takeTurns(ROUNDS[reader], async () => {
    const calmMs = reader === 'dump' ? 3500 : 1200;
    await until('the reads to end', () => tap.since(Date.now() - calmMs).length === 0);
    await inSync(page);
    const tappedAtMs = Date.now();
    await (await phone.shell('input tap 500 1000')).toArray();
    await sleep(300);
    let sent = 0;
    await atFrameRate(frames.length, () => tap.sendVideo(frames[sent]!, ++sent * 16_667));
    const settledAtMs = Date.now();
    const atMs = await firstShownAtMs(page, 'overlay', settledAtMs);
    const filledAtMs = Math.max(
      atMs,
      await firstShownAtMs(page, 'raw', tappedAtMs),
      await firstShownAtMs(page, 'semantic', tappedAtMs),
    );
    const read = tap
      .since(settledAtMs)
      .findLast((exchange) => isTreeRead(exchange) && exchange.toMs - exchange.fromMs > 100 && exchange.toMs <= atMs)!;
    return { boxesMs: atMs - settledAtMs, panesMs: filledAtMs - settledAtMs, phoneMs: read.toMs - read.fromMs };
  });
  const figure = (what: string, time: 'boxesMs' | 'panesMs'): Figure => ({
    what: `${what}: ms over the phone's time, ${reader === 'fast' ? 'fast reader' : 'dump'}, ${nodes} nodes`,
    value: median(turns.map((turn) => turn[time] - turn.phoneMs)),
    detail: `${median(turns.map((turn) => turn[time]))} - ${median(turns.map(({ phoneMs }) => phoneMs))} ms`,
  });
  return [{ ...figure('boxes', 'boxesMs'), atMost: 75 }, figure('panes', 'panesMs')];
}

/**
 * From the last frame of a transition to the frame that shows the new boxes, and to the one by which the raw and
 * semantic panes show the new tree too, on a phone as slow as a real one.
 */
export const overlay: Benchmark = async () => {
  const clip = makeClip(TRANSITION_SECONDS);
  return [await measure(clip, 'dump', 505), await measure(clip, 'fast', 50), await measure(clip, 'fast', 505)].flat();
};
