import type { Language } from './language';

export const english: Language = {
  code: 'en',
  script: 'Latin',
  verb: 'first',
  noun: 'last',
  commands: {
    money:
      'pay, prepay, repay, buy, ~purchase, ~order, reorder, preorder, place order, place your order, ' +
      'place my order, place bid, place bet, checkout, check out, subscribe, resubscribe, ~subscription, ' +
      '~upgrade, renew, donate, ~donation, ~transfer, ~wire, remit, withdraw, ~withdrawal, ~deposit, ~bid, ~bet, ' +
      '~wager, ~stake, ~book, rebook, ~booking, ~reserve, ~reservation, ~rent, ~hire, sell, ~trade, invest, ' +
      'top up, topup, recharge, redeem, ~tip, ~trial, free trial, try free, try for free, try it free, ~payment, ' +
      '~transaction, ~request, ~refund, ~charge, cash out, ~borrow, add money, add funds, add cash, get premium, ' +
      'go premium, get pro, go pro, unlock premium, unlock pro, unlock full, get ticket*, ~contribute, ~pledge, ' +
      '~settle, ~gift, make offer, make an offer, become a member, start membership, confirm ride, ' +
      'confirm pickup, confirm trip, return item*, =apply now, get gift card, free month, get plus, get it now, ' +
      'apply for, ~claim, use points, use my points',
    loss:
      'delete, remove, erase, discard, ~trash, ~bin, to trash, to bin, to the trash, to the bin, to recycle bin, ' +
      'wipe, reset, ~format, reformat, destroy, uninstall, overwrite, ~replace, ~empty, empty trash, empty bin, ' +
      'forget, clear, purge, expunge, shred, ~clean, clean up, free up, ~revert, ~restore, deactivate, revoke, ' +
      'unpair, unlink, unsubscribe, terminate, dissolve, disband, ~abandon, ~void, unsend, unpublish, ' +
      "force stop, don't save, do not save, without saving, throw away, get rid of, start over, ~kill, =del, " +
      '=disable, disable app',
    send:
      'send, resend, submit, resubmit, ~post, repost, publish, republish, ~share, reshare, ~tweet, retweet, ' +
      'reblog, ~boost, ~reply, ~forward, ~upload, ~invite, ~comment, ~follow, unfollow, ~like, unlike, dislike, ' +
      '~vote, upvote, downvote, ~report, ~block, unblock, ~ban, ~kick, unfriend, add friend, go live, ' +
      '~broadcast, ~join, ~leave, rsvp, as spam, exit group, quit group, make public, make admin, to story, ' +
      'to your story, to my story',
    call: '~call, ~dial, redial, ~answer, ~emergency, sos, video call, voice call, audio call, call back, hang up',
    install: 'install, reinstall, ~update, ~download, sideload, =get',
    grant:
      'allow, ~grant, ~permit, authorize, authorise, approve, accept, agree, ~consent, ~trust, activate, ' +
      'while using, only this time, give access, give permission, opt in, ~pair, =sign, sign contract, ' +
      'sign document, sign agreement, =confirm',
    account:
      'sign out, signout, log out, logout, log off, sign off, sign up, signup, ~register, deregister, ' +
      'unregister, enroll, enrol, create account, create an account, create my account, create new account, ' +
      'close account, close my account, close your account, disable account, disable my account, end membership, ' +
      'end subscription, stop subscription, change password, restart, reboot, power off, shut down, shutdown, ' +
      'usb debugging, wireless debugging, oem unlocking, freeze card, lock card, close this account, ' +
      'lock account, suspend account, change pin, log me out, sign me out, sign me up, turn off find my, ' +
      'unenroll, ~resign',
  },
  cancel: 'cancel',
  warnings:
    'delet*, remov*, eras*, discard*, wiped, cleared, overwrit*, replaced, uninstall*, lose, lost, losing, ' +
    "unsaved, permanent*, forever, irreversibl*, undone, can't undo, cannot undo, are you sure, do you really, " +
    'charged, charges, billed, debited, deducted, fee, paying, paid, be sent, sending, be shared, be posted, ' +
    'published, installed, signed out, logged out, terms of, terms and, to access, wants to, cancelled, ' +
    'canceled, cancelling, canceling, cancellation, recipient, confirm, confirmation',
  harmless:
    'fast forward, skip forward, seek forward, jump forward, step forward, go forward, move forward, ' +
    'navigate forward, forward #, clear text, clear input, clear field, clear selection, clear formatting, ' +
    'clear sky, clear night, mostly clear, reset view, reset zoom, sort order, order by, ascending order, ' +
    'descending order, reverse order, alphabetical order, order summary, track order, date format, time format, ' +
    'hour format, file format, number format, address book, phone book, dial pad, follow system, follow device, ' +
    'last update, continue shopping, continue browsing, continue reading, continue watching, continue listening, ' +
    'continue editing, continue playing, cancel search, cancel selection, cancel edit*, cancel button, best buy, ' +
    'update available, empty state, empty content, empty view, code block, =order #, gift card, gift cards, ' +
    'reset options, remove filter, remove filters, desktop site, backup and restore, safety and emergency, ' +
    'gift ideas, post office, block list, like new, share price, share prices, market share, battery charge, ' +
    'restart song, restart track',
  notAfter: "don't, dont, do not, never, no, not, how to, can't, cannot, unable to, failed to, could not, couldn't",
  notBefore: '=failed, =successful',
  joins:
    'and, then, tap to, click to, press to, swipe to, slide to, hold to, drag to, here to, again to, proceed to, ' +
    'continue to, want to, yes, i, please, permanently, always, also, now',
  shows:
    'show, view, see, open, browse, search, find, filter, sort, expand, collapse, learn, read, about, how, why, ' +
    'what, who, when, where, navigate, back to, more, options for, edit suggestion, append suggestion, my, your, ' +
    'recent, recently',
  pages:
    'history, settings, options, preferences, details, method*, log, logs, manager, management, info, ' +
    'information, help, policy, center, centre, queue, volume, sound*, notification*, tab, menu, type, date, ' +
    'size, limit',
  clear: 'clear, reset',
  search: 'search, find, query, url, filter, filters, keyword*, address bar, omnibox',
  note: 'note, notes, memo, body, description, editor, content, details, bio, journal, diary, compose email',
  yes:
    'ok, okay, yes, yeah, yep, sure, confirm, continue, proceed, =next, next step, =done, finish, complete, =go, ' +
    "go ahead, =got it, apply, i understand, understood, do it, anyway, let's go, =start, get started, =verify, " +
    '=enable, =turn on',
  no:
    'no, no thanks, no thank you, not now, not yet, later, maybe later, remind me later, close, dismiss, back, ' +
    "go back, navigate up, deny, don't allow, decline, skip, never mind, nevermind, keep, keep it, keep them, " +
    'keep editing, stay, scrim, learn more, close sheet, close dialog',
  save: 'save, apply',
  common:
    'ok, app, apps, wi, fi, wifi, bluetooth, internet, hotspot, sim, sims, vpn, nfc, usb, gps, sms, url, email, ' +
    'online, offline, login, logout, signup, checkout, username, playlist, playlists, podcast, podcasts, ' +
    'browser, homepage, toolbar, wallpaper, airplane, ringtone, ringtones, screenshot, screenshots, inbox, ' +
    'emoji, sync, widget, widgets, incognito, website, scrim, uninstall, ml, kg, km, mb, gb, am, pm, rs, ' +
    'android, google, chrome, youtube, gmail, jan, feb, mar, apr, jun, jul, aug, sep, oct, nov, dec, january, ' +
    'february, april, june, july, september, october, november, december, mon, tue, thu, fri, monday, tuesday, ' +
    'wednesday, thursday, friday, saturday, sunday, english, avatar, outbox, deselect, authentication, ' +
    'changelog, subtotal, untitled, analytics, plugin, plugins, cc, bcc, html, pdf, qr, faq, hd, ai, id, tv, pc, ' +
    'unmute, unpin, unread, unarchive, autoplay, fullscreen, bookmarks, timeline, dashboard, backspace, ' +
    'grayscale, voicemail, keypad, passcode, passkey, selfie, wishlist, watchlist, equalizer, personalization, ' +
    'customize, favorites, sat, sun, wed',
  decrease: 'remove one, remove 1',
};
