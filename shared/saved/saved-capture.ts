import type { Capture } from '../capture/capture';
import { decodeText } from '../capture/decode';
import { isObject, type JsonObject } from '../capture/json-values';
import { MAX_CAPTURE_BYTES, tooLarge } from '../capture/limits';
import { readCaptureText } from '../capture/parse';
import type { Reading, ScreenFile } from '../capture/reading';
import { TapscopeError } from '../errors';
import { fromBase64, toBase64 } from './base64';
import { damaged, fromStored, toStored } from './stored-capture';
import { withoutPasswords } from '../redaction/without-passwords';

export const SAVED_CAPTURE_EXTENSION = '.tapscope';
const SAVED_CAPTURE_VERSION = 1;

const KIND = 'tapscope-capture';
/** Screen text cannot pass for this: inside a JSON string its quotes would be escaped. */
const MARK = new RegExp(`"kind"\\s*:\\s*"${KIND}"`);

export interface SavedCapture {
  capture: Capture;
  screenshot?: Uint8Array;
  /** The picture was frozen from the mirror's video, so its colours are not exact. */
  isVideoFrame?: boolean;
  phoneName?: string;
}

/** One JSON file that opens again with no phone. Password text is left out of the tree; the picture is kept as it is. */
export function saveCapture({ capture, screenshot, isVideoFrame, phoneName }: SavedCapture): Uint8Array {
  const file = {
    kind: KIND,
    version: SAVED_CAPTURE_VERSION,
    phoneName,
    capture: toStored(withoutPasswords(capture)),
    screenshot: screenshot && toBase64(screenshot),
    isVideoFrame,
  };
  const bytes = new TextEncoder().encode(`${JSON.stringify(file)}\n`);
  if (bytes.length > MAX_CAPTURE_BYTES) throw tooLarge('bytes');
  return bytes;
}

function parseFile(text: string): JsonObject {
  try {
    const file: unknown = JSON.parse(text);
    if (isObject(file)) return file;
  } catch {
    // Reported below.
  }
  throw damaged('its JSON is cut off or not valid');
}

function checkVersion(version: unknown): void {
  if (version === SAVED_CAPTURE_VERSION) return;
  if (typeof version !== 'number' || version < SAVED_CAPTURE_VERSION)
    throw damaged('its version is missing or not valid');
  throw new TapscopeError(
    'newer-version',
    `This capture was saved in format version ${version}, and this Tapscope reads up to ${SAVED_CAPTURE_VERSION}. Update Tapscope to open it.`,
  );
}

function readFile({ version, capture, screenshot, isVideoFrame, phoneName }: JsonObject): SavedCapture {
  checkVersion(version);
  const saved: SavedCapture = { capture: fromStored(capture) };
  if (typeof phoneName === 'string') saved.phoneName = phoneName;
  if (screenshot === undefined || screenshot === null) return saved;
  saved.screenshot = typeof screenshot === 'string' ? fromBase64(screenshot) : undefined;
  if (!saved.screenshot) throw damaged('its screenshot is not base64');
  if (isVideoFrame === true) saved.isVideoFrame = true;
  return saved;
}

/** Opens a saved capture, or any file that `parseCapture` reads. Which it is, is told by the content. */
export function openCapture(bytes: Uint8Array): SavedCapture & Reading {
  if (bytes.length > MAX_CAPTURE_BYTES) throw tooLarge('bytes');
  const text = decodeText(bytes);
  // A file pasted into a bug report comes back with text around it. XML may hold the mark in a label.
  const start = text.search(/[{<]/);
  if (text[start] !== '{' || !MARK.test(text)) return readCaptureText(text);
  return readFile(parseFile(text.slice(start, text.lastIndexOf('}') + 1)));
}

/** Opens a file together with what lay beside it. A screenshot inside the file comes before one beside it. */
export function openScreenFile({ bytes, screenshot, failure, note }: ScreenFile): SavedCapture & Reading {
  const opened = openCapture(bytes);
  return {
    ...opened,
    screenshot: opened.screenshot ?? screenshot,
    failure: failure ?? opened.failure,
    note: note ?? opened.note,
  };
}
