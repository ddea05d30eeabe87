import { z } from 'zod';
import { isPlainText } from '../../shared/agent/steps/resolve';
import type { PhoneStep, Target } from '../../shared/agent/steps/steps';
import { type Direction, DIRECTIONS, KEY_NAMES, MAX_SWIPES, OPPOSITE, ZOOMS } from '../../shared/device/actions';
import { TapscopeError } from '../../shared/errors';
import { whyNotFound } from '../../shared/explain/not-found';
import type { Point } from '../../shared/geometry';
import { findByText } from '../../shared/semantic/find-text';
import { controlAt } from '../../shared/semantic/hit-test';
import { hasId, type SemanticNode } from '../../shared/semantic/screen';
import { excerpt } from '../../shared/semantic/words';
import { act, type Aim } from './act';
import { lineOf } from './screen-text';
import { ACTS, badInput, type Tool, tool, words } from './tool';

const id = words.describe('From the latest screen, such as button_4');
const field = id.optional().describe('The field; by default the one in focus');
const coordinate = z.number().min(0).optional();
const expect = words.optional().describe('A text that should show afterwards. It is checked.');
const place = { id: id.optional(), x: coordinate, y: coordinate, expect };
const named = { id: id.optional(), query: words.optional().describe('Words of a plain text, which has no id') };

export function actionTool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  input: Shape,
  makeStep: (input: z.output<z.ZodObject<Shape>>, aim: Aim) => PhoneStep,
): Tool {
  return tool({ name, description, input, annotations: ACTS }, (given, session, caller) =>
    act(session, caller, (aim) => makeStep(given, aim), (given as { expect?: string }).expect),
  );
}

export const ACTION_TOOLS: Tool[] = [
  actionTool(
    'tap',
    'Taps a control by id, or a place by x and y: display pixels, or fractions of the display when both are 0 to 1.',
    place,
    (input, aim) => touch('tap', input, aim),
  ),
  actionTool(
    'tap_text',
    'Taps the control that shows a text, or else the text itself, ignoring case. Refuses when several have the same label.',
    { query: words, exact: z.boolean().optional().describe('Match a whole text, not a part'), expect },
    tapText,
  ),
  actionTool(
    'long_press',
    'Presses and holds a control by id, or a place by x and y as for tap.',
    place,
    (input, aim) => touch('long_press', input, aim),
  ),
  actionTool(
    'type',
    'Types into a field in place of what it holds, and reads it back. To submit, follow with the key enter.',
    { id: field, text: z.string().max(4000), append: z.boolean().optional().describe('Keep what the field holds') },
    ({ id, text, append }, aim) => ({ type: 'type', target: fieldFor(id, aim), text, append }),
  ),
  actionTool('clear', 'Empties a field.', { id: field }, ({ id }, aim) => ({
    type: 'type',
    target: fieldFor(id, aim),
    text: '',
  })),
  actionTool('key', 'Presses a key.', { key: z.enum(KEY_NAMES), expect }, ({ key }) => ({ type: 'key', key })),
  actionTool(
    'swipe',
    'Swipes in a direction, on the main list or on id; or drags from x and y to toX and toY, given as for tap.',
    {
      direction: z.enum(DIRECTIONS).optional().describe('Where the finger moves: up shows what lies below'),
      ...place,
      toX: coordinate,
      toY: coordinate,
    },
    swipe,
  ),
  actionTool(
    'scroll_to',
    'Scrolls until a text shows, or the list ends.',
    {
      query: words,
      direction: z.enum(DIRECTIONS).optional().describe('Where to look; down by default'),
      id: id.optional().describe('The list; by default the largest'),
      maxSwipes: z.int().min(1).max(MAX_SWIPES).optional(),
    },
    ({ query, id, ...how }, aim) => ({
      type: 'scroll_to',
      text: query,
      target: id ? aim.target(id) : undefined,
      ...how,
    }),
  ),
  actionTool(
    'read',
    "Returns a control's or a text's whole text, or scrolls a list from top to end and returns each item once. By default the main list.",
    { ...named, page: z.int().min(1).max(1000).optional().describe('The next page, when the last said there is more') },
    ({ page, ...name }, aim) => ({
      type: 'read',
      target: name.id || name.query ? targetNamed(name, aim) : undefined,
      page,
    }),
  ),
  actionTool('copy', "Puts a control's or a text's whole text on the phone's clipboard.", named, (name, aim) => ({
    type: 'copy',
    target: targetNamed(name, aim),
  })),
  actionTool(
    'paste',
    "Adds the text on the phone's clipboard to the end of a field, and reads it back.",
    { id: field, replace: z.boolean().optional().describe('Empty the field first') },
    ({ id, replace }, aim) => ({ type: 'paste', target: fieldFor(id, aim), replace }),
  ),
  actionTool('double_tap', 'Taps a control or a text twice, quickly.', { ...named, expect }, (name, aim) => ({
    type: 'double_tap',
    target: targetNamed(name, aim),
  })),
  actionTool(
    'drag',
    'Holds a control until it is picked up, then moves it onto the control toId, or in a direction.',
    { id, toId: id.optional(), direction: z.enum(DIRECTIONS).optional(), expect },
    ({ id, toId, direction }, aim) => {
      if (!toId === !direction) throw badInput('Give either toId or direction.');
      return { type: 'drag', target: aim.target(id), to: toId ? aim.target(toId) : undefined, direction };
    },
  ),
  actionTool(
    'pinch',
    'Zooms with two fingers, on id or in the middle of the screen. It needs scrcpy.',
    { zoom: z.enum(ZOOMS), id: id.optional(), expect },
    ({ zoom, id }, aim) => ({ type: 'pinch', zoom, target: id ? aim.target(id) : undefined }),
  ),
  actionTool(
    'stop_app',
    'Force-stops an app. Its stored data stays, and what it has not saved is lost.',
    { app: words.describe('As for launch_app') },
    ({ app }) => ({ type: 'stop_app', app }),
  ),
  actionTool(
    'set_progress',
    'Moves a slider.',
    { id, value: z.number().min(0).max(100).describe("Percent of the slider's length") },
    ({ id, value }, aim) => ({ type: 'set_progress', target: aim.target(id), value }),
  ),
  actionTool(
    'launch_app',
    'Brings an app to the front.',
    { app: words.describe('A package, or the name under its icon. Add " (work)" for its work-profile copy') },
    ({ app }) => ({ type: 'launch_app', app }),
  ),
  actionTool(
    'open_link',
    "Opens a web address or an app's deep link.",
    { url: z.string().trim().min(1).max(1000) },
    ({ url }) => ({
      type: 'open_link',
      url,
    }),
  ),
];

