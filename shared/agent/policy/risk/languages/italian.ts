import type { Language } from './language';

export const italian: Language = {
  code: 'it',
  script: 'Latin',
  verb: 'first',
  noun: 'first',
  commands: {
    money:
      'paga, pagare, ~pagamento, acquista, acquistare, ~acquisto, compra, comprare, ~ordina, ordina ora, ' +
      "~ordine, preordina, effettua ordine, effettua l'ordine, alla cassa, abbonati, abbonarsi, ~abbonamento, " +
      'iscriviti, iscriversi, sottoscrivi, rinnova, dona, donare, ~donazione, trasferisci, ~trasferimento, ' +
      "~bonifico, preleva, deposita, versa, fai un'offerta, scommetti, prenota, prenotare, ~prenotazione, " +
      'noleggia, vendi, investi, ~ricarica, riscatta, ~mancia, prova gratis, prova gratuita, ~richiedi, ' +
      'rimborsa, ~rimborso, incassa, trasferire, rinnovare, prelevare, vendere',
    loss:
      'elimina, eliminare, eliminal*, cancella, cancellare, cancellal*, rimuovi*, rimuovere, togli, scarta, ' +
      'scartare, svuota, svuotare, pulisci, ripulisci, azzera, reimposta, reimpostare, ripristina, ripristinare, ' +
      '~ripristino, resetta, formatta, distruggi, disinstalla, disinstallare, sovrascrivi, sovrascrivere, ' +
      'sostituisci, dimentica, revoca, dissocia, scollega, disiscriviti, disdici, disdire, recedi, cestina, ' +
      '~cestino, nel cestino, non salvare, senza salvare, forza interruzione, forza arresto, libera spazio, ' +
      '=ignora, ignora messaggio, ignora modifiche, ignora le modifiche, ignora bozza, ~eliminazione, ' +
      '~cancellazione, ~rimozione, revocare, sostituire, formattare, azzerare, resettare, butta',
    send:
      'invia, inviare, invial*, inviaci, reinvia, rinvia, manda, spedisci, pubblica, pubblicare, ripubblica, ' +
      '~posta, twitta, ~condividi, ~condividere, ~rispondi, ~inoltra, ~carica, invita, commenta, ~segui, ' +
      'smetti di seguire, non seguire più, mi piace, vota, segnala, blocca, bloccare, sblocca, bandisci, ' +
      'espelli, unisciti, partecipa, abbandona, abbandonare, ~lascia, come spam, ~invio, ~pubblicazione, ' +
      'butta fuori, caccia, espellere, bandire, segnalare, invitare',
    call: 'chiama, chiamare, richiama, ~chiamata, videochiamata, telefona, ~emergenza, riaggancia',
    install: 'installa, installare, reinstalla, ~aggiorna, ~aggiornare, ~scarica, ~scaricare, =ottieni, ~installazione',
    grant:
      'consenti, consentire, permetti, autorizza, autorizzo, concedi, approva, accetta, accetto, accettare, ' +
      'acconsento, acconsenti, fidati, considera attendibile, mentre usi, solo questa volta, ~firma, =conferma, ' +
      'autorizzare, concedere, approvare, permettere',
    account:
      '~esci, ~uscire, disconnetti*, disconnessione, registrati, crea account, crea un account, chiudi account, ' +
      "chiudi l'account, chiudi il conto, disattiva account, disattiva l'account, cambia password, " +
      'modifica password, riavvia, riavviare, spegni, debug usb',
  },
  cancel: 'annulla, annullare',
  warnings:
    'elimin*, cancell*, rimoss*, rimuov*, rimozione, persi, perse, perso, persa, perder*, definitiv*, ' +
    'permanente*, irreversibile, annullat*, annullamento, sicuro, sicura, davvero, veramente, addebit*, inviat*, ' +
    'pubblicat*, installat*, termini, condizioni, accedere, conferm*, ignorare',
  harmless:
    'continua lo shopping, continua gli acquisti, continua a leggere, cancella testo, annulla ricerca, ' +
    'ordina per, carica altro, carica altri, posta in arrivo, posta in uscita, posta inviata, posta elettronica, ' +
    'ordine alfabetico, ordine crescente, ordine decrescente, annulla selezione, controlla posta',
  notAfter: 'non, mai, senza, come, impossibile',
  notBefore: '',
  joins: 'e, ed, tocca per, scorri per, premi per, sì',
  shows: 'mostra, vedi, visualizza, apri, cerca, filtra, sfoglia, informazioni, come, perché, altro, altre, torna',
  pages:
    'cronologia, impostazioni, opzioni, preferenze, dettagli, stato, metod*, registro, elenco, lista, ' +
    'informazioni, aiuto, cartella, volume, notifiche, numero, data, mio, mia',
  clear: 'cancella, pulisci, azzera, reimposta',
  search: 'cerca, ricerca, trova, filtro, filtri',
  note: 'nota, note, appunti, descrizione, corpo, contenuto',
  yes:
    'sì, va bene, conferma, confermo, confermare, continua, continuare, procedi, prosegui, =avanti, =successivo, ' +
    '=fine, =fatto, completa, concludi, ho capito, capisco, applica, comunque, =attiva',
  no:
    'no, no grazie, non ora, non adesso, più tardi, dopo, chiudi, indietro, torna indietro, non consentire, ' +
    'nega, rifiuta, salta, mantieni, tieni, scopri di più',
  save: 'salva, applica',
  common:
    'impostazioni, aiuto, indietro, avanti, messaggio, messaggi, altro, opzioni, aggiungi, chiudi, apri, ' +
    'schermo, notifiche, nuovo, nuova, annulla, cronologia, cartella, della, gli, oggi, preferiti, ricerca',
  decrease: 'rimuovi uno, rimuovi una',
};
