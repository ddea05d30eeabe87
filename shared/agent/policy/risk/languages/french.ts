import type { Language } from './language';

export const french: Language = {
  code: 'fr',
  script: 'Latin',
  verb: 'first',
  noun: 'first',
  commands: {
    money:
      'payer, payez, paie, ~paiement, ~régler, acheter, achetez, ~achat, commander, commandez, ~commande, ' +
      'précommander, passer commande, passer la commande, abonner, abonnez, ~abonnement, souscrire, renouveler, ' +
      'faire un don, ~don, ~virement, virer, ~transférer, ~transfert, ~retrait, déposer, enchérir, parier, ' +
      'miser, réserver, réservez, ~réservation, louer, vendre, investir, ~recharger, ~échanger, ~pourboire, ' +
      'essai gratuit, essayer gratuitement, ~demander, rembourser, ~remboursement, encaisser, mettre à niveau, ' +
      '=donner',
    loss:
      'supprimer, supprimez, supprime, ~suppression, effacer, effacez, efface, retirer, retirez, enlever, ôter, ' +
      'éliminer, jeter, abandonner, vider, videz, nettoyer, purger, réinitialiser, réinitialisez, ' +
      '~réinitialisation, remettre à zéro, ~restaurer, ~rétablir, formater, détruire, désinstaller, écraser, ' +
      'remplacer, oublier, révoquer, dissocier, désabonner, désinscrire, résilier, résiliez, ~corbeille, ' +
      'à la corbeille, dans la corbeille, vers la corbeille, ne pas enregistrer, sans enregistrer, ' +
      "ignorer les modifications, forcer l'arrêt, libérer, rejeter, annuler les modifications, détacher",
    send:
      'envoyer, envoyez, envoie, renvoyer, soumettre, transmettre, publier, publiez, republier, poster, tweeter, ' +
      '~partager, ~partagez, ~répondre, téléverser, ~importer, mettre en ligne, inviter, commenter, ~suivre, ' +
      "ne plus suivre, j'aime, voter, signaler, bloquer, débloquer, bannir, expulser, exclure, rejoindre, " +
      '~quitter, comme spam, comme indésirable, ~invitez, éjecter',
    call: 'appeler, appelez, rappeler, ~appel, téléphoner, composer le, décrocher, raccrocher, ~urgence',
    install: 'installer, installez, réinstaller, mettre à jour, ~mise à jour, ~télécharger, ~téléchargez, =obtenir',
    grant:
      "autoriser, autorisez, j'autorise, permettre, accorder, approuver, accepter, acceptez, j'accepte, " +
      "consentir, faire confiance, lorsque vous utilisez, uniquement cette fois, donner accès, donner l'accès, " +
      'signer, =confirmer, =valider',
    account:
      'déconnecter, déconnectez, déconnexion, fermer la session, inscrire, inscrivez, ~inscription, ' +
      'créer un compte, créer mon compte, fermer le compte, fermer mon compte, clôturer, désactiver le compte, ' +
      'désactiver mon compte, changer le mot de passe, changer de mot de passe, modifier le mot de passe, ' +
      'redémarrer, éteindre, débogage usb, débogage sans fil',
  },
  cancel: 'annuler, annulez',
  warnings:
    'supprim*, effac*, retiré*, perd*, définiti*, irréversible, sûr, sûre, certain, vraiment, factur*, débit*, ' +
    'prélev*, frais, envoy*, publié*, install*, déconnect*, conditions, accéder, annulé*, annulation, confirm*',
  harmless:
    'continuer mes achats, continuer vos achats, continuer les achats, poursuivre mes achats, ' +
    'continuer la lecture, effacer le texte, annuler la recherche, annuler la sélection, pris en charge, ' +
    'prise en charge, me rappeler, me le rappeler',
  notAfter: 'ne pas, pas, jamais, sans, comment, impossible de, impossible d',
  notBefore: '',
  joins: 'et, puis, appuyez pour, appuyer pour, glisser pour, glissez pour, oui, tout, toujours, se, me',
  shows:
    'voir, afficher, ouvrir, rechercher, chercher, filtrer, parcourir, à propos, comment, pourquoi, plus, ' + 'retour',
  pages:
    'historique, paramètres, réglages, options, préférences, détails, état, mode*, moyen*, journal, liste, ' +
    'informations, aide, dossier, volume, notifications, numéro, date, suivi, mon, ma, mes',
  clear: 'effacer, réinitialiser',
  search: 'rechercher, recherche, recherchez, chercher, requête, filtre, filtres',
  note: 'note, notes, description, corps, contenu',
  yes:
    "oui, d'accord, confirmer, confirmez, confirme, valider, validez, continuer, poursuivre, procéder, =suivant, " +
    'terminer, =terminé, finaliser, compris, je comprends, appliquer, quand même, =activer',
  no:
    'non, non merci, pas maintenant, plus tard, fermer, retour, revenir, ne pas autoriser, refuser, passer, ' +
    'conserver, garder, en savoir plus',
  save: 'enregistrer, sauvegarder, appliquer',
  common:
    'paramètres, réglages, rechercher, recherche, accueil, aide, retour, suivant, fichier, fichiers, ajouter, ' +
    'fermer, écran, nouveau, nouvelle, modifier, ouvrir, afficher, votre, vous, annuler, enregistrer, ' +
    "historique, aujourd'hui, pour, avec",
  decrease: 'retirer un, retirer une, enlever un',
};
