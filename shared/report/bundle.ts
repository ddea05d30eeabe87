import { strToU8, zipSync } from 'fflate';

/** The files of a report, by name. They go into one folder or one zip. */
export type Bundle = Record<string, string | Uint8Array>;

/** A raw node to outline in a report's picture. */
export interface Mark {
  raw: number;
  label: string;
}

export function zipBundle(bundle: Bundle): Uint8Array {
  const files = Object.entries(bundle).map(
    ([name, file]) => [name, typeof file === 'string' ? strToU8(file) : file] as const,
  );
  return zipSync(Object.fromEntries(files));
}
