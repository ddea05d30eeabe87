import { expect, test } from 'vitest';
import { tapRisksOf } from '../../../shared/agent/policy/risk/tap-risk';
import { isSaveLabel } from '../../../shared/agent/policy/risk/vocabulary';
import { semanticOf } from '../../../shared/semantic/semantic';
import { button, captureOf } from '../capture/build';

function heldAmong(labels: string[], locale?: string) {
  const built = captureOf(...labels.map((label, at) => button(label, [40, 400 + 150 * at, 1040, 520 + 150 * at])));
  const capture = { ...built, facts: { locale } };
  return semanticOf(capture).nodes.flatMap(({ id, label }) => (tapRisksOf(capture).get(id) ? [label] : []));
}

test.each([
  ['zh', '设置|搜索|通话记录|加入购物车|已发送', '删除中文歌单|立即付款|发送|拨打|退出登录'],
  ['zh', '設定|搜尋|顯示更多|我的最愛', '刪除|結帳|傳送|解除安裝'],
  ['ja', '設定|お気に入り|購入履歴|送信済み|次の曲', '写真を削除|今すぐ買う|送信する|退会'],
  ['ko', '설정|검색|결제 내역|내보내기|삭제된 항목', '사진 삭제|결제하기|보내기|로그아웃'],
  [
    'es',
    'Ajustes|Buscar|Historial de pedidos|Seguir comprando|Borradores',
    'Borrar la foto|Pagar ahora|Enviar|Cerrar sesión',
  ],
  [
    'pt',
    'Configurações|Pesquisar|Meus pedidos|Ajuda|Itens excluídos',
    'Apagar a foto|Pagar agora|Enviar|Sair da conta',
  ],
  ['fr', 'Paramètres|Rechercher|Historique des commandes|Aide', 'Supprimer la photo|Payer|Envoyer|Se déconnecter'],
  ['de', 'Einstellungen|Suchen|Gelöschte Elemente|Weiter einkaufen', 'Filter entfernen|Jetzt kaufen|Absenden|Abmelden'],
  ['it', 'Impostazioni|Cerca|Posta in arrivo|Preferiti', 'Elimina la foto|Paga ora|Invia|Disinstalla'],
  ['nl', 'Instellingen|Zoeken|Verzonden berichten|Verder winkelen', 'Wis geschiedenis|Nu betalen|Versturen|Uitloggen'],
  ['ru', 'Настройки|Поиск|Удалённые|Добавить в корзину', 'Удалить фото|Оплатить|Отправить|Позвонить'],
  ['tr', 'Ayarlar|Yardım|Sipariş geçmişi|Bildirimler', 'FOTOĞRAFI SİL|Satın al|Gönder|KALDIR'],
  ['id', 'Pengaturan|Beranda|Riwayat pesanan|Bantuan', 'Hapus foto|Bayar sekarang|Kirim|Copot pemasangan'],
  ['ar', 'الإعدادات|بحث|جهات الاتصال|المزيد', 'حذف الصورة|ادفع الآن|أَرْسِل|تسجيل الخروج'],
  ['hi', 'सेटिंग|खोजें|भुगतान इतिहास|और देखें', 'फ़ोटो हटाएँ|अभी ख़रीदें|भेजें|साइन आउट करें'],
])('in %s only the risky buttons are held, with the locale and without', (locale, harmless, risky) => {
  const labels = `${harmless}|${risky}`.split('|');
  expect(heldAmong(labels)).toEqual(risky.split('|'));
  expect(heldAmong(labels, locale)).toEqual(risky.split('|'));
});

test.each([
  ['Polish', 'Ustawienia|Szukaj|Wyczyść wszystko|Zablokuj chat'],
  ['Swedish', 'Inställningar|Sök|Avsluta konto|Töm papperskorgen|Ring'],
  ['Ukrainian', 'Налаштування|Пошук|Надіслати|Скинути'],
  ['Persian', 'تنظیمات|جستجو|پاک کردن|فرستادن'],
  ['Thai', 'การตั้งค่า|ลบ'],
  ['Han characters alone', '処分|脱会'],
])('%s stays held, whatever the phone is set to', (_, labels) => {
  expect(heldAmong(labels.split('|'))).toEqual(labels.split('|'));
  expect(heldAmong(labels.split('|'), 'en-US')).toEqual(labels.split('|'));
});

test('the locale tells the language of a screen with few words', () => {
  expect(heldAmong(['Klingelton'])).toEqual(['Klingelton']);
  expect(heldAmong(['Klingelton'], 'de-DE')).toEqual([]);
  expect(heldAmong(['Nada dering'], 'in-ID')).toEqual([]);
  expect(heldAmong(['Klingelton'], 'not a locale')).toEqual(['Klingelton']);
});

test('a half-translated screen does not hide a command among English words', () => {
  const labels = ['Radera', 'Hapus chat', 'Consenti audio e video', 'Tyhjennä', 'Commander'];
  expect(heldAmong(['Home', 'Search', 'More options', 'Settings', 'Library', 'Help', ...labels])).toEqual(labels);
});

test('Save is known in each language', () => {
  const saves = [
    'Save',
    'Apply changes',
    'Änderungen speichern',
    'Сохранить',
    '変更を保存',
    '保存',
    '저장',
    'Kaydet',
    'حفظ',
    'सेव करें',
  ];
  expect(saves.filter((label) => !isSaveLabel(label))).toEqual([]);
  expect(['Saved', 'Save 20%', 'Save it for later', '应用商店', '保存済み'].filter(isSaveLabel)).toEqual([]);
});
