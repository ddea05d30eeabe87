import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { available } from './available';
import { onPath, ROOT } from './programs';
import { join } from 'node:path';
import { type Env, runCli } from './cli';
import { done, launch, type Move, startModelServer, tap } from './model-server';
import { scratchDir } from './scratch';

export const BUY_MILK: Move[] = [
  launch('Shop'),
  tap('Add', { appears: 'View cart' }, '500 ml'),
  tap('Cart', { appears: 'Pay' }),
  tap('Pay', { appears: 'Order placed' }),
  done({ appears: 'Order placed' }),
];

/** Recorded at 1080x2400 and 420 dpi. */
export const CHECKOUT = join(ROOT, 'resources/examples/1-checkout');

export const hasProbe = () => available('ffprobe', onPath('ffprobe'));

/** The streams of a video, as ffprobe finds them once it has decoded every frame. */
export function probe(path: string) {
  const flags = ['-v', 'error', '-count_frames', '-show_streams', '-of', 'json'];
  return JSON.parse(execFileSync('ffprobe', [...flags, path], { encoding: 'utf8' })).streams;
}

/** All that a recording's folder holds, unpacked. */
export function everyByteOf(dir: string) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const bytesOf = (path: string) => (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path));
  return Buffer.concat(files.map(({ parentPath, name }) => bytesOf(join(parentPath, name))));
}

export async function runArguments(goal: string, script: Move[]) {
  const model = await startModelServer(script);
  const dir = join(scratchDir(), 'recording');
  const flags = ['--base-url', model.url, '--model', 'test-model', '--approve', 'never', '--json', '--record', dir];
  return { model, dir, args: ['run', goal, ...flags] };
}

export async function recordRun(env: Env, goal: string, script: Move[], ...more: string[]) {
  const { model, dir, args } = await runArguments(goal, script);
  return { model, dir, run: await runCli([...args, ...more], env) };
}

export async function exported(dir: string, format: string, ...more: string[]) {
  const out = join(scratchDir(), `export.${format}`);
  return { out, ...(await runCli(['export', dir, '--format', format, '--out', out, ...more])) };
}
