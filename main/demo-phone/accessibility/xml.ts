export const XML_DECLARATION = "<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>";

export type Attributes = Record<string, string | number | boolean | undefined>;

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', "'": '&apos;' };

/**
 * As Android's serializer writes them: a value that contains a double quote goes in single quotes, and line breaks and
 * emoji become numeric entities. Characters that XML does not allow become `invalid`.
 */
export function attributesText(attributes: Attributes, invalid: string): string {
  let text = '';
  for (const [name, raw] of Object.entries(attributes)) {
    if (raw === undefined) continue;
    const value = String(raw);
    const quote = value.includes('"') ? "'" : '"';
    const escaped = value.replace(/[&<>'\p{Cc}\p{Cs}\u{10000}-\u{10ffff}]/gu, (character) => {
      if (character === "'" && quote === '"') return character;
      const allowed = character.length > 1 || '\n\r\t'.includes(character);
      return ENTITIES[character] ?? (allowed ? `&#${character.codePointAt(0)};` : invalid);
    });
    text += ` ${name}=${quote}${escaped}${quote}`;
  }
  return text;
}
