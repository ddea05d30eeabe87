import { decodeXML } from 'entities/decode';

export type Attributes = Record<string, string>;

const OPENING = /\s*([^\s=<>/"']+)\s*=\s*(["'])/y;
const NUMERIC = /&#(?:x([\da-f]{4})|(\d{5}));/gi;

/** Android writes an emoji as two entities, one for each half of its surrogate pair, which XML decoders throw away. */
function decodeSurrogate(entity: string, hex: string | undefined, decimal: string | undefined): string {
  const code = hex ? Number.parseInt(hex, 16) : Number(decimal);
  return code >= 0xd800 && code <= 0xdfff ? String.fromCharCode(code) : entity;
}

function decodeEntities(value: string): string {
  return value.includes('&') ? decodeXML(value.replace(NUMERIC, decodeSurrogate)) : value;
}

/** An attribute as it was last written, such as ` text="`, with its last value and the attribute that followed it. */
interface Known {
  opening: string;
  name: string;
  quote: string;
  written: string;
  value: string;
  next?: Known;
}

/**
 * Gives the attributes that start at a position in a tag. fast-xml-parser copies each tag's attributes three times,
 * which is most of its time on a capture. One tag is much like the last, so this tries what it saw there first.
 */
export function attributeReader(xml: string): (start: number) => Attributes {
  const known = new Map<string, Known>();
  const first: Pick<Known, 'next'> = {};

  function knownAt(at: number): Known | undefined {
    OPENING.lastIndex = at;
    const [opening, name = '', quote = ''] = OPENING.exec(xml) ?? [];
    if (!opening) return undefined;
    const found = known.get(opening) ?? { opening, name, quote, written: '', value: '', next: undefined };
    known.set(opening, found);
    return found;
  }

  return (start) => {
    const attributes: Attributes = {};
    for (let [last, at] = [first, start]; ;) {
      const attribute = last.next && xml.startsWith(last.next.opening, at) ? last.next : knownAt(at);
      if (!attribute) return attributes;
      const from = at + attribute.opening.length;
      const to = xml.indexOf(attribute.quote, from);
      if (to < 0) return attributes;
      if (to - from !== attribute.written.length || !xml.startsWith(attribute.written, from)) {
        attribute.written = xml.slice(from, to);
        attribute.value = decodeEntities(attribute.written);
      }
      attributes[attribute.name] = attribute.value;
      last = last.next = attribute;
      at = to + 1;
    }
  };
}
