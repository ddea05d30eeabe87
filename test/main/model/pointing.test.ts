import { createCanvas, loadImage } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { pointingFor, readPoints } from '../../../main/model/pointing';
import { completion, Shown } from '../../support/model-server';
import { modelsOn, signal } from './models-on';

const display = { width: 1080, height: 2400 };
const picture = { png: createCanvas(display.width, display.height).toBuffer('image/png'), display };
const pointing = (name: string, size = display) => pointingFor({ name, provider: 'openai-compatible' }, size);

test.each([
  ['pixels', 'claude-sonnet-4-5 anthropic/claude-opus-4.1 us.anthropic.claude-3-7-sonnet-20250219-v1:0'],
  ['pixels', 'gpt-4o openai/gpt-5-mini chatgpt-4o-latest o3 openai/o4-mini'],
  ['pixels', 'qwen2.5vl:7b qwen/qwen2.5-vl-72b-instruct qwen/qwen-2.5-vl-7b-instruct Qwen2.5-VL-3B-Q4_K_M.gguf'],
  ['thousandths', 'gemini-2.5-flash google/gemma-3-27b-it qwen3-vl:8b qwen/qwen3-vl-30b qwen2-vl-7b z-ai/glm-4.5v'],
  ['thousandths', 'qwen3.5-9b-claude-4.6-opus-distilled llava-gptq molmo2 my-model'],
])('%s: %s', (unit, names) => {
  for (const name of names.split(' ')) expect(pointing(name).unit, name).toBe(unit);
});

test.each(['claude-sonnet-4-5', 'gpt-5', 'qwen2.5vl:7b'])(
  '%s is told the size, and its pixels are mapped',
  async (name) => {
    const { models } = await modelsOn(
      async (request) => {
        const { images, system } = new Shown(request);
        const { width, height } = await loadImage(images[0]!);
        expect(system).toContain(`${width}x${height} pixels`);
        expect(system).not.toContain('1000');
        return completion(JSON.stringify({ points: [{ x: width / 2, y: height / 2 }] }));
      },
      { name, seesImages: true },
    );
    expect((await models.locate(picture, 'the centre', signal)).points).toEqual([[540, 1200]]);
  },
);

test.each([
  [1080, 2400],
  [2400, 1080],
  [2560, 1600],
  [2076, 2152],
  [480, 800],
  [454, 454],
])('a %ix%i display is sent at a size that no server changes', (width, height) => {
  const patches = (size: typeof display, px: number) => Math.ceil(size.width / px) * Math.ceil(size.height / px);
  expect(patches(pointing('claude-haiku-4-5', { width, height }).sent, 28)).toBeLessThanOrEqual(1568);
  const gpt = pointing('gpt-4o', { width, height }).sent;
  expect(Math.min(gpt.width, gpt.height)).toBeLessThanOrEqual(768);
  expect(patches(gpt, 32)).toBeLessThanOrEqual(1536);
  const qwen = pointing('qwen2.5vl', { width, height }).sent;
  expect([qwen.width % 28, qwen.height % 28]).toEqual([0, 0]);
  expect(patches(qwen, 28)).toBeGreaterThanOrEqual(1024);
  expect(patches(qwen, 28)).toBeLessThanOrEqual(1280);
});

test.each([
  ['gemini-2.5-pro', '{"points":[{"point":[250,500]}]}'],
  ['gemini-2.5-pro', '{"points":[{"x":500,"y":250}]}'],
  ['gemini-2.5-pro', '```json\n[{"box_2d":[200,400,300,600],"label":"icon"}]\n```'],
  ['qwen3-vl', '[{"point_2d":[500,250],"label":"icon"}]'],
  ['qwen3-vl', '{"bbox_2d":[400,200,600,300]}'],
  ['other', '{"points":[[500,"250"]]}'],
])('%s may answer %s', (name, reply) => {
  expect(readPoints(reply, pointing(name), display)).toEqual([[540, 600]]);
});

test('no match, a point out of range and an unreadable answer are told apart', () => {
  const read = (name: string, reply: string) => () => readPoints(reply, pointing(name), display);
  expect(read('gpt-5', '{"points":[]}')()).toEqual([]);
  expect(read('gpt-5', '{"points":[{"x":900,"y":10}]}')).toThrow(/900, 10, which is out of range.*630x1400/);
  expect(read('other', '{"points":[{"x":300,"y":1200}]}')).toThrow(/out of range.*0 to 1000/);
  expect(read('other', '{"points":[{"x":0.5,"y":0.25}]}')).toThrow('out of range');
  expect(read('other', '{"points":[{"x":"left"}]}')).toThrow('no readable point');
});