interface Place {
  id?: string;
  x?: number;
  y?: number;
}

function touch(action: 'tap' | 'long_press', { id, x, y }: Place, aim: Aim): PhoneStep {
  if (id && x === undefined && y === undefined) return { type: action, target: aim.target(id) };
  if (id || x === undefined || y === undefined) throw badInput('Give either id, or both x and y.');
  const point = inPixels(x, y, aim);
  return { type: 'tap_at', x: point[0], y: point[1], action };
}

function inPixels(x: number, y: number, { now }: Aim): Point {
  const { width, height } = now.capture.size;
  if (x <= 1 && y <= 1)
    return [Math.min(Math.round(x * width), width - 1), Math.min(Math.round(y * height), height - 1)];
  if ([x, y].every((value) => value === 0 || value >= 1)) return [x, y];
  throw badInput(`${x}, ${y} mixes a fraction with pixels. Give both from 0 to 1, or both in pixels.`);
}

function tapText({ query, exact = false }: { query: string; exact?: boolean }, { now }: Aim): PhoneStep {
  const takesTaps = ({ actions }: SemanticNode): boolean => actions.includes('tap');
  const isControl = (node: SemanticNode): boolean => takesTaps(node) || node.state.disabled === true;
  // "Pay" means the button of that name, be it disabled, then "Payment options", and only then a plain text.
  const whole = findByText(now.screen, query, { exact: true });
  const isExact =
    exact || whole.some(isControl) || (whole.length > 0 && !findByText(now.screen, query).some(isControl));
  const matches = findByText(now.screen, query, { exact: isExact });
  const [best] = matches;
  if (!best) throw new TapscopeError('not-found', whyNotFound(now.capture, query, 'Try scroll_to, or an id.'));
  const isLoose = (node: SemanticNode): boolean => isPlainText(node) && !controlAt(now.capture, node.tap);
  const isText = isLoose(best);
  const twins = now.screen.nodes.filter(
    (node) => matches.includes(node) && node.label === best.label && (isText ? isLoose(node) : takesTaps(node)),
  );
  if (twins.length < 2) return { type: 'tap_text', text: query, exact: isExact };
  const choices = twins
    .slice(0, 8)
    .map((node) => (isText ? `${node.id} at ${node.tap.join(', ')}` : lineOf(now, node)));
  throw new TapscopeError(
    'ambiguous',
    `${twins.length} ${isText ? 'texts' : 'controls'} show that, so none was tapped. Tap one by id: ${choices.join('; ')}.`,
  );
}

function targetNamed({ id, query }: { id?: string; query?: string }, aim: Aim): Target {
  if (id && !query) return aim.target(id);
  if (id || !query) throw badInput('Give either id or query.');
  const whole = findByText(aim.now.screen, query, { exact: true });
  const [match, ...others] = whole.length > 0 ? whole : findByText(aim.now.screen, query);
  if (!match) throw new TapscopeError('not-found', whyNotFound(aim.now.capture, query, 'Try scroll_to.'));
  if (others.length === 0) return hasId(match) ? aim.target(match.id) : { id: match.id };
  const choices = [match, ...others]
    .slice(0, 8)
    .map((node) => `${hasId(node) ? `${node.id} ` : ''}${excerpt(node.label, 40)}`);
  throw new TapscopeError('ambiguous', `Several things show that. Give an id, or more words: ${choices.join('; ')}.`);
}

function fieldFor(id: string | undefined, aim: Aim): Target {
  const fields = aim.now.screen.nodes.filter(({ actions }) => actions.includes('type'));
  const name = id ?? fields.find(({ state }) => state.focused)?.id;
  if (name) return aim.target(name);
  throw new TapscopeError('no-field', 'No field is in focus. Give the id of one.');
}

function swipe(input: Place & { direction?: Direction; toX?: number; toY?: number }, aim: Aim): PhoneStep {
  const { direction, id, x, y, toX, toY } = input;
  if (!direction && !id && x !== undefined && y !== undefined && toX !== undefined && toY !== undefined) {
    return { type: 'swipe_at', from: inPixels(x, y, aim), to: inPixels(toX, toY, aim) };
  }
  if (!direction || (x ?? y ?? toX ?? toY) !== undefined) {
    throw badInput('Give either direction, with id if you wish, or all of x, y, toX and toY.');
  }
  const target = id ? aim.target(id) : undefined;
  // A scroll is measured, so it skips no row, and it is not held as a free swipe is.
  const scrolls = aim.now.screen.nodes.some((node) => node.actions.includes('scroll') && (!id || node.id === id));
  const isScroll = scrolls && (target || direction === 'up' || direction === 'down');
  return isScroll ? { type: 'scroll', direction: OPPOSITE[direction], target } : { type: 'swipe', direction, target };
}
