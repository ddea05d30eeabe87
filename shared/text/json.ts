/** The value that a text spells, or undefined if it is not JSON. */
export function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** What JSON leaves raw and a terminal obeys: DEL, the C1 controls, line separators and the marks that reorder text. */
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\p{Bidi_Control}]/gu;

/** JSON for a terminal. It parses to the same value, and no screen text in it can move the cursor or reverse a line. */
export function printableJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent).replace(UNPRINTABLE, escapeCharacter);
}

/** A character as `\u00a0`, which JSON and regular expressions both read. */
export function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
