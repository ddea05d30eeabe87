import type { Language } from './language';

export const indonesian: Language = {
  code: 'id',
  script: 'Latin',
  verb: 'first',
  noun: 'first',
  commands: {
    money:
      'bayar, bayarkan, membayar, ~pembayaran, beli, membeli, ~pembelian, pesan sekarang, pesan lagi, ' +
      'pesan tiket, pesan kamar, pesan ojek, =pesan, memesan, ~pesanan, ~pemesanan, buat pesanan, berlangganan, ' +
      '~langganan, langgan, perpanjang, ~tingkatkan, donasi, berdonasi, sumbang*, tarik tunai, tarik dana, ' +
      'tarik saldo, ~tarik, setor, isi saldo, isi ulang, isi pulsa, tawar, ~reservasi, sewa, jual, investasi*, ' +
      'tukarkan, ~tukar, tebus, coba gratis, uji coba gratis, ajukan, ~minta, kembalikan dana, ' +
      '~pengembalian dana, tempah, derma',
    loss:
      'hapus, hapuskan, menghapus, buang, membuang, singkirkan, hilangkan, lenyapkan, bersihkan, kosongkan, ' +
      'setel ulang, atur ulang, ~pulihkan, hancurkan, musnahkan, copot, bongkar, timpa, lupakan, cabut, ' +
      'berhenti berlangganan, berhenti langganan, akhiri, ~sampah, ke sampah, ke tempat sampah, ke tong sampah, ' +
      'jangan simpan, tanpa menyimpan, paksa berhenti, padam, padamkan, alih keluar, nyahpasang, ' +
      'tetapkan semula, =abaikan, abaikan perubahan, ~penghapusan',
    send:
      'kirim, kirimkan, mengirim, serahkan, terbitkan, publikasikan, posting, ~pos, ~bagikan, ~berbagi, ~balas, ' +
      '~teruskan, unggah, mengunggah, undang, komentari, ~ikuti, berhenti mengikuti, ~suka, sukai, beri suara, ' +
      'laporkan, ~lapor, blokir, memblokir, cekal, keluarkan, gabung, bergabung, ~tinggalkan, sebagai spam, ' +
      'hantar, kongsi, siarkan, muat naik, sekat, ~publikasi, tendang',
    call: 'panggil, ~panggilan, ~telepon, menelepon, hubungi, ~jawab, ~darurat',
    install:
      'instal, menginstal, pasang, memasang, ~perbarui, ~perbaharui, ~mutakhirkan, ~unduh, kemas kini, ' + 'muat turun',
    grant:
      'izinkan, mengizinkan, ijinkan, perbolehkan, bolehkan, beri izin, berikan izin, beri akses, berikan akses, ' +
      'otorisasi, setuju, setujui, menyetujui, terima, percayai, saat aplikasi digunakan, hanya kali ini, ' +
      'tanda tangani, benarkan, =konfirmasi',
    account:
      '~keluar, log keluar, =daftar, daftar sekarang, daftar akun, mendaftar, daftarkan, buat akun, tutup akun, ' +
      'nonaktifkan akun, ubah sandi, ubah kata sandi, ganti kata sandi, ganti sandi, mulai ulang, ' +
      'nyalakan ulang, matikan daya, =matikan, proses debug',
  },
  cancel: 'batal, batalkan, membatalkan',
  warnings:
    '*hapus*, dibuang, hilang, kehilangan, permanen, selamanya, diurungkan, dibatalkan, dikembalikan, yakin, ' +
    'benar benar, dikenakan, dikenai, ditagih, dipotong, biaya, dikirim*, diterbitkan, diinstal, dipasang, ' +
    'ditimpa, persyaratan, ketentuan, mengakses, pembatalan, konfirmasi',
  harmless:
    'lanjut belanja, lanjutkan belanja, lanjutkan berbelanja, lanjutkan membaca, hapus teks, bersihkan teks, ' +
    'batalkan pencarian, batalkan pilihan, terima kasih, kotak keluar, kode pos, tanda terima, hapus pilihan, ' +
    'batal pilih, lebih suka, tarik untuk',
  notAfter: 'jangan, tidak, tak, tanpa, cara, gagal, tidak dapat, tidak bisa',
  notBefore: '=gagal',
  joins: 'dan, lalu, ketuk untuk, geser untuk, ya',
  shows: 'lihat, tampilkan, buka, cari, telusuri, saring, tentang, cara, bagaimana, mengapa, apa, kembali',
  pages:
    'riwayat, setelan, pengaturan, opsi, preferensi, detail, rincian, status, metode, log, info, informasi, ' +
    'bantuan, folder, volume, notifikasi, nomor, tanggal',
  clear: 'hapus, bersihkan, atur ulang, setel ulang',
  search: 'cari, pencarian, telusuri, penelusuran, kueri, filter',
  note: 'catatan, deskripsi, keterangan, konten',
  yes:
    'ya, iya, oke, baik, konfirmasi, konfirmasikan, lanjut, lanjutkan, =berikutnya, =selanjutnya, =selesai, ' +
    'selesaikan, mengerti, paham, terapkan, tetap, =aktifkan, sahkan',
  no:
    'tidak, tidak terima kasih, jangan, jangan sekarang, lain kali, nanti, nanti saja, tutup, kembali, ' +
    'jangan izinkan, tolak, lewati, pertahankan, pelajari lebih lanjut',
  save: 'simpan, terapkan',
  common:
    'setelan, pengaturan, cari, telusuri, beranda, akun, bantuan, kembali, berkas, lainnya, tambah, tambahkan, ' +
    'tutup, buka, notifikasi, sandi, baru, batal, simpan, untuk, yang, tidak, tampilkan, riwayat, semua',
  decrease: 'hapus satu',
};
