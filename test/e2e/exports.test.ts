import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { onTestFinished, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { openRecording } from '../../main/recording/open';
import { rawXmlOf } from '../../shared/capture/raw-xml';
import { readStep } from '../../shared/recording/source';
import { button, dump, text } from '../shared/capture/build';
import { outsideEvaluator } from '../shared/locator/outside';
import { done } from '../support/model-server';
import { ROOT } from '../support/programs';
import { CHECKOUT, exported, recordRun } from '../support/recordings';
import { scratchDir } from '../support/scratch';
import { expect, launchBrowser, phoneAndEnv } from '../support/window';

const HOSTILE = `</script><img src=x onerror="window.hit=1"> '); hit(); // \${hit()} */`;

async function openOffline(path: string) {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await (await browser.newContext({ offline: true })).newPage();
  const complaints: string[] = [];
  page.on('request', (request) => /^(file|blob|data):/.test(request.url()) || complaints.push(request.url()));
  page.on('pageerror', ({ message }) => complaints.push(message));
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await page.goto(pathToFileURL(path).href);
  onTestFinished(() => expect(complaints).toEqual([]));
  return page;
}

/** Runs an exported WebdriverIO spec against a driver that only notes what it is asked. */
async function callsOf(path: string) {
  const calls: string[][] = [];
  const noting = (...subject: string[]): object =>
    new Proxy(
      { subject },
      {
        get: (_, name: string) =>
          name === 'subject' ? subject : (...args: string[]) => void calls.push([name, ...subject, ...args]),
      },
    );
  const driver = new Proxy({}, { get: (_, name: string) => (name === '$' ? noting : Reflect.get(noting(), name)) });
  let running: unknown;
  const code = readFileSync(path, 'utf8').replace(/^import .*/, '');
  const run = (_title: string, body: () => unknown) => body();
  new Function('driver', 'expect', 'describe', 'it', code)(
    driver,
    (it: object) => it,
    run,
    (title: string, body: () => unknown) => (running = run(title, body)),
  );
  await running;
  return calls;
}

test('a hostile label stays text in the page and in both tests', async () => {
  const screensDir = scratchDir();
  writeFileSync(join(screensDir, '1.xml'), dump(button(HOSTILE, [0, 200, 1080, 400])));
  writeFileSync(join(screensDir, '2.xml'), dump(text(`Got ${HOSTILE}`, [0, 200, 1080, 400])));
  const { env } = await phoneAndEnv({ screensDir });
  const appears = { appears: `Got ${HOSTILE}` };
  const script = [{ step: { type: 'tap', target: { id: 'button_1' } }, expect: [appears] }, done(appears)];
  const { dir } = await recordRun(env, HOSTILE, script, '--no-video');
  const [html, maestro, appium] = await Promise.all(
    ['html', 'maestro', 'appium'].map((format) => exported(dir, format)),
  );

  const page = await openOffline(html!.out);
  await expect(page.getByRole('heading', { name: HOSTILE })).toBeVisible();
  await page.getByRole('tab', { name: 'Screen' }).click();
  await page.getByTestId('boxes').locator('rect').first().click();
  for (const name of ['Semantic view', 'Raw tree'])
    await expect(page.getByRole('group', { name }).locator('[aria-current=true]').first()).toContainText(/button/i);
  await expect(page.getByRole('group', { name: 'Raw tree' })).toContainText('</script><img src=x onerror=');
  expect(await page.evaluate('[window.hit, document.images.length]')).toEqual([undefined, 0]);

  const [head, flow] = parseAllDocuments(readFileSync(maestro!.out, 'utf8')).map((document) => document.toJS());
  expect(flow.map((command: object) => Object.keys(command)[0])).toEqual(['launchApp', 'tapOn', 'assertVisible']);
  expect(HOSTILE).toMatch(new RegExp(`^${flow[1].tapOn.text}$`));
  expect(`Got ${HOSTILE}`).toMatch(new RegExp(`^${flow[2].assertVisible.text}$`));
  expect(head.name).toBe(HOSTILE.replace('$', '\\$'));

  const [, , click, check] = await callsOf(appium!.out);
  expect(click).toEqual(['click', expect.stringContaining('</script><img src=x')]);
  const select = outsideEvaluator(readFileSync(join(screensDir, '2.xml'), 'utf8'));
  expect([check![0], select({ strategy: 'xpath', value: check![1]! })]).toEqual(['toExist', [1]]);
});

test('the page plays video and voice to the end with the network off', async () => {
  const page = await openOffline((await exported(join(ROOT, 'test/fixtures/recordings/version-1'), 'html')).out);
  const canvas = page.getByRole('img', { name: "The phone's screen" });
  await expect(canvas).toHaveAttribute('data-shows', 'before 1');
  await page.getByLabel('Speed').selectOption('4');
  await page.getByRole('button', { name: 'Play' }).click();
  await expect(canvas).toHaveAttribute('data-shows', 'video 2');
  await expect(page.getByRole('button', { name: 'Play' })).toBeVisible();
  expect(await page.locator('audio').evaluate((audio: HTMLAudioElement) => audio.played.length)).toBeGreaterThan(0);
  // Shop's header is green, and the home screen that the video begins with is blue.
  const [red, green, blue] = await canvas.evaluate((it: HTMLCanvasElement) => [
    ...it.getContext('2d')!.getImageData(it.width / 2, it.height / 16, 1, 1).data,
  ]);
  expect(green).toBeGreaterThan(Math.max(red!, blue!));
});

test('the Appium test names a product by its words, and asserts each verified step', async () => {
  const calls = await callsOf((await exported(CHECKOUT, 'appium')).out);
  const steps = ['execute execute waitUntil', 'click toExist', 'click toHaveText', 'click toExist'];
  expect(calls.map(([name]) => name).join(' ')).toBe(steps.join(' '));
  const source = openRecording(CHECKOUT);
  const { turn, before } = await readStep(source, source.recording.steps[1]!);
  const value = calls[3]![1]!;
  expect(value).toMatch(/"Amul Milk".*"500 ml"/);
  expect(outsideEvaluator(rawXmlOf(before!))({ strategy: 'xpath', value })).toEqual([turn.proposal!.node!.raw[0]]);
});
