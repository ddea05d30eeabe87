// From the paths on the command line to the flows that are to run.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { decodeText } from '../../shared/capture/decode';
import { TapscopeError } from '../../shared/errors';
import { includedAmong } from '../../shared/flow/included';
import { isPassedOver, isYaml, looksLikeFlow } from '../../shared/flow/is-flow';
import { FlowError, type Mistake } from '../../shared/flow/mistake';
import { didYouMean } from '../../shared/flow/nearest-word';
import { type FlowFile, readFlow } from '../../shared/flow/read';
import { type DiskFiles, shownPath } from './flow-files';

const MAX_FOLDERS = 2000;

export interface FoundFlows {
  flows: FlowFile[];
  /** A sentence for each kind of YAML file that is not run. */
  notes: string[];
}

export interface Tags {
  tag?: string[];
  skipTag?: string[];
}

/** In an order that is the same on every machine, since shards are cut from it. */
function yamlIn(root: string): string[] {
  const [folders, files]: [string[], string[]] = [[root], []];
  for (const folder of folders) {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      if (isPassedOver(entry.name)) continue;
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
      else if (isYaml(entry.name)) files.push(shownPath(join(folder, entry.name)));
    }
    if (folders.length > MAX_FOLDERS)
      throw new TapscopeError('too-large', `${root} has over ${MAX_FOLDERS} folders. Name the one with your flows.`);
  }
  return files.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
}

/** Does `work` for each item, and throws one error with the mistakes of them all. */
export async function withAllMistakes<Item, Result>(
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const [results, mistakes] = [[] as Result[], new Map<string, Mistake>()];
  for (const item of items) {
    try {
      results.push(await work(item));
    } catch (error) {
      if (!(error instanceof FlowError)) throw error;
      for (const mistake of error.mistakes) mistakes.set(JSON.stringify(mistake), mistake);
    }
  }
  if (mistakes.size > 0) throw new FlowError([...mistakes.values()]);
  return results;
}

/** A file that is named always runs. Of a folder, every flow runs that no other one includes. */
export async function findFlows(paths: string[], files: DiskFiles): Promise<FoundFlows> {
  const [all, named, others] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const path of paths.map(shownPath)) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw new TapscopeError('not-found', `There is no file or folder ${path}.`);
    if (!stats.isDirectory()) named.add(path);
    for (const file of stats.isDirectory() ? yamlIn(path) : [path]) {
      const text = decodeText((await files.read(file)) ?? new Uint8Array());
      (named.has(file) || looksLikeFlow(text) ? all : others).add(file);
    }
  }
  const read = await withAllMistakes([...all], async (file) => readFlow((await files.read(file)) ?? '', file));
  const included = includedAmong(read, files);
  const parts = [...all].filter((file) => included.has(file) && !named.has(file));
  const notes = [
    others.size > 0 && `Not flows, since they have no "version: 1" and no "steps:": ${[...others].join(', ')}.`,
    parts.length > 0 && `Run only within the flows that include them: ${parts.join(', ')}.`,
  ].filter((note) => note !== false);
  if (read.length === 0) {
    const nextMove = 'Make one from a recording with "tapscope export DIR --format flow".';
    throw new TapscopeError('not-found', [`There is no flow in ${paths.join(', ')}.`, ...notes, nextMove].join(' '));
  }
  return { flows: read.filter(({ file }) => !parts.includes(file)), notes };
}

/** The flows that have any wanted tag, and none that is to be skipped. */
export function withTags(flows: FlowFile[], { tag: wanted, skipTag: unwanted = [] }: Tags): FlowFile[] {
  const known = [...new Set(flows.flatMap(({ flow }) => flow.tags ?? []))];
  // A misspelt tag would quietly leave its flows untested.
  const unknown = wanted?.find((tag) => !known.includes(tag));
  if (unknown !== undefined)
    throw new TapscopeError('usage', `No flow has the tag "${unknown}". ${didYouMean(unknown, known)}`.trim());
  const hasAny = ({ flow }: FlowFile, tags: string[]): boolean => tags.some((tag) => flow.tags?.includes(tag));
  const chosen = flows.filter((one) => (!wanted || hasAny(one, wanted)) && !hasAny(one, unwanted));
  if (chosen.length === 0) throw new TapscopeError('usage', '--skip-tag leaves no flow to run.');
  return chosen;
}
