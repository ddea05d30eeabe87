import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { available } from './available';

/** Captures of real screens. They belong to their authors, so they lie beside the project and not in it. */
export const CORPUS = process.env.TAPSCOPE_CORPUS ?? resolve(import.meta.dirname, '../../../shared/corpus');

export const hasCorpus = available(`the corpus at ${CORPUS}`, existsSync(CORPUS));

export const corpusPath = (name: string) => join(CORPUS, name);

/** Names relative to the corpus, such as `screens/clock-main.xml`. */
export function corpusFiles(pattern: RegExp) {
  if (!hasCorpus) return [];
  return readdirSync(CORPUS, { recursive: true, encoding: 'utf8' })
    .filter((name) => pattern.test(name))
    .sort();
}

/** A file of the reference material that lies beside the corpus, such as `cases/caption-row.xml`. */
export const referencePath = (name: string) => join(CORPUS, '..', name);
