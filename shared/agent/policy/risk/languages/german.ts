import type { Language } from './language';

export const german: Language = {
  code: 'de',
  script: 'Latin',
  verb: 'either',
  noun: 'last',
  commands: {
    money:
      'bezahlen, bezahle, zahlen, zahle, ~zahlung, zahlungspflichtig*, kostenpflichtig*, *kaufen, kaufe, ~kauf, ' +
      'erwerben, *bestellen, bestelle, ~bestellung, zur kasse, abonnieren, abonniere, ~abo, ~abonnement, ' +
      'verlängern, upgraden, spenden, ~spende, überweisen, ~überweisung, ~übertragen, abheben, auszahlen, ' +
      'einzahlen, bieten, ~gebot, wetten, buchen, ~buchung, reservieren, ~reservierung, mieten, leihen, ' +
      'ausleihen, investieren, aufladen, einlösen, ~trinkgeld, kostenlos testen, gratis testen, anfordern, ' +
      'beantragen, *erstatten, ~rückerstattung, überweise, ~buche, reserviere',
    loss:
      '*löschen, lösche, lösch, ~löschung, entfernen, entferne, verwerfen, verwirf, *leeren, bereinigen, ' +
      'aufräumen, zurücksetzen, ~wiederherstellen, formatieren, zerstören, vernichten, deinstallieren, ' +
      'deinstalliere, überschreiben, ersetzen, vergessen, widerrufen, entziehen, entkoppeln, kündigen, kündige, ' +
      '~kündigung, stornieren, auflösen, deabonnieren, abo beenden, abonnement beenden, mitgliedschaft beenden, ' +
      '~papierkorb, in den papierkorb, in papierkorb, nicht speichern, ohne speichern, ohne zu speichern, ' +
      'beenden erzwingen, stopp erzwingen, werkseinstellungen, ~leere, zurückziehen, zurücknehmen, widerrufe, ' +
      'entziehe, überschreibe, ersetze, storniere',
    send:
      '*senden, sende, *schicken, schicke, einreichen, übermitteln, veröffentlichen, veröffentliche, posten, ' +
      'reposten, twittern, ~teilen, ~teile, freigeben, ~antworten, ~weiterleiten, hochladen, einladen, ' +
      'kommentieren, ~folgen, entfolgen, gefällt mir, abstimmen, melden, blockieren, sperren, entsperren, ' +
      'verbannen, beitreten, teilnehmen, ~verlassen, austreten, als spam, verschicke, versende, feedback geben, ' +
      'blockiere, rauswerfen, hinauswerfen',
    call: 'anrufen, ~anruf, zurückrufen, videoanruf, sprachanruf, =wählen, notruf, auflegen',
    install: 'installieren, installiere, ~aktualisieren, updaten, ~herunterladen, downloaden',
    grant:
      'erlauben, erlaube, zulassen, gestatten, gewähren, erteilen, genehmigen, autorisieren, akzeptieren, ' +
      'akzeptiere, annehmen, zustimmen, stimme zu, einverstanden, einwilligen, vertrauen, bei nutzung, ' +
      'während der nutzung, nur dieses mal, unterschreiben, erlaubnis geben, zugriff geben, berechtigung geben, ' +
      '=bestätigen, gewähre, gestatte, genehmige',
    account:
      'abmelden, ausloggen, registrieren, konto erstellen, konto anlegen, konto eröffnen, konto schließen, ' +
      'konto deaktivieren, account schließen, account deaktivieren, passwort ändern, neu starten, neustarten, ' +
      '~neustart, ausschalten, herunterfahren, usb debugging',
  },
  cancel: 'abbrechen, absagen',
  warnings:
    '*lösch*, entfern*, verloren, verlier*, verworfen, dauerhaft, endgültig, unwiderruflich, rückgängig, sicher, ' +
    'wirklich, berechnet, abgebucht, belastet, gebühr*, kosten, gesendet, veröffentlicht, installiert, ' +
    'abgemeldet, überschrieben, zurückgesetzt, *bedingungen, agb, zugreifen, zugriff, storn*, bestätig*',
  harmless:
    'weiter einkaufen, einkauf fortsetzen, text löschen, eingabe löschen, suche abbrechen, passwort vergessen, ' +
    'weiter lesen, weiter bearbeiten, auswahl aufheben, auswahl zurücksetzen',
  notAfter: 'nicht, nie, niemals, ohne, beim',
  notBefore: '=fehlgeschlagen, =nicht',
  joins: 'und, ja, jetzt',
  shows: 'anzeigen, ansehen, öffnen, suchen, durchsuchen, filtern',
  pages:
    '*verlauf, *einstellungen, *optionen, *details, *status, *liste, informationen, hilfe, *ordner, *lautstärke, ' +
    '*benachrichtigungen',
  clear: 'löschen, leeren, zurücksetzen',
  search: 'suche, suchen, durchsuchen, such*, filter',
  note: 'notiz*, beschreibung, inhalt',
  yes:
    'ja, bestätigen, bestätige, =weiter, fortfahren, fortsetzen, =fertig, abschließen, fertigstellen, ' +
    'verstanden, verstehe, anwenden, übernehmen, trotzdem, alles klar, =los, ausführen, =aktivieren',
  no:
    'nein, nein danke, nicht jetzt, jetzt nicht, später, schließen, zurück, nicht zulassen, nicht erlauben, ' +
    'ablehnen, verweigern, überspringen, behalten, beibehalten, mehr erfahren, weitere informationen',
  save: 'speichern, sichern, übernehmen, anwenden',
  common:
    'einstellungen, suchen, suche, startseite, hilfe, zurück, weiter, datei, dateien, nachricht, nachrichten, ' +
    'mehr, optionen, hinzufügen, schließen, öffnen, anzeigen, bearbeiten, benachrichtigungen, passwort, neu, ' +
    'neue, neuer, abbrechen, speichern, und, nicht, für, verlauf, heute',
  decrease: 'eins entfernen, einen entfernen',
};
