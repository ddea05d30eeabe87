import { basename, resolve } from 'node:path';
import type { Representation } from '../../shared/agent/prompt/representation';
import type { RunEvent } from '../../shared/agent/run-state';
import { TapscopeError } from '../../shared/errors';
import type { AgentUnderTest } from '../../shared/eval/meter';
import { goalOf, pickTarget } from '../../shared/eval/pick';
import { digestOf } from '../eval/digest';
import { observationOf, type OfflineTarget } from '../eval/offline-targets';
import type { Case } from '../eval/run-cases';
import type { Task } from '../eval/task';
import { type Rules, runTrial } from '../eval/trial';
import type { ModelOptions } from './model-options';

export interface EvalOptions extends ModelOptions {
  tasks?: string;
  offline?: string;
  targets?: string;
  checkHarness?: boolean;
  representations?: Representation[];
  only?: string[];
  seed: number;
  repeats: number;
  out?: string;
  list?: boolean;
  verbose?: boolean;
  json?: boolean;
  serial?: string;
}

export type Seating = (representation: Representation) => AgentUnderTest;

export function taskCase(
  task: Task,
  seed: number,
  seat: Seating,
  how: { rules: Rules; out: string; isThrownAway?: boolean; watcher?: () => (event: RunEvent) => void },
): Case {
  const { name, goal, tags, digest } = task;
  // Names come from users' files, and two may differ only in characters that a file name cannot have.
  const slug = name
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, 40);
  const stem = slug === name ? name : `${slug}-${digestOf(name).slice(0, 6)}`;
  const attempt: Case['attempt'] = (representation, signal) =>
    runTrial(task, seat(representation), how.rules, {
      out: resolve(how.out),
      recording: `runs/${stem}-${seed}-${representation}`,
      makesPage: !how.isThrownAway,
      onEvent: how.watcher?.() ?? (() => undefined),
      signal,
    });
  return { task: name, seed, goal, tags, digest, attempt };
}

export function targetCase(target: OfflineTarget, dir: string, seed: number, seat: Seating): Case {
  const { id, tags, capture, hasScreenshot } = target;
  const attempt: Case['attempt'] = async (representation, signal) =>
    pickTarget(target, await observationOf(dir, capture), representation, seat(representation), signal);
  return { task: id, seed, goal: goalOf(target), tags, digest: digestOf(target), isTextOnly: !hasScreenshot, attempt };
}

/** The items that `--only` picks, by name, tag or capture. */
export function chosen<Item extends { name: string; tags: string[]; capture?: string }>(
  items: Item[],
  only: string[] | undefined,
): Item[] {
  if (!only) return items;
  const fits = ({ name, tags, capture }: Item, word: string): boolean =>
    [name, ...tags, capture, capture && basename(capture).replace(/\.\w+$/, '')].includes(word);
  const unknown = only.find((word) => !items.some((item) => fits(item, word)));
  if (unknown)
    throw new TapscopeError('usage', `Nothing is named or tagged "${unknown}". Run with --list to see what is.`);
  return items.filter((item) => only.some((word) => fits(item, word)));
}
