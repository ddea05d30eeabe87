import { gunzipSync, unzipSync } from 'fflate';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { findFfmpeg } from '../../../main/demo-export/ffmpeg';
import { nodeHost } from '../../../main/demo-export/node-host';
import { openRecording } from '../../../main/recording/open';
import { openDemo } from '../../../shared/demo/composer';
import { NO_EDITS } from '../../../shared/demo/edits';
import { frameTimes, VIDEO_FPS } from '../../../shared/demo/frames';
import { findPersonalData } from '../../../shared/demo/hide/offers';
import { Pictures } from '../../../shared/demo/pictures';
import { sceneAt } from '../../../shared/demo/scene';
import { EXPORT_FORMATS } from '../../../shared/recording/export/formats';
import { prepareExport } from '../../../shared/recording/export/prepare';
import { readCapture } from '../../../shared/recording/source';
import { display, startByHand } from '../../support/by-hand';
import { runCli } from '../../support/cli';
import { CHECKOUT, exported } from '../../support/recordings';

const host = nodeHost(findFfmpeg());

function lumaOf(bitmap) {
  const canvas = host.createCanvas(display);
  canvas.context.drawImage(bitmap.image, 0, 0, display.width, display.height);
  return Uint8Array.from(canvas.pixels()).filter((_, at) => at % 4 === 1);
}

/** The height at which a picture shows what `sample` has in `box`, if it does. */
function findIn(luma, sample, [left, top, right, bottom]) {
  const count = (right - left) * (bottom - top);
  for (let y = 0; y + bottom - top <= display.height; y++) {
    let differing = 0;
    for (let row = 0; row < bottom - top; row++)
      for (let x = left; x < right; x++)
        if (Math.abs(luma[(y + row) * display.width + x] - sample[(top + row) * display.width + x]) > 110) differing++;
    if (differing < count * 0.03) return y;
  }
}

/** Each different picture of the phone in a demo's frames. */
async function picturesOf(source) {
  const demo = await openDemo(source, host, { hasSound: false });
  const [pictures, seen] = [new Pictures(source, host), new Map()];
  for await (const demoMs of frameTimes(demo.timeline, VIDEO_FPS, {})) {
    const { picture, recordingMs } = sceneAt(demo.story, demo.timeline, demoMs);
    const shown = await pictures.get(picture, recordingMs);
    if (typeof shown.picture !== 'string' && !seen.has(shown.key))
      seen.set(shown.key, { kind: picture.kind, luma: lumaOf(shown.picture) });
  }
  pictures.close();
  return [...seen.values()];
}

/** A file with all that is packed in it unpacked. */
function textOf(bytes) {
  if (bytes[0] === 0x1f && bytes[1] === 0x8b) return textOf(gunzipSync(bytes));
  if (bytes[0] === 0x50 && bytes[1] === 0x4b) return Object.values(unzipSync(bytes)).map(textOf).join('\n');
  const text = Buffer.from(bytes).toString();
  const inPage = [...text.matchAll(/\.gz">([\w+/=]+)</g)].map(([, it]) => textOf(Buffer.from(it, 'base64')));
  return [text, ...inPage].join('\n');
}

const allBeside = (out) =>
  readdirSync(dirname(out))
    .map((name) => textOf(readFileSync(join(dirname(out), name))))
    .join('\n');

test('a hidden text is in no frame, during a scroll either, and in no file of any export', async () => {
  const { api, phone, send, finger, tap } = await startByHand();
  const act = (step) => api.call('phone.act', { phone, captureId: '', step });
  await api.call('record.start', { phone });
  await act({ type: 'launch_app', app: 'Shop' });
  await send(finger('down', [180, 600]));
  for (let y = 580; y >= 420; y -= 20) {
    await send(finger('move', [180, y]));
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  await send(finger('up', [180, 420]));
  await act({ type: 'launch_app', app: 'Notes' });
  await tap(/new note/i);
  await tap(/^input title/i);
  await send({ type: 'text', text: 'Asha Raman' });
  const { recording: dir } = await api.call('record.stop', { phone });

  const whole = openRecording(dir);
  const shop = whole.recording.steps[0].after;
  const { bounds } = (await readCapture(whole, shop)).nodes.find(({ text }) => text === 'Cheddar Cheese');
  const box = [bounds[0], bounds[1], bounds[0] + 100, bounds[3]];
  const sample = lumaOf(await host.decodePicture(await whole.read(shop.picture)));
  const placesIn = (pictures) => new Set(pictures.flatMap(({ luma }) => findIn(luma, sample, box) ?? []));
  // Unhidden, it is found on its way, where no tree saw it.
  expect(placesIn(await picturesOf(whole)).size).toBeGreaterThan(2);

  const edits = { ...NO_EDITS, hidden: [{ text: 'cheddar cheese' }, { text: 'Asha Raman' }] };
  const shared = await prepareExport({ ...whole, recording: { ...whole.recording, edits } }, 'demo', {}, host);
  const pictures = await picturesOf(shared);
  expect([...placesIn(pictures)]).toEqual([]);
  // A step between two screens with nothing to hide keeps its video, and the rest of the shop is still on show.
  expect(pictures.some(({ kind }) => kind === 'video')).toBe(true);
  const price = [box[0], box[1] - 240, box[2], box[1] - 140];
  expect(pictures.some(({ luma }) => findIn(luma, sample, price) !== undefined)).toBe(true);

  expect(allBeside((await exported(dir, 'archive')).out)).toMatch(/Cheddar[^]*Asha/);
  const formats = Object.keys(EXPORT_FORMATS).filter((format) => format !== 'demo' && format !== 'gif');
  for (const format of formats) {
    const { out, status, stderr } = await exported(dir, format, '--hide', 'cheddar cheese', '--hide', 'Asha Raman');
    expect(status, stderr).toBe(0);
    expect(/cheddar|\basha\b|raman\b/i.exec(allBeside(out))?.[0], format).toBeUndefined();
    if (format !== 'archive') continue;
    const imported = openRecording((await runCli(['import', out])).stdout.trim());
    expect([imported.recording.video, imported.recording.edits.hidden]).toEqual([[], []]);
    expect((await findPersonalData(imported)).filter(({ kind }) => kind === 'typed')).toEqual([]);
    for (const { after } of imported.recording.steps)
      expect(findIn(lumaOf(await host.decodePicture(await imported.read(after.picture))), sample, box)).toBeUndefined();
  }
});

test("an agent's prompts, reasons and goal lose a hidden text, and one that is nowhere is pointed out", async () => {
  expect(allBeside((await exported(CHECKOUT, 'archive')).out)).toMatch(/Amul/);
  const { out, stderr } = await exported(CHECKOUT, 'archive', '--hide', 'amul', '--hide', 'Zebedee');
  expect(/amul/i.exec(allBeside(out))?.[0]).toBeUndefined();
  expect(stderr).toContain('"Zebedee" is nowhere in this recording');
  expect(stderr).not.toContain('"amul"');
});
