import type { FlowFiles } from '../../shared/flow/plan';
import { api } from '../platform/connection';

/** Paths are those of `flows.*`. One that leaves the folder keeps its `..`, and main refuses it. */
export function beside(file: string, relative: string): string {
  if (/^([a-z]:)?[\\/]/i.test(relative)) return relative;
  const parts = file.split('/').slice(0, -1);
  for (const part of relative.split(/[\\/]/)) {
    if (part === '..' && (parts.at(-1) ?? '..') !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  }
  return parts.join('/');
}

/** The open folder, for one run. It writes a file only over the text that the run has read of it. */
export function folderFiles(): FlowFiles {
  const seen = new Map<string, string | undefined>();
  return {
    beside,
    async read(path) {
      const { text } = await api.call('flows.read', { path });
      seen.set(path, text);
      return text;
    },
    async write(path, text) {
      await api.call('flows.write', { path, base: seen.get(path), text });
      seen.set(path, text);
    },
  };
}
