import type { Capture } from './capture';
import { decodeText, withPlainLineEnds } from './decode';
import { parseJson } from './json';
import { MAX_CAPTURE_BYTES, tooLarge } from './limits';
import { cutOff, empty, failedDump, foreign, unmarkedUtf16 } from './refusals';
import { parseXml, XML_ROOT } from './xml';

export { MAX_CAPTURE_BYTES };

/** `maestro hierarchy` prints the device's name first, so JSON may start on any line. */
const JSON_START = /^[ \t]*(\{\s*["}]|\[\s*[{\]])/m;

function whyNoTree(text: string): Error {
  const failure = failedDump(text);
  if (failure) return failure;
  if (/^.PNG\n|^.{6}(JFIF|Exif)/s.test(text)) return foreign('it is a picture, with no view tree in it');
  if (/^([^\0]\0){4}|^(\0[^\0]){4}/.test(text)) return unmarkedUtf16();
  const firstTag = /<([a-z][\w.:-]{0,60})[\s>/]/i.exec(text)?.[1];
  if (firstTag && text.startsWith('<')) return foreign(`its root element is <${firstTag}>`);
  if (text.includes('<?xml') || text.startsWith('<h')) return cutOff('it ends before its first node');
  return foreign('it holds neither XML nor JSON');
}

function readXml(text: string): Capture {
  const root = XML_ROOT.exec(text);
  if (!root) throw whyNoTree(withPlainLineEnds(text));
  return parseXml(text, root);
}

/** Reads a capture in any format, told by its content. Throws a TapscopeError that names the cause in one line. */
export function parseCapture(input: Uint8Array | string): Capture {
  if (input.length > MAX_CAPTURE_BYTES) throw tooLarge('bytes');
  // Trimming also takes the byte order mark off a text that the caller decoded.
  const text = (typeof input === 'string' ? input : decodeText(input)).trimStart();
  if (!text) throw empty('is empty');
  const xmlStart = text.search(XML_ROOT);
  const jsonStart = (xmlStart < 0 ? text : text.slice(0, xmlStart)).search(JSON_START);
  return jsonStart < 0 ? readXml(text) : parseJson(text.slice(jsonStart), readXml);
}
