// Makes docs/window.gif, the README's picture: `npm run picture`. It works the built app on the demo phone, with a fixed
// script in the model's place. The frames are screenshots with a pointer drawn in, so a slow machine makes the same film.
import { chromium, type Locator } from '@playwright/test';
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PACKAGE_ROOT } from '../main/app/paths';
import type { Reply } from '../shared/agent/prompt/reply';
import type { Point } from '../shared/geometry';
import { findBrowser } from '../test/support/programs';
import { StopMotion } from './stop-motion';

const WINDOW = { width: 1400, height: 820 };
const DISPLAY = { width: 1080, height: 2400 };
const MOST_BYTES = 3e6;

const REPLIES: Reply[] = [
  {
    reason: 'This is the half litre.',
    step: { type: 'tap', target: { id: 'button_7', label: 'Add' } },
    expect: [{ appears: 'View cart' }],
  },
  { reason: 'The milk is in the cart.', step: { type: 'tap_text', text: 'View cart' }, expect: [{ appears: 'Total' }] },
  { reason: 'It holds only the milk.', step: { type: 'tap_text', text: 'Pay' }, expect: [{ appears: 'Order placed' }] },
  { step: { type: 'done', summary: 'The milk is ordered.', evidence: [{ appears: 'Order placed' }] } },
];

const model = createServer();
const requests = on(model, 'request', { signal: AbortSignal.timeout(600_000) });
await once(model.listen(0, '127.0.0.1'), 'listening');

const home = mkdtempSync(join(tmpdir(), 'tapscope-picture-'));
const baseUrl = `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1`;
const settings = { version: 1, approval: 'risky', model: { baseUrl, name: 'a-fixed-script' } };
writeFileSync(join(home, 'settings.json'), JSON.stringify(settings));
writeFileSync(join(home, 'stand-in-server'), 'The demo phone starts from any file.');
const tapscope = (args: string[], env = {}) =>
  spawn(process.execPath, [join(PACKAGE_ROOT, 'out/main/cli.cjs'), ...args], { env: { TAPSCOPE_HOME: home, ...env } });
const phone = tapscope(['demo-phone', '--port', '0']);
const [ready] = (await once(createInterface(phone.stderr), 'line')) as [string];
const server = tapscope(['serve'], {
  ADB_SERVER_SOCKET: `tcp:${/127\.0\.0\.1:\d+/.exec(ready)![0]}`,
  SCRCPY_SERVER_PATH: join(home, 'stand-in-server'),
});
const [url] = (await once(createInterface(server.stdout), 'line')) as [string];
const browser = await chromium.launch({ executablePath: findBrowser(), args: ['--disable-gpu'] });

try {
  const page = await browser.newPage({ viewport: WINDOW });
  page.setDefaultTimeout(90_000);
  await page.goto(url);
  const film = new StopMotion(WINDOW);
  const button = (name: string): Locator => page.getByRole('button', { name, exact: true });
  const shoot = async (holdMs: number): Promise<void> => {
    await page.locator('[data-testid=freshness][data-state=fresh]').waitFor();
    await page.waitForTimeout(700);
    film.show(await page.screenshot(), holdMs);
  };
  const within = async (place: Locator, [x, y]: Point = [0.5, 0.5]): Promise<Point> => {
    const box = (await place.boundingBox())!;
    return [box.x + x * box.width, box.y + y * box.height];
  };
  const onPhone = (x: number, y: number): Promise<Point> =>
    within(page.getByTestId('picture'), [x / DISPLAY.width, y / DISPLAY.height]);
  const click = async (point: Point): Promise<void> => {
    film.moveTo(point);
    await page.mouse.click(...point);
  };
  const type = async (field: Locator, text: string): Promise<void> => {
    await click(await within(field, [0.8, 0.5]));
    for (const piece of text.match(/.{1,6}/g)!) {
      await page.keyboard.type(piece);
      film.show(await page.screenshot(), 110);
    }
  };
  /** Shoots the screen that the agent is deciding on, and then gives it the script's next reply. */
  const decide = async (holdMs: number): Promise<void> => {
    const [, response] = (await requests.next()).value as [unknown, ServerResponse];
    await shoot(holdMs);
    const message = { role: 'assistant', content: JSON.stringify(REPLIES.shift()) };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ id: 'script', choices: [{ index: 0, message, finish_reason: 'stop' }] }));
  };

  const node = (text: string): Locator => page.getByRole('option').filter({ hasText: text }).first();
  await button('No thanks').click();
  await node('"Shop"').click();
  const [, x, y] = /tap at (\d+), (\d+)/.exec(await page.getByRole('tabpanel').innerText())!;
  await button('Control').click();
  await page.mouse.click(...(await onPhone(Number(x), Number(y))));
  await node('Amul Milk').waitFor();
  await button('Inspect').click();
  await page.getByRole('tab', { name: 'Locators' }).click();

  film.caption = 'Point at the phone: see the node, its locators, and the line that a model reads';
  await page.mouse.click(...(await onPhone(540, 400)));
  await shoot(1400);
  await click(await onPhone(905, 760));
  await shoot(2600);

  film.caption = 'Paste a locator that fails: get the cause, and a fix';
  const search = page.getByPlaceholder(/^Find by/);
  await type(search, '//*[@text="Oat milk"]');
  await shoot(2400);
  await click(await within(button('Select it')));
  await shoot(1600);
  await search.fill('');
  await page.keyboard.press('Escape');

  film.caption = 'Give an agent a goal: each step is verified on the screen';
  await shoot(200);
  await type(page.getByLabel('Goal'), 'Buy half a litre of Amul Milk');
  await click(await within(button('Run')));
  for (const holdMs of [500, 1400, 1200]) await decide(holdMs);
  await button('Approve').waitFor();
  await node('"Pay"').click();
  film.caption = 'A step that may spend money waits for you';
  await shoot(2800);
  await click(await within(button('Approve')));
  await decide(900);
  await page.getByRole('group', { name: 'Its recording' }).waitFor();
  film.caption = 'Every run is recorded: replay it, keep it as a test, or share it as a demo';
  await shoot(1800);
  await click(await within(button('Share')));
  await page.getByLabel('Caption of step 1').focus();
  await page.waitForTimeout(3000);
  film.show(await page.screenshot(), 3200);

  const gif = await film.toGif();
  if (gif.length > MOST_BYTES) throw new Error(`The picture has ${gif.length} bytes. Take a scene out.`);
  writeFileSync(join(PACKAGE_ROOT, 'docs/window.gif'), gif);
  console.log(`docs/window.gif, ${(gif.length / 1e6).toFixed(2)} MB`);
} finally {
  await browser.close();
  for (const child of [server, phone]) {
    child.kill();
    await once(child, 'close');
  }
  model.close().closeAllConnections();
  rmSync(home, { recursive: true });
}
