import { decodeXML } from 'entities/decode';
import { XMLParser, type X2jOptions, type XMLMetaData } from 'fast-xml-parser';
import { MAX_DEPTH, MAX_NODES, MAX_TAG_CHARS, tooLarge } from './limits';
import type { Attributes } from './node-fields';
import { cutOff } from './refusals';

/** An element as fast-xml-parser gives it: its children under its tag name, and its attributes under `:@`. */
export type XmlElement = Record<string, XmlElement[]> & { ':@'?: Attributes };

const DAMAGED = 'its XML is not well formed';
const NUMERIC_ENTITY = /&#(?:x([\da-f]{4})|(\d{5}));/gi;
/** A tag that runs into the next one, as where a piece of the file is lost. The parser would read the two as one. */
const UNFINISHED_TAG = /<(?![!?]|[^<>"']*(?:(?:"[^<"]*"|'[^<']*')[^<>"']*)*>)/;
const POSITION = XMLParser.getMetaDataSymbol() as symbol;

/** Android writes an emoji as two entities, one for each half of its surrogate pair, which XML decoders throw away. */
function decodeSurrogate(entity: string, hex: string | undefined, decimal: string | undefined): string {
  const code = hex ? Number.parseInt(hex, 16) : Number(decimal);
  return code >= 0xd800 && code <= 0xdfff ? String.fromCharCode(code) : entity;
}

/** A lost or stray quote leaves a name with no value, which the parser gives as `true`. */
function decodeAttributes(attributes: Record<string, unknown> = {}): void {
  for (const name in attributes) {
    const value = attributes[name];
    if (typeof value !== 'string') throw cutOff(DAMAGED);
    if (value.includes('&')) attributes[name] = decodeXML(value.replace(NUMERIC_ENTITY, decodeSurrogate));
  }
}

const OPTIONS = {
  preserveOrder: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  allowBooleanAttributes: true,
  ignorePiTags: true,
  processEntities: false,
  trimValues: false,
  captureMetaData: true,
  jPath: false,
  // Room for the elements around the nodes: displays, display and hierarchy.
  maxNestedTags: MAX_DEPTH + 3,
  updateTag(tag, _path, attributes) {
    if (/["'=]/.test(tag)) throw cutOff(DAMAGED);
    decodeAttributes(attributes);
    return tag;
  },
  // A stray `>` ends a tag early, and leaves its other attributes as text.
  tagValueProcessor(_tag, text) {
    if (text.includes('bounds=')) throw cutOff(DAMAGED);
  },
} satisfies X2jOptions;

/** The parser has no limit on how many tags there are or how long one is, and takes gigabytes on such a file. */
function checkLimits(xml: string): void {
  let openingTags = 0;
  for (let at = 0, next; (next = xml.indexOf('<', at + 1)) >= 0; at = next) {
    if (next - at > MAX_TAG_CHARS) throw tooLarge('tag');
    if (xml[at + 1] !== '/' && ++openingTags > MAX_NODES + MAX_DEPTH) throw tooLarge('nodes');
  }
}

/** Parses a text that is one element, with no comments and only `\n` for line ends. Refuses damage and excess. */
export function parseElement(xml: string): XmlElement {
  checkLimits(xml);
  if (UNFINISHED_TAG.test(xml)) throw cutOff(DAMAGED);
  let root: (XmlElement & Record<symbol, XMLMetaData>) | undefined;
  try {
    [root] = new XMLParser(OPTIONS).parse(xml) as (typeof root)[];
  } catch (error) {
    throw error instanceof Error && error.message.includes('nested tags') ? tooLarge('depth') : cutOff(DAMAGED);
  }
  // The parser says nothing of a closing tag too few or too many, but the root then ends elsewhere than the text.
  if (root?.[POSITION]?.endIndex !== xml.length) throw cutOff(DAMAGED);
  return root;
}
