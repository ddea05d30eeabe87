import type { Language } from './language';

export const turkish: Language = {
  code: 'tr',
  script: 'Latin',
  verb: 'last',
  noun: 'last',
  commands: {
    money:
      'öde, ödeyin, ödeme yap*, ~ödeme, ~ödemeyi, ödemeye geç, satın al, satın alın, satın almayı, hemen al, ' +
      'şimdi al, sipariş ver*, ~sipariş, ~siparişi, sepeti onayla, alışverişi tamamla, abone ol, abone olun, ' +
      '~abonelik, ~aboneliği, yükselt, bağış yap*, bağışla, ~bağış, ~aktar, ~havale, ~eft, transfer et, ' +
      'para çek, para yatır, yatır, teklif ver, bahis yap, rezervasyon yap*, ~rezervasyon, ~rezervasyonu, ' +
      'rezerve et, ayırt, kirala, sat, yatırım yap, bakiye yükle, ~bahşiş, ücretsiz dene*, talep et, iade et, ' +
      '~iade, tahsil et, bilet al, bağışta bulun*',
    loss:
      'sil, silin, siliniz, silmek, kaldır, kaldırın, ~çıkar, çıkart, temizle, temizleyin, boşalt, boşaltın, ' +
      'sıfırla, sıfırlayın, ~geri yükle, biçimlendir, yok et, üzerine yaz, unut, =at, çöpe at, ' +
      'değişiklikleri at, taslağı at, çöp kutusuna, çöpe taşı, çöp sepetine, abonelikten çık, feshet, sonlandır, ' +
      'kaydetme, kaydetmeden, zorla durdur, durmaya zorla, yer aç, fabrika ayarlarına, yok say, yoksay, çıkarın, ' +
      'değişikliklerden vazgeç*, üzerine yaz*, ~silme, ~temizleme, ~kaldırma, ~sıfırlama, silinsin, kaldırılsın',
    send:
      'gönder, gönderin, yolla, ilet, yayınla, yayımla, yayınlayın, ~paylaş, ~paylaşın, tweetle, ~yanıtla, ' +
      '~cevapla, ~yönlendir, ~yükle, davet et, davet edin, yorum yap, takip et, takibi bırak, takipten çık, ' +
      'beğen, oy ver, oyla, ~bildir, şikayet et, rapor et, raporla, engelle, yasakla, katıl, ayrıl, terk et, ' +
      'spam olarak, kov, kullanıcıyı at, kullanıcıları at, gönderilsin',
    call:
      '=ara, arama yap, geri ara, sesli ara*, görüntülü ara*, telefon et, numarayı ara, kişiyi ara, hemen ara, ' +
      'şimdi ara, ~çağrı, ~çevir, acil durum, acil arama',
    install: 'kur, kurun, ~yükleyin, ~güncelle, ~güncelleyin, ~indir, ~indirin',
    grant:
      'izin ver, izin verin, izin veriyorum, izni ver, erişim ver, yetkilendir, yetki ver, kabul et, kabul edin, ' +
      'kabul ediyorum, =kabul, katılıyorum, onaylıyorum, güven, uygulamayı kullanırken, yalnızca bu sefer, ' +
      'imzala, =onayla, kabul ederek, erişimi ver, erişim izni, =izin',
    account:
      'çıkış yap, çıkış yapın, ~çıkış, ~çık, oturumu kapat*, kaydol, kaydolun, kayıt ol, üye ol, hesap oluştur*, ' +
      'hesap aç, hesabı kapat, hesabımı kapat, hesabı dondur, hesabımı dondur, hesabı devre dışı, ' +
      'şifreyi değiştir, şifre değiştir, parolayı değiştir, parola değiştir, yeniden başlat, gücü kapat, ' +
      'telefonu kapat, cihazı kapat, usb hata ayıklama*, kablosuz hata ayıklama',
  },
  cancel: 'iptal, iptal et, iptal edin, vazgeç',
  warnings:
    'silin*, silme*, siler, silece*, kaldırıl*, kaldırma*, kaldıra*, temizlen*, sıfırlan*, kaybol*, kaybed*, ' +
    'kalıcı, geri alınamaz, emin, gerçekten, ücret*, tahsil, ödeme*, ödenece*, gönderil*, gönderme*, yayınlan*, ' +
    'yüklen*, atıl*, çıkarıl*, kapatılaca*, koşul*, şartlar*, eriş*, izin, vazgeçil*, onay*, yok sayıl*',
  harmless:
    'alışverişe devam, okumaya devam, düzenlemeye devam, metni temizle, seçimi temizle, seçimi kaldır, ' +
    'aramayı iptal, daha fazla yükle, yeniden yükle, döviz kur*, içe aktar, dışa aktar, içeri aktar, ' +
    'dışarı aktar, sabitlemeyi kaldır',
  notAfter: 'nasıl',
  notBefore: 'edildi, edilemedi, etme, başarısız',
  joins: 've, evet',
  shows: 'göster, görüntüle, gör, filtrele, hakkında, nasıl, neden',
  pages:
    'geçmişi, geçmiş, ayarları, ayarlar, seçenekleri, tercihleri, ayrıntıları, detayları, durumu, yöntem*, ' +
    'kaydı, listesi, bilgileri, yardım, klasörü, bildirimleri, numarası, tarihi',
  clear: 'temizle, sıfırla',
  search: 'ara, arama*, arayın, bul, sorgu*, filtre*',
  note: 'not, notu, notlar*, notunuz*, açıklama, içerik',
  yes:
    'tamam, evet, onayla, onaylayın, onay, devam, =ileri, =sonraki, =bitti, bitir, tamamla, anladım, anlıyorum, ' +
    'uygula, yine de, =etkinleştir',
  no:
    'hayır, hayır teşekkürler, şimdi değil, daha sonra, sonra, kapat, geri, geri dön, izin verme, reddet, atla, ' +
    'sakla, kalsın, daha fazla bilgi',
  save: 'kaydet, uygula',
  common:
    'ayarlar, ayarları, ana sayfa, anasayfa, hesap, yardım, dosya, dosyalar, mesajlar, daha, seçenekler, ekle, ' +
    'kapat, düzenle, bildirimler, şifre, yeni, iptal, kaydet, için, göster, geçmiş, bugün, tamam, geri',
  decrease: 'bir tane çıkar, birini çıkar',
};
