import type { WordList } from './language';

/**
 * Delete, send, pay and their like, in languages that are not judged and whose letters may not give them away.
 * A half-translated app shows such a word among English ones, where it would pass for a name.
 */
export const OTHER_COMMANDS: WordList = [
  '=payer, =commander, =installer, =poster', // French, where too few words tell it from English
  'usuń, skasuj, wyślij, kup, kupuję, zamów, zadzwoń, odinstaluj, wyloguj', // Polish
  'radera, ta bort, rensa, skicka, betala, köp, beställ, boka, avinstallera, logga ut', // Swedish
  'slet, slett, fjern, betal, bestil, bestill, afinstaller, avinstaller, log ud, logg ut, aksepter, godta, tillat, tillad', // Danish, Norwegian
  'poista, lähetä, maksa, osta, tilaa, soita, kustuta, saada', // Finnish, Estonian
  'smazat, odstranit, vymazat, odeslat, odoslať, poslat, zaplatit, koupit, kúpiť, objednat, zavolat', // Czech, Slovak
  'törlés, eltávolítás, küldés, fizetés, vásárlás, megrendelés, hívás', // Hungarian
  'șterge, ștergeți, trimite, trimiteți, plătește, cumpără, comandă, apelează', // Romanian
  'izbriši, obriši, ukloni, odstrani, pošalji, pošlji, plati, plačaj, kupi, nazovi', // Croatian, Slovene
  'esborra, suprimeix, truca, bloqueja, acceptar, ezabatu, bidali, ordaindu, erosi', // Catalan, Basque
  'pechar sesión, dar de baixa, subscribir, doa', // Galician
  'xóa, gửi, mua, thanh toán, burahin, tanggalin, ipadala, magbayad, bumili, bilhin, payagan', // Vietnamese, Filipino
  'futa, ondoa, tuma, lipa, nunua, ruhusu, verwyder, skrap, vee uit', // Swahili, Afrikaans
  'видалити, вилучити, стерти, очистити, сплатити, оплатити, купити, замовити', // Ukrainian
  'изтрий, изтриване, премахни, премахване, изпрати, изпращане, плати, плащане, обриши, избриши, уклони', // Bulgarian, Serbian
  'हटवा, काढा, पाठवा, खरेदी, करा, द्या, टाका, आहे, *नुहोस्', // Marathi, Nepali
].join(', ');
