import type { Capture } from '../capture/capture';
import { contentOf, isPassword } from '../semantic/fields';

export interface PersonalData {
  kind: 'mail' | 'phone' | 'card' | 'typed';
  text: string;
}

const MAIL = /(?<![\p{L}\d._%+-])[\p{L}\d._%+-]{1,64}@[\p{L}\d-]{1,63}(?:\.[\p{L}\d-]{1,63}){1,5}/gu;
/** Digits with the marks that group them. One that follows a currency sign or ends in a time is something else. */
const NUMBER = /(?<![\p{L}\d\p{Sc}.,:#/-])(?:\+ ?)?\(?\d(?:[ \u00a0().-]{0,2}\d){6,18}(?![\p{L}\d:/]|[.,]\d)/gu;
/** The end of a card's number, after the bullets that stand for the rest. */
const CARD_END = /[•*·●xX]{4}[ -]?\d{4}(?!\d)/gu;
const DATE = /^(\d{4}([.-])\d\d?\2\d\d?|\d\d?([.-])\d\d?\3\d{2,4}|\d{4} ?- ?\d{4}|\d+\.\d+(\.\d+\.\d+)?)$/;

/** The check digit that every card number has. */
function passesLuhn(digits: string): boolean {
  const doubled = [...digits].reverse().map((digit, at) => Number(digit) * (at % 2 ? 2 : 1));
  return doubled.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

function kindOfNumber(text: string): PersonalData['kind'] | undefined {
  const digits = text.replace(/\D/g, '');
  if (digits.length >= 13 && !text.startsWith('+') && passesLuhn(digits)) return 'card';
  const isPhoneLength = digits.length <= 15 && digits.length >= (digits === text ? 10 : 7);
  return isPhoneLength && !DATE.test(text) ? 'phone' : undefined;
}

function personalDataInText(whole: string): PersonalData[] {
  const found = (pattern: RegExp): string[] => whole.match(pattern) ?? [];
  return [
    ...found(MAIL).map((text) => ({ kind: 'mail' as const, text })),
    ...found(CARD_END).map((text) => ({ kind: 'card' as const, text })),
    ...found(NUMBER).flatMap((text) => {
      const kind = kindOfNumber(text);
      return kind ? { kind, text } : [];
    }),
  ];
}

/** What a screen shows that its owner may not want to share. `typed` is what was typed during the recording. */
export function personalDataIn({ nodes, toasts }: Capture, typed: string[] = []): PersonalData[] {
  const inFields = nodes.filter((node) => node.editable && !isPassword(node)).map(contentOf);
  return [
    ...[...nodes.flatMap(({ text, description }) => [text, description]), ...toasts].flatMap(personalDataInText),
    ...typed.filter((text) => text.trim() && inFields.includes(text)).map((text) => ({ kind: 'typed' as const, text })),
  ];
}
