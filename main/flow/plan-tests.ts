// Everything that `tapscope test` can refuse before it touches a phone.
import { decodeText } from '../../shared/capture/decode';
import { TapscopeError } from '../../shared/errors';
import { didYouMean } from '../../shared/flow/nearest-word';
import { type FlowPlan, planFlow } from '../../shared/flow/plan';
import { namesIn } from '../../shared/flow/variables';
import { findFlows, type Tags, withAllMistakes, withTags } from './find-flows';
import type { DiskFiles } from './flow-files';
import { shardOf } from './schedule';

export interface Selection extends Tags {
  var?: string[];
  shard?: { index: number; total: number };
}

/** A mistake is told by its place, since the text may be a secret. */
function variablesFrom(flags: string[]): Record<string, string> {
  return Object.fromEntries(
    flags.map((flag, at) => {
      const [, name, value = ''] = /^([^\s=]+)=(.*)$/s.exec(flag) ?? [];
      if (name) return [name, value];
      throw new TapscopeError('usage', `--var number ${at + 1} is not NAME=VALUE. Put no space around the =.`);
    }),
  );
}

/** A misspelt name would leave the file's own value in force, and the wrong thing tested. */
function notesOnUnused(vars: Record<string, string>, files: DiskFiles): string[] {
  const used = namesIn([...files.contents.values()].map((bytes) => (bytes ? decodeText(bytes) : '')));
  return Object.keys(vars)
    .filter((name) => !used.includes(name))
    .map((name) => `No flow uses the variable "${name}". ${didYouMean(name, used)}`.trim());
}

export async function planTests(
  paths: string[],
  selection: Selection,
  files: DiskFiles,
  env: NodeJS.ProcessEnv,
): Promise<{ plans: FlowPlan[]; notes: string[] }> {
  const vars = variablesFrom(selection.var ?? []);
  const { flows, notes } = await findFlows(paths, files);
  const tagged = withTags(flows, selection);
  const chosen = selection.shard ? shardOf(tagged, selection.shard) : tagged;
  const plans = await withAllMistakes(chosen, (flow) => planFlow(flow, { vars, env, files }));
  if (plans.length === 0) notes.push('There are more shards than flows, and this one has none.');
  return { plans, notes: [...notes, ...notesOnUnused(vars, files)] };
}
