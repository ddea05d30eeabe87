import { hasCode } from '../errors';
import { readPrintedSource } from './appium-log';
import type { Capture } from './capture';
import { decodeText, withPlainLineEnds } from './decode';
import { TEXT_FORMATS, type TextFormat } from './formats';
import { JSON_START } from './json';
import { MAX_CAPTURE_BYTES, tooLarge } from './limits';
import type { Reading } from './reading';
import { cutOff, empty, failedDump, foreign, unmarkedUtf16 } from './refusals';
import { unreadFormat } from './unread-formats';

export { MAX_CAPTURE_BYTES };

/** Where a text begins so, no other format's sign can come first, and the rest need not be searched for one. */
const PLAIN_XML_START = /^(<\?xml[^<>\\]{0,200}>\s*)?<hierarchy(\s[^<>\\]{0,1000})?>/;

function whyNoTree(text: string): Error {
  const known = failedDump(text) ?? unreadFormat(text);
  if (known) return known;
  if (/^.PNG\n|^.{6}(JFIF|Exif)/s.test(text)) return foreign('it is a picture, with no view tree in it');
  if (/^([^\0]\0){4}|^(\0[^\0]){4}/.test(text)) return unmarkedUtf16();
  const firstTag = /<([a-z][\w.:-]{0,60})[\s>/]/i.exec(text)?.[1];
  if (firstTag && text.startsWith('<')) return foreign(`its root element is <${firstTag}>`);
  if (text.includes('<?xml') || text.startsWith('<h')) return cutOff('it ends before its first node');
  return foreign('it holds no view tree');
}

function readAs(formats: TextFormat[], text: string): Reading {
  const [first, second] = formats
    .map((format) => ({ format, at: text.search(format.sign) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at);
  if (!first) throw whyNoTree(withPlainLineEnds(text));
  const others = formats.filter((format) => format !== first.format);
  try {
    return first.format.read(text, (inner) => readAs(others, inner));
  } catch (error) {
    // A line of a log may begin like JSON, and have nothing to do with the tree below it.
    if (first.format.sign !== JSON_START || !hasCode(error, 'foreign')) throw error;
    if (second) return readAs(others, text);
    throw unreadFormat(text) ?? error;
  }
}

/** Reads a screen in any format, told by its content, with what the text says of a failed test. */
export function readCaptureText(text: string): Reading {
  if (text.length > MAX_CAPTURE_BYTES) throw tooLarge('bytes');
  if (!text.trim()) throw empty('is empty');
  if (PLAIN_XML_START.test(text)) return readPrintedSource(text);
  // A log's first line keeps its indentation, which its other lines have too. A caller's text may keep its byte order mark.
  return readAs(TEXT_FORMATS, /^\s*</.test(text) ? text.trimStart() : text.replace(/^\uFEFF/, ''));
}

/** Reads a capture in any format, told by its content. Throws a TapscopeError that names the cause in one line. */
export function parseCapture(input: Uint8Array | string): Capture {
  if (input.length > MAX_CAPTURE_BYTES) throw tooLarge('bytes');
  return readCaptureText(typeof input === 'string' ? input : decodeText(input)).capture;
}
