import { z } from 'zod';
import { TapscopeError } from '../../shared/errors';
import { explain } from '../../shared/explain/explain';
import type { Explanation } from '../../shared/explain/explanation';
import { MAX_LOCATOR_CHARACTERS } from '../../shared/locator/limits';
import { semanticNodeOf } from '../../shared/semantic/semantic';
import { printableJson } from '../../shared/text/json';
import { idOf, type Shown, withNames } from './screens';
import { READS, type Tool, tool } from './tool';

/** The explainer knows the capture's own ids, and the same id may mean another control to the client. */
function inCaptureIds(query: string, shown: Shown): string {
  const id = idOf(query.trim(), shown);
  if (id ?? !shown.names.has(query.trim())) return id ?? query;
  throw new TapscopeError('stale-id', `${query.trim()} is not on the screen now. Call map for the ids that are.`);
}

function inClientIds(explanation: Explanation, { capture, names }: Shown): Explanation & { id?: string } {
  const { message, part, raw } = explanation;
  // The failing part is the client's own words, and may hold a resource id such as button_1.
  const pieces = part ? message.split(part) : [message];
  const id = names.get(semanticNodeOf(capture, raw ?? undefined)?.id ?? '');
  return { ...explanation, message: pieces.map((piece) => withNames(piece, names)).join(part), id };
}

export const EXPLAIN_TOOL: Tool = tool(
  {
    name: 'explain',
    description:
      'Says what a text, an id or a test locator finds on the screen, or which part of it fails and what works instead. ' +
      'Takes XPath, UiSelector, and lines of Appium, Maestro, Espresso or Compose as they are.',
    annotations: READS,
    input: { query: z.string().min(1).max(MAX_LOCATOR_CHARACTERS) },
  },
  async ({ query }, session, { signal }) => {
    const shown = session.screens.show(await session.capture(false, signal));
    const { capture } = shown;
    if (capture.readFailure)
      throw new TapscopeError('not-found', `The screen could not be read: ${capture.readFailure}`);
    return printableJson(inClientIds(explain(capture, inCaptureIds(query, shown)), shown));
  },
);
