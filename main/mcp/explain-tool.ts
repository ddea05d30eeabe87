import { stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { z } from 'zod';
import { TapscopeError } from '../../shared/errors';
import { explainAcross } from '../../shared/explain/across-versions';
import { explain } from '../../shared/explain/explain';
import type { Explanation } from '../../shared/explain/explanation';
import { MAX_LOCATOR_CHARACTERS } from '../../shared/locator/limits';
import type { SavedCapture } from '../../shared/saved/saved-capture';
import { semanticNodeOf } from '../../shared/semantic/semantic';
import { printableJson } from '../../shared/text/json';
import { decodeVersions } from '../pictures/pixels';
import { loadCapture } from '../storage/capture-input';
import { ignore } from '../waiting';
import { idOf, type Shown, withNames } from './screens';
import { badInput, READS, type Tool, tool, words } from './tool';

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

/** The server's own input is a pipe that carries the client's calls, so no pipe or device is read. */
async function load(given: string): ReturnType<typeof loadCapture> {
  const path = resolve(given);
  const stats = await stat(path).catch(ignore);
  if (stats && !stats.isFile() && !stats.isDirectory()) throw badInput(`${path} is no file or folder.`);
  return loadCapture(path);
}

export const EXPLAIN_TOOL: Tool = tool(
  {
    name: 'explain',
    description:
      'Says what a text, an id or a test locator finds on the screen, or which part of it fails and what works instead. ' +
      'Takes XPath, UiSelector, and lines of Appium, Maestro, Espresso or Compose as they are.',
    annotations: READS,
    input: {
      query: z.string().min(1).max(MAX_LOCATOR_CHARACTERS),
      file: words.optional().describe("A saved screen, or a failed test's log or folder, to use in place of the phone"),
      was: words.optional().describe('A saved screen on which the query worked. The answer then says what changed'),
    },
  },
  async ({ query, file, was }, session, { signal }) => {
    const earlier = was === undefined ? undefined : await load(was);
    const answer = async (now: SavedCapture, asked: string): Promise<Explanation> =>
      earlier ? explainAcross(...(await decodeVersions(earlier, now)), asked) : explain(now.capture, asked);
    if (file !== undefined) return printableJson(await answer(await load(file), query));

    const capture = await session.capture(earlier?.screenshot !== undefined, signal);
    const shown = session.screens.show(capture);
    const { readFailure } = shown.capture;
    if (readFailure) throw new TapscopeError('not-found', `The screen could not be read: ${readFailure}`);
    // With an earlier screen, an id is one of that screen's.
    const asked = earlier ? query : inCaptureIds(query, shown);
    return printableJson(inClientIds(await answer({ capture, screenshot: capture.screenshot }, asked), shown));
  },
);
