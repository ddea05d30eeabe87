import type { Language } from './language';

export const dutch: Language = {
  code: 'nl',
  script: 'Latin',
  verb: 'either',
  noun: 'last',
  commands: {
    money:
      'betalen, betaal, ~betaling, afrekenen, reken af, *kopen, koop, verkoop, ~aankoop, aanschaffen, bestellen, ' +
      'bestel, ~bestelling, naar de kassa, abonneren, abonneer, ~abonnement, verlengen, verleng, upgraden, ' +
      'doneren, doneer, ~donatie, overmaken, maak over, overboeken, ~overboeking, overschrijven, ~opnemen, ' +
      'storten, bieden, ~bod, wedden, ~boeken, ~boek, ~boeking, reserveren, reserveer, ~reservering, huren, ' +
      'huur, investeren, beleggen, opwaarderen, inwisselen, verzilveren, ~fooi, gratis proberen, probeer gratis, ' +
      'aanvragen, terugbetalen, ~terugbetaling',
    loss:
      'verwijderen, verwijder, wissen, wis, weggooien, gooi weg, verwerpen, verwerp, weghalen, schrappen, legen, ' +
      'leegmaken, ~leeg, opschonen, opruimen, resetten, ~herstellen, ~herstel, terugzetten, opnieuw instellen, ' +
      'formatteren, formatteer, vernietigen, deïnstalleren, de installeren, deïnstalleer, overschrijf, ' +
      'vervangen, vervang, vergeten, vergeet, intrekken, ontkoppelen, opzeggen, zeg op, beëindigen, opheffen, ' +
      'uitschrijven, ~prullenbak, naar prullenbak, naar de prullenbak, niet opslaan, zonder opslaan, ' +
      'zonder op te slaan, wijzigingen negeren, gedwongen stoppen, fabrieksinstellingen, =negeren, ' +
      'concept negeren, bericht negeren',
    send:
      'verzenden, verzend, versturen, verstuur, sturen, stuur, zenden, insturen, indienen, publiceren, ' +
      'publiceer, ~plaatsen, ~plaats, posten, ~delen, ~deel, ~beantwoorden, ~beantwoord, ~antwoorden, ' +
      '~doorsturen, uploaden, uitnodigen, nodig uit, reageren, reageer, ~volgen, ~volg, ontvolgen, vind ik leuk, ' +
      'stemmen, melden, rapporteren, rapporteer, blokkeren, blokkeer, deblokkeren, verbannen, deelnemen, ' +
      'lid worden, ~verlaten, ~verlaat, als spam, boosten',
    call: 'bellen, bel, opbellen, terugbellen, videobellen, ~oproep, noodoproep, ophangen',
    install: 'installeren, installeer, ~bijwerken, ~updaten, ~downloaden',
    grant:
      'toestaan, sta toe, toestemmen, toestemming geven, geef toestemming, toegang geven, verlenen, machtigen, ' +
      'autoriseren, goedkeuren, accepteren, accepteer, aanvaarden, akkoord, instemmen, vertrouwen, ' +
      'tijdens gebruik, alleen deze keer, ondertekenen, toekennen, ken toe, aannemen, =bevestigen, sta * toe, ' +
      'sta * * toe, sta * * * toe',
    account:
      'uitloggen, log uit, afmelden, meld af, registreren, registreer, inschrijven, account maken, ' +
      'account aanmaken, account sluiten, account deactiveren, wachtwoord wijzigen, opnieuw opstarten, ' +
      'opnieuw starten, herstarten, herstart, uitzetten, usb foutopsporing',
  },
  cancel: 'annuleren, annuleer, afbreken',
  warnings:
    'verwijder*, gewist, verloren, verlies*, kwijt, definitief, permanent, onomkeerbaar, ongedaan, zeker, ' +
    'in rekening, afgeschreven, kosten, verzonden, verstuurd, gepubliceerd, geïnstalleerd, uitgelogd, afgemeld, ' +
    'overschreven, *voorwaarden, toegang, geannuleerd, bevestig*',
  harmless:
    'verder winkelen, doorgaan met winkelen, tekst wissen, selectie wissen, zoeken annuleren, ' +
    'wachtwoord vergeten, verder lezen, contact opnemen, pakket volgen',
  notAfter: 'niet, nooit, zonder, bij, bij het',
  notBefore: '=mislukt, =niet',
  joins: 'en, ja, nu',
  shows: 'tonen, weergeven, bekijken, openen, zoeken, filteren',
  pages: '*geschiedenis, *instellingen, *opties, voorkeuren, *details, informatie, *volume, meldingen',
  clear: 'wissen, wis, resetten',
  search: 'zoeken, zoek*, filter, filters',
  note: 'notitie*, beschrijving, omschrijving, inhoud',
  yes:
    'ja, oké, bevestigen, bevestig, doorgaan, ga door, =verder, ga verder, =volgende, =klaar, =gereed, ' +
    'voltooien, afronden, begrepen, ik begrijp, toepassen, toch, =inschakelen',
  no:
    'nee, nee bedankt, niet nu, nu niet, later, sluiten, terug, niet toestaan, weigeren, overslaan, behouden, ' +
    'meer informatie',
  save: 'opslaan, bewaren, bewaar, toepassen',
  common:
    'instellingen, zoeken, volgende, bestand, bestanden, berichten, opties, toevoegen, sluiten, openen, ' +
    'bewerken, meldingen, wachtwoord, nieuw, nieuwe, annuleren, opslaan, het, een, niet, voor, geschiedenis, ' +
    'vandaag',
  decrease: 'één verwijderen, verwijder één',
};
