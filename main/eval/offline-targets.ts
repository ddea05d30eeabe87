import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Observation } from '../../shared/device/phones';
import type { Capture } from '../../shared/capture/capture';
import { messageOf, TapscopeError } from '../../shared/errors';
import { Random } from '../../shared/eval/random';
import { drawTargets, parseTargetFile, type PickTarget } from '../../shared/eval/targets';
import { centreOf, containsPoint, type Size } from '../../shared/geometry';
import { fitScreenshot } from '../../shared/saved/fit-screenshot';
import { loadCapture } from '../storage/capture-input';
import { readWrittenFile } from './written-file';

const DRAWN_PER_CAPTURE = 2;

export interface OfflineTarget extends PickTarget {
  /** Unique in its set. */
  id: string;
  hasScreenshot: boolean;
}

export async function observationOf(dir: string, name: string): Promise<Observation> {
  const path = join(dir, name);
  const { capture, screenshot } = await loadCapture(path);
  const size = screenshot && (await displayUnder(screenshot, capture));
  return {
    ...capture,
    ...(size && { size, screenshot }),
    id: name,
    reader: 'dump',
    settled: true,
    readAtMs: 0,
    monotonicMs: 0,
  };
}

/** The size of the display, which a capture file does not give. Undefined if the picture cannot be of this screen. */
async function displayUnder(screenshot: Uint8Array, capture: Capture): Promise<Size | undefined> {
  const { loadImage } = await import('@napi-rs/canvas');
  const image = await loadImage(Buffer.from(screenshot)).catch(() => undefined);
  const fit = image && fitScreenshot(capture, { width: image.width, height: image.height });
  return fit?.mismatch ? undefined : fit?.display;
}

/** The targets that a file names; or, with no file, some drawn from each capture in the folder. */
export async function targetsIn(dir: string, file: string | undefined, seed: number): Promise<OfflineTarget[]> {
  const names = await readdir(dir).catch((error: unknown) => {
    throw new TapscopeError(
      'unreadable',
      `${dir} is not a folder that can be read (${messageOf(error)}). Check the path.`,
    );
  });
  const written = file ?? ['targets.yaml', 'targets.yml'].map((name) => join(dir, name)).find(existsSync);
  const targets = written ? await namedTargets(dir, written) : await drawnTargets(dir, names.sort(), seed);
  if (targets.length === 0) {
    throw new TapscopeError(
      'bad-input',
      `${dir} holds no capture with a labelled control. Name targets with --targets.`,
    );
  }
  const twice = targets.find(({ id }, index) => targets.findIndex((other) => other.id === id) < index);
  if (twice) throw new TapscopeError('bad-input', `${written} lists ${twice.id} twice. Remove one.`);
  return targets;
}

function completed(target: PickTarget, { screenshot }: Observation): OfflineTarget {
  return { ...target, id: `${target.capture}: ${target.name}`, hasScreenshot: screenshot !== undefined };
}

async function namedTargets(dir: string, file: string): Promise<OfflineTarget[]> {
  const targets: OfflineTarget[] = [];
  for (const target of parseTargetFile(file, readWrittenFile(file))) {
    const capture = await observationOf(dir, target.capture);
    if (!capture.nodes.some(({ bounds }) => containsPoint(bounds, centreOf(target.bounds)))) {
      throw new TapscopeError(
        'bad-input',
        `${file}: ${target.name} lies outside ${target.capture}. Correct its bounds.`,
      );
    }
    targets.push(completed(target, capture));
  }
  return targets;
}

async function drawnTargets(dir: string, names: string[], seed: number): Promise<OfflineTarget[]> {
  const targets: OfflineTarget[] = [];
  for (const name of names.filter((other) => /\.(xml|json|tapscope)$/i.test(other))) {
    const capture = await observationOf(dir, name).catch((error: unknown) =>
      console.error(`Left out ${messageOf(error)}`),
    );
    if (!capture) continue;
    const drawn = drawTargets(name, capture, DRAWN_PER_CAPTURE, new Random(`${name} ${seed}`));
    targets.push(...drawn.map((target) => completed(target, capture)));
  }
  return targets;
}
