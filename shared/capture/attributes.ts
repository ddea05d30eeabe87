import { decodeXML } from 'entities/decode';
import { withPlainLineEnds } from './decode';

export type Attributes = Record<string, string>;

type Written = [name: string, quote: string];

const OPENING = /\s*([^\s=<>/"']+)\s*=\s*(["'])/y;
const NUMERIC = /&#(?:x([\da-f]{4})|(\d{5}));/gi;
const PLAIN_NAME = /^[a-z][\w:-]{0,60}$/i;
/** A pattern is slow to compile, so a rare form gets none. */
const SIGHTINGS_TO_LEARN = 16;
const MAX_FORMS = 32;
const MAX_FORM_NAMES = 64;

/** Android writes an emoji as two entities, one for each half of its surrogate pair, which XML decoders throw away. */
function decodeSurrogate(entity: string, hex: string | undefined, decimal: string | undefined): string {
  const code = hex ? Number.parseInt(hex, 16) : Number(decimal);
  return code >= 0xd800 && code <= 0xdfff ? String.fromCharCode(code) : entity;
}

function decodeValue(written: string): string {
  const value = withPlainLineEnds(written);
  return value.includes('&') ? decodeXML(value.replace(NUMERIC, decodeSurrogate)) : value;
}

/** The attributes at a position, and the name and quote of each as it was written. */
function readOneByOne(xml: string, start: number): { attributes: Attributes; written: Written[] } {
  const attributes: Attributes = {};
  const written: Written[] = [];
  for (OPENING.lastIndex = start; ;) {
    const [, name, quote] = OPENING.exec(xml) ?? [];
    const end = quote ? xml.indexOf(quote, OPENING.lastIndex) : -1;
    if (!name || !quote || end < 0) return { attributes, written };
    attributes[name] = decodeValue(xml.slice(OPENING.lastIndex, end));
    written.push([name, quote]);
    OPENING.lastIndex = end + 1;
  }
}

/** Reads at one stroke any tag that has these attributes in this order. */
interface Form {
  names: string[];
  /** Has a group for each name, which stays empty for "false", the value of most. */
  pattern: RegExp;
  allFalse: Attributes;
}

function formOf(written: Written[]): Form | undefined {
  const names = written.map(([name]) => name);
  const isPlain = names.every((name) => PLAIN_NAME.test(name)) && new Set(names).size === names.length;
  if (!isPlain || names.length > MAX_FORM_NAMES) return undefined;
  const parts = written.map(([name, q]) => `\\s*${name}=${q}(?:false|(?!false${q})([^${q}]*))${q}`);
  const pattern = new RegExp(`${parts.join('')}\\s*/?>`, 'y');
  return { names, pattern, allFalse: Object.fromEntries(names.map((name) => [name, 'false'])) };
}

/** The last used comes first. They are kept between captures, since a phone writes the same few every time. */
const forms: Form[] = [];

function readByForm(xml: string, start: number): Attributes | undefined {
  for (let at = 0; at < forms.length; at++) {
    const form = forms[at]!;
    form.pattern.lastIndex = start;
    const match = form.pattern.exec(xml);
    if (!match) continue;
    forms.copyWithin(1, 0, at)[0] = form;
    const attributes = { ...form.allFalse };
    const isEncoded = match[0].includes('&') || match[0].includes('\r');
    for (let group = 1; group < match.length; group++) {
      const value = match[group];
      if (value !== undefined) attributes[form.names[group - 1]!] = isEncoded ? decodeValue(value) : value;
    }
    return attributes;
  }
  return undefined;
}

/**
 * Gives the attributes that start at a position in a tag. fast-xml-parser copies each tag's attributes three times,
 * which is most of its time on a capture. Tags come in a few forms, so a form that keeps coming gets its own pattern.
 */
export function attributeReader(xml: string): (start: number) => Attributes {
  const sightings = new Map<string, number>();
  let learned = 0;
  // A miss tries every pattern, so they are given up on a file whose tags mostly miss.
  let credit = MAX_FORMS * SIGHTINGS_TO_LEARN;
  return (start) => {
    if (credit < 0) return readOneByOne(xml, start).attributes;
    const known = readByForm(xml, start);
    credit += known ? 1 : -1;
    if (known) return known;
    const { attributes, written } = readOneByOne(xml, start);
    if (learned === MAX_FORMS) return attributes;
    const key = written.join();
    sightings.set(key, (sightings.get(key) ?? 0) + 1);
    const form = sightings.get(key) === SIGHTINGS_TO_LEARN && formOf(written);
    if (form) {
      learned++;
      forms.unshift(form);
      forms.splice(MAX_FORMS);
    }
    return attributes;
  };
}
