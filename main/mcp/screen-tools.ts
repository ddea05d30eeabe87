import { z } from 'zod';
import type { RawNode } from '../../shared/capture/capture';
import { WHY_BLACK } from '../../shared/capture/secure-screen';
import type { ScreenDiff } from '../../shared/diff/changes';
import { describeDiff } from '../../shared/diff/describe';
import { TapscopeError } from '../../shared/errors';
import { whyNotFound } from '../../shared/explain/not-found';
import { centreOf } from '../../shared/geometry';
import { withoutPasswords } from '../../shared/redaction/without-passwords';
import { searchable, showsText } from '../../shared/semantic/find-text';
import { semanticOf } from '../../shared/semantic/semantic';
import { excerpt } from '../../shared/semantic/words';
import { printableJson } from '../../shared/text/json';
import { renderPicture } from '../pictures/render';
import { pollUntil } from '../waiting';
import { EXPLAIN_TOOL } from './explain-tool';
import { filteredText, lineOf, screenText } from './screen-text';
import { changesBetween } from './screens';
import { FailureOnScreen, READS, type Tool, tool, words } from './tool';

/** Models shrink anything much larger, and some clients refuse a result over 1 MB. */
const SCREENSHOT_SIDE_PX = 1280;
const FLAGS = [
  'clickable',
  'longClickable',
  'editable',
  'scrollable',
  'checkable',
  'checked',
  'selected',
  'focused',
  'password',
] as const;

export const SCREEN_TOOLS: Tool[] = [
  tool(
    {
      name: 'map',
      description: 'Reads the screen as compact text, with an id for each control. Begin here.',
      annotations: READS,
      input: {
        filter: z
          .string()
          .trim()
          .max(500)
          .optional()
          .describe('Only what has this text, or belongs to an item that has'),
        onlyClickable: z.boolean().default(false),
      },
    },
    async ({ filter, onlyClickable }, session, { signal }) => {
      const shown = (session.screens.mapped = session.screens.show(await session.capture(false, signal)));
      return filter || onlyClickable ? filteredText(shown, filter, onlyClickable) : screenText(shown);
    },
  ),
  tool(
    {
      name: 'map_diff',
      description:
        'What was added, removed and changed since the last map or map_diff, whose time is "since". ' +
        'With none before it, "first" is true and all is added.',
      annotations: READS,
      input: {},
    },
    async (_, session, { signal }) => {
      const { mapped: before } = session.screens;
      const now = (session.screens.mapped = session.screens.show(await session.capture(false, signal)));
      const diff: ScreenDiff = before
        ? changesBetween(before, now)
        : { added: now.screen.nodes, removed: [], changed: [] };
      return printableJson({
        ...(before ? { since: new Date(before.capture.readAtMs).toISOString() } : { first: true }),
        app: now.screen.app,
        added: diff.added.map((node) => lineOf(now, node)),
        removed: diff.removed.map((node) => lineOf(before ?? now, node)),
        changed: describeDiff({ ...diff, added: [], removed: [] }).map((line) => line.replace(/^changed /, '')),
      });
    },
  ),
  tool(
    {
      name: 'hierarchy',
      description: 'The raw accessibility nodes, with bounds and centres in display pixels. Far larger than map.',
      annotations: READS,
      input: {
        filter: words.optional().describe('Only nodes with this in their text, description, resource id or class'),
        offset: z.int().min(0).default(0),
        limit: z.int().min(1).max(2000).default(200),
      },
    },
    async ({ filter = '', offset, limit }, session, { signal }) => {
      const { nodes, size } = withoutPasswords(await session.capture(false, signal));
      const found = nodes.filter(({ text, description, resourceId, className }) =>
        [text, description, resourceId, className].some((words) => searchable(words).includes(searchable(filter))),
      );
      const nextOffset = offset + limit < found.length ? offset + limit : undefined;
      return printableJson({
        display: size,
        total: found.length,
        nextOffset,
        nodes: found.slice(offset, offset + limit).map(rawFields),
      });
    },
  ),
  tool(
    {
      name: 'screenshot',
      description: 'A picture of the screen, for what map cannot tell.',
      annotations: READS,
      input: {},
    },
    async (_, session, { signal }) => {
      const phone = await session.phone();
      const [png, { size: display, isSecure }] = await Promise.all([
        session.api.call('phone.screenshot', { phone }, signal),
        session.api.call('phone.system', { phone }, signal),
      ]);
      if (isSecure) throw new TapscopeError('secure-screen', `${WHY_BLACK} Use map, which still reads it.`);
      const canvas = await renderPicture({ png, display }, SCREENSHOT_SIDE_PX);
      const sizes = `The picture is ${canvas.width}x${canvas.height}, and the display ${display.width}x${display.height}.`;
      return [
        { type: 'image', mimeType: 'image/jpeg', data: (await canvas.encode('jpeg', 85)).toString('base64') },
        { type: 'text', text: `${sizes} To tap a place in it, give x and y as fractions from 0 to 1.` },
      ];
    },
  ),
  tool(
    {
      name: 'wait_for',
      description: 'Waits until a text shows, or is gone, and answers with the screen.',
      annotations: READS,
      input: { query: words, gone: z.boolean().default(false), timeoutSeconds: z.number().min(0).max(300).default(10) },
    },
    async ({ query, gone, timeoutSeconds }, session, { signal }) => {
      const isThere = (capture: Parameters<typeof semanticOf>[0]): boolean => showsText(semanticOf(capture), query);
      const timing = { forMs: timeoutSeconds * 1000, everyMs: 300 };
      const capture = await pollUntil(
        () => session.capture(false, signal),
        (seen) => isThere(seen) !== gone,
        timing,
        signal,
      );
      const screen = screenText(session.screens.show(capture));
      if (isThere(capture) !== gone)
        return `${excerpt(query)} ${gone ? 'is gone' : 'shows'}.\n\nScreen now:\n${screen}`;
      const fault = gone ? 'still shows after' : 'did not show within';
      const why = gone ? '' : `${whyNotFound(capture, query)} `;
      throw new FailureOnScreen(
        'timeout',
        `${excerpt(query)} ${fault} ${timeoutSeconds} s. ${why}Wait longer, or act on the screen as it is.`,
        screen,
      );
    },
  ),
  EXPLAIN_TOOL,
  tool(
    {
      name: 'audit',
      description: 'Checks the screen for unlabeled controls, small targets, duplicate labels and low contrast.',
      annotations: READS,
      input: {},
    },
    async (_, session, { signal }) => {
      const [capture, { auditWithScreenshot }, { auditMarkdown }] = await Promise.all([
        session.capture(true, signal),
        import('../pictures/audit'),
        import('../../shared/audit/export'),
      ]);
      return auditMarkdown(capture, await auditWithScreenshot(capture, capture.screenshot));
    },
  ),
];

/** Leaves out what is empty or false, which is most of a node. */
function rawFields(node: RawNode): object {
  const { index, parent, className, resourceId, text, description, hint, bounds } = node;
  const optional = {
    resourceId,
    text,
    description,
    hint,
    ...Object.fromEntries(FLAGS.map((flag) => [flag, node[flag]])),
    disabled: !node.enabled,
    hidden: !node.visible,
  };
  const present = Object.entries(optional).filter(([, value]) => value);
  return { raw: index, parent, class: className, ...Object.fromEntries(present), bounds, centre: centreOf(bounds) };
}
