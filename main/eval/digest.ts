import { createHash } from 'node:crypto';

/** A short hash of a task's definition. */
export function digestOf(definition: unknown): string {
  return createHash('sha256').update(JSON.stringify(definition)).digest('hex').slice(0, 12);
}
