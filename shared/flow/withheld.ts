// Text that a recording does not hold: a secret, or what the user hid. A mark stands in its place.
import { HIDDEN_MARK } from '../redaction/hidden';
import { PLACEHOLDER } from '../redaction/matcher';

export const WITHHELD = new RegExp(`${PLACEHOLDER.source}|${HIDDEN_MARK.source}`, 'g');

/** Whether a text, or any text in plain data, has such a mark. */
export const hasWithheld = (value: string | object): boolean => JSON.stringify(value).search(WITHHELD) >= 0;

export const hasHidden = (value: string | object): boolean => JSON.stringify(value).search(HIDDEN_MARK) >= 0;

/** `SECRET_1` for `{{secret_1}}`, and `HIDDEN_1` for `{{hidden_1}}`. A password that was typed unasked is named by its step. */
export function variableFor(mark: string, stepNumber: number): string {
  const name = mark.slice(2, -2).toUpperCase();
  return name === 'SECRET' ? `SECRET_STEP_${stepNumber}` : name;
}

export const markFor = (variable: string): string => `{{${variable.replace(/_STEP_\d+$/, '').toLowerCase()}}}`;

/** The words of a text, and between them the variables for its marks. */
export function piecesOf(text: string, stepNumber: number): ({ text: string } | { variable: string })[] {
  const marks = text.match(WITHHELD) ?? [];
  // The pattern's one group comes between the pieces.
  const words = text.split(WITHHELD).filter((_, at) => at % 2 === 0);
  return words.flatMap((piece, at) => [
    ...(piece ? [{ text: piece }] : []),
    ...(marks[at] ? [{ variable: variableFor(marks[at], stepNumber) }] : []),
  ]);
}
