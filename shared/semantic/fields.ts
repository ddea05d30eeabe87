import type { RawNode } from '../capture/capture';
import { shortId } from '../capture/short-names';
import { extraOf } from './rules/extras';

/** InputType's class and variation: text as password, visible password and web password, and number as password. */
const PASSWORD_INPUT_TYPES = [0x81, 0x91, 0xe1, 0x12];
const NUMBER = /^-?\d+(\.\d+)?(E-?\d+)?$/;
const PERCENT = /^\d+([.,]\d+)?\s?%$/;
/** Android masks a typed password, so these plain words in such a field are its hint. */
const ASKS_FOR_PASSWORD =
  /^((Enter|Confirm|Your|New|Current)( your| new| a)* ([Pp]assword|[Pp]asscode|PIN)|Password|Passcode|PIN|(请输入)?密码)$/;
/** A resource id leaves these out: `email` asks for an "Email address". */
const NOUNS_AFTER_A_NAME = ['name', 'address', 'number'];

export function isPassword(raw: RawNode): boolean {
  return raw.password || (raw.editable && PASSWORD_INPUT_TYPES.includes(Number(raw.attributes['input-type']) & 0xfff));
}

/** Guesses whether a field's text is its hint, which older dumps do not mark: it is an example, or the field's own name. */
function looksLikeHint(raw: RawNode): boolean {
  const { text } = raw;
  if (!raw.editable || text.length > 80) return false;
  if (isPassword(raw)) return ASKS_FOR_PASSWORD.test(text);
  const idWords = shortId(raw.resourceId).toLowerCase().split('_');
  const name = /^[A-Z][a-z]{2,}( [A-Za-z]+)?$/.test(text) && text.toLowerCase().replace(' ', '');
  const isNamedBy = (word: string, at: number): boolean =>
    ['', idWords[at + 1], ...NOUNS_AFTER_A_NAME].some((next) => word !== '' && name === word + next);
  return /^e\.g\.,? /.test(text) || idWords.some(isNamedBy);
}

/** Whether the capture says which text is a hint. An older dump does not. */
export function tellsHints(raw: RawNode): boolean {
  return raw.attributes['showing-hint'] !== undefined || raw.attributes.hint !== undefined || raw.hint !== '';
}

/** An empty native field reports its hint as its text. */
export function showsHint(raw: RawNode): boolean {
  if (raw.attributes['showing-hint'] === 'true' || (raw.text !== '' && raw.text === raw.hint)) return true;
  return !tellsHints(raw) && looksLikeHint(raw);
}

export function hintOf(raw: RawNode): string {
  return raw.hint || (showsHint(raw) ? raw.text : extraOf(raw, 'hint'));
}

/** What the user has typed in a field, even if it is a password. */
export function contentOf(raw: RawNode): string {
  return showsHint(raw) || raw.text.trim() === '' ? '' : raw.text;
}

export function hasRange(raw: RawNode): boolean {
  const { className, attributes } = raw;
  return /(SeekBar|Slider|RatingBar|ProgressBar)$/.test(className) || !!attributes.actions?.includes('SET_PROGRESS');
}

/** UiAutomator2 writes a range's value as its text ("55.0"), and Flutter as its description ("38%"). */
export function rangeOf(raw: RawNode): { source: 'text' | 'description'; value: string } | undefined {
  if (!hasRange(raw)) return undefined;
  if (NUMBER.test(raw.text)) return { source: 'text', value: raw.text.replace(/\.0$/, '') };
  return PERCENT.test(raw.description) ? { source: 'description', value: raw.description } : undefined;
}
