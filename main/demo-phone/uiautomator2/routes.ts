import { z } from 'zod';
import { heightOf, widthOf, type Bounds } from '../../../shared/geometry';
import type { Handset } from '../handset';
import { screenshotOf } from '../screen/picture';
import { DISPLAY_ID } from '../system/display';
import { KEY } from '../system/keys';
import { DriverError } from './errors';
import { NO_SUCH_ELEMENT, type Session } from './session';
import { sourceXml } from './source';

interface Request {
  handset: Handset;
  session: Session;
  body: unknown;
  /** The `:id` of the path. */
  id: string;
}

const Locator = z.object({ strategy: z.string(), selector: z.string() });
const Keys = z.object({ text: z.string(), replace: z.boolean().default(false) });
const KeyCode = z.object({ keycode: z.number(), metastate: z.number().nullish() });
const Settings = z.object({ settings: z.record(z.string(), z.unknown()) });

/** AccessibilityWindowInfo's types. */
const WINDOW_TYPES = { application: 1, 'input-method': 2, system: 3 };

/** The routes under `/session/<id>`. Each gives its reply's `value`. */
export const SESSION_ROUTES: Record<string, (request: Request) => unknown> = {
  'GET /source': async ({ session }) => sourceXml(await session.source()),
  'GET /screenshot': async ({ handset }) => (await screenshotOf(handset)).toString('base64'),
  'POST /appium/settings'({ session, body }) {
    for (const [name, value] of Object.entries(Settings.parse(body).settings)) {
      if (!Object.hasOwn(session.settings, name)) continue;
      if (typeof value !== typeof session.settings[name as keyof Session['settings']]) {
        throw new DriverError('invalid argument', `Invalid '${name}' setting value type`);
      }
      Object.assign(session.settings, { [name]: value });
    }
  },
  'POST /appium/list_windows': ({ handset }) =>
    handset.screen.windows().map(({ id, bounds, packageName, type, title, active }, at, all) => ({
      windowId: id,
      displayId: 0,
      physicalDisplayId: DISPLAY_ID,
      rect: rectOf(bounds),
      packageName,
      type: WINDOW_TYPES[type],
      title: title || null,
      layer: all.length - 1 - at,
      isActive: active,
      isFocused: active,
      isAccessibilityFocused: false,
      isInPictureInPictureMode: false,
    })),
  async 'POST /element'(request) {
    const [first] = await find(request);
    if (!first) throw new DriverError('no such element', NO_SUCH_ELEMENT);
    return first;
  },
  'POST /elements': find,
  'GET /element/active': ({ session }) => referenceTo(session.remember(session.focused())),
  'GET /element/:id/text'({ session, id }) {
    const { range, text = '' } = session.element(id);
    return range ? range.value.toFixed(1) : text;
  },
  'GET /element/:id/rect': ({ session, id }) => rectOf(session.element(id).bounds),
  'POST /element/:id/click': ({ session, id }) => session.click(session.element(id)),
  'POST /element/:id/clear': ({ session, id }) => session.sendKeys(session.element(id), '', true),
  'POST /element/:id/value'({ session, id, body }) {
    const { text, replace } = Keys.parse(body);
    session.sendKeys(session.element(id), text, replace);
  },
  'POST /keys'({ session, body }) {
    const { text, replace } = Keys.parse(body);
    session.sendKeys(session.focused(), text, replace);
  },
  'POST /back': ({ session }) => session.press(KEY.BACK),
  'POST /appium/device/press_keycode'({ session, body }) {
    const { keycode, metastate } = KeyCode.parse(body);
    session.press(keycode, metastate ?? 0);
  },
};

async function find({ session, body }: Request): Promise<Record<string, string>[]> {
  const { strategy, selector } = Locator.parse(body);
  return (await session.find(strategy, selector)).map(referenceTo);
}

function referenceTo(id: string): Record<string, string> {
  return { ELEMENT: id, 'element-6066-11e4-a52e-4f735466cecf': id };
}

function rectOf(bounds: Bounds): Record<string, number> {
  return { x: bounds[0], y: bounds[1], width: widthOf(bounds), height: heightOf(bounds) };
}
