import type { Capture, RawNode } from '../../../shared/capture/capture';
import { KEY_CODES, type ActionResult, type PhoneAction } from '../../../shared/device/actions';
import { messageOf, TapscopeError } from '../../../shared/errors';
import { containsPoint, type Point } from '../../../shared/geometry';
import { pollUntil } from '../../waiting';
import { isLinkFailure } from '../adb/failures';
import { readWindowState } from '../facts/display';
import type { ScrcpyControl } from '../mirror/scrcpy-control';
import { checkReachable, type ActionContext, tryToRead } from './action-context';
import { hasKeysFor } from './shell-input';

const CTRL = 113;
const KEY_A = 29;
const KEY_COMBINATIONS_SDK = 33;
/** Up to this length, deleting key by key is quick, and needs no check that it worked. */
const SHORT_TEXT = 40;
/** For a field whose text cannot be read. */
const ASSUMED_LENGTH = 100;

function focusedField(capture: Capture | undefined): RawNode | undefined {
  return capture?.nodes.findLast((node) => node.focused && node.editable);
}

function isSameField(a: RawNode, b: RawNode): boolean {
  return a.resourceId === b.resourceId && a.text === b.text && a.bounds.join() === b.bounds.join();
}

/** An empty field may report its hint as its text, which costs only some idle keys. */
function lengthOf(field: RawNode | undefined): number {
  if (!field || (field.password && !field.text)) return ASSUMED_LENGTH;
  return field.attributes['showing-hint'] === 'true' ? 0 : field.text.length;
}

/** Focuses the field at `point`. Returns the focused field, if the tree shows one: the keyboard may have moved it. */
async function focus(context: ActionContext, point: Point): Promise<RawNode | undefined> {
  const { link, signal, input, captures } = context;
  const before = await readWindowState(link, signal);
  const earlier = focusedField(captures.recent() ?? (before.keyboard.shown ? await tryToRead(context) : undefined));
  const elsewhere = earlier && !containsPoint(earlier.bounds, point) ? earlier : undefined;
  if (earlier && !elsewhere && before.keyboard.shown) return earlier;
  checkReachable(point, before);
  await input.tap(point);
  // Keys sent before the keyboard is up can be lost. With a hardware keyboard none comes, and the tree must tell.
  const timing = { forMs: link.limits.keyboardMs, everyMs: link.limits.pollMs };
  const { keyboard } = await pollUntil(
    () => readWindowState(link, signal),
    (now) => now.keyboard.shown,
    timing,
    signal,
  );
  const capture = await tryToRead(context);
  const field = focusedField(capture);
  const shown = keyboard.shown || capture?.facts.keyboardShown === true;
  // Keys go to whatever has the focus, so after a tap that missed they would land in the field that had it before.
  const missed = field && elsewhere && isSameField(field, elsewhere) && shown === before.keyboard.shown;
  if (!missed && (field || shown)) return field;
  throw new TapscopeError(
    'no-field',
    'The tap gave no text field the focus, so nothing was typed. Look at the screen again, and pick a field.',
  );
}

async function clear(context: ActionContext, field: RawNode | undefined): Promise<void> {
  const { input, sdk } = context;
  let length = lengthOf(field);
  if (length > SHORT_TEXT && sdk >= KEY_COMBINATIONS_SDK) {
    await input.combination(CTRL, KEY_A);
    await input.keys(KEY_CODES.delete);
    length = lengthOf(focusedField(await tryToRead(context)));
  }
  // The cursor is wherever the tap left it, so the text is deleted on both sides.
  await input.keys(...[KEY_CODES.forward_delete, KEY_CODES.delete].flatMap((code) => Array<number>(length).fill(code)));
}

async function moveToEnd({ input, sdk }: ActionContext, field: RawNode | undefined): Promise<void> {
  if (lengthOf(field) === 0) return;
  // End alone stops at the end of the line.
  if (sdk >= KEY_COMBINATIONS_SDK) await input.combination(CTRL, KEY_CODES.line_end);
  await input.keys(KEY_CODES.line_end);
}

export function cannotType(cause: unknown): TapscopeError {
  if (isLinkFailure(cause)) return cause;
  return new TapscopeError(
    'cannot-type',
    'Nothing was typed: adb has keys only for ASCII on one line, and other text needs the fast reader or scrcpy. ' +
      `Switch on the fast reader, or mend scrcpy. ${messageOf(cause)}`,
    { cause },
  );
}

/** What a field holds, or nothing where the tree leaves doubt whether that is its text or its hint. */
function contentOf(field: RawNode | undefined): string | undefined {
  const showingHint = field?.attributes['showing-hint'];
  if (showingHint === 'true') return '';
  if (!field || field.password) return undefined;
  return field.text && (showingHint === undefined || field.text === field.hint) ? undefined : field.text;
}

/**
 * Returns false if keys or the clipboard must be used. The fast reader would write a password to the phone's log, and
 * it presses Enter for text that ends in a backslash and an n.
 */
async function typeByFastReader(
  context: ActionContext,
  field: RawNode,
  text: string,
  replace: boolean,
): Promise<boolean> {
  const { signal, onSend } = context;
  if (field.password || !context.fastReader()) return false;
  // The old text is written back, so it is read now: someone may have typed on the phone since the last read.
  const kept = replace ? '' : contentOf(focusedField(await tryToRead(context)));
  if (kept === undefined || (kept + text).endsWith('\\n')) return false;
  return (await context.fastReader()?.setText(kept + text, { signal, onSend })) ?? false;
}

export async function type(context: ActionContext, action: PhoneAction & { type: 'type' }): Promise<ActionResult> {
  const { point, text, replace, isPaste } = action;
  const { signal, onSend } = context;
  let control: ScrcpyControl | undefined;
  const findClipboard = async (): Promise<ScrcpyControl | undefined> =>
    hasKeysFor(text) && !isPaste
      ? undefined
      : (control ??= await context.scrcpy().catch((cause) => Promise.reject(cannotType(cause))));

  // Learn that the text cannot be typed before the phone is touched.
  if (!context.fastReader()) await findClipboard();
  const field = await focus(context, point);
  if (!text && !replace) return {};
  if (field && !isPaste && (await typeByFastReader(context, field, text, replace))) return {};
  const clipboard = await findClipboard();
  await (replace ? clear(context, field) : moveToEnd(context, field));
  if (!clipboard) return context.input.text(text).then(() => ({}));
  await clipboard.paste(text, { signal, onSend });
  return isPaste ? {} : { note: "Pasted, which replaced the phone's clipboard." };
}
