import type { Capture } from '../capture/capture';
import { evaluateQuery } from '../locator/evaluate';
import { matchesOfText } from './text-matches';

/** The raw nodes that a locator, a semantic id or a text finds, in document order. Throws for a malformed locator. */
export function matchesOf(capture: Capture, query: string): number[] {
  return evaluateQuery(capture, query) ?? matchesOfText(capture, query);
}
