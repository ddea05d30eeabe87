/** The words by which a card finds the parts of a screen, in the languages whose risk is judged. */
const anyOf = (spaced: string, unspaced: string, start = '(?<!\\p{L})'): RegExp =>
  new RegExp(`${start}(?:(?:${spaced})(?!\\p{L})|${unspaced})`, 'iu');

export const SEND = anyOf(
  'send|reply|post|enviar|envoyer|senden|invia|verzenden|versturen|отправить|gönder|kirim|إرسال|भेजें',
  '发送|發送|傳送|送信|보내기|전송',
);

export const TOTAL = anyOf(
  'total|totale|totaal|subtotal|to pay|amount due|gesamt\\p{L}*|summe|итого|всего|к оплате|toplam|jumlah|الإجمالي|المجموع|कुल',
  '合计|总计|實付|实付|合計|總計|총|합계',
  '',
);

/** At the start of a text, or as the whole of a field's name. */
export const RECIPIENT = anyOf(
  '(?:to|cc|bcc|recipients?|para|à|an|a|aan|кому|kime|kepada|إلى|प्रति)(?= ?[:：]|$)',
  '收件人|收件者|宛先|받는 ?사람',
  '^',
);
