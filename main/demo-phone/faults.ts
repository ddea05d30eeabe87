/** Ways in which real phones misbehave. Each line is shown by `demo-phone --help`. */
export const FAULTS = {
  'idle-timeout': 'The screen is never idle: dumps fail with exit 0 and leave the old file',
  'null-root': 'There is no active window: dumps fail with exit 0 and leave the old file',
  'null-root-sometimes': 'The next dump finds no active window, and so does every fifth after it',
  'miui-trace': 'Dumps print a Java stack trace before their output, as on MIUI',
  'reader-held': "Another tool's instrumentation keeps UiAutomation until its package is force-stopped",
  'late-web-tree': 'A web page has no nodes until a second after it is first read',
  'keyboard-over-field': 'Apps do not make room for the keyboard, so it covers their lower controls',
  'keyboard-late': 'The keyboard comes up 0.8 s after a field takes focus',
  'non-ascii-killed': '`input text` answers non-ASCII text with just "Killed", as older phones do',
  'am-start-exit-0': '`am start` fails, and exits 0 all the same',
  'focus-null-first': '`dumpsys window` lists a second display first, whose focus is null',
  'second-display': 'A second display has the focus, and gets the launches and keys that name no display',
  'work-profile': 'A work profile has Notes to itself and a copy of Shop; a Secure Folder is closed to adb',
  'right-to-left': 'The language runs right to left, and so do sliders',
  'unmirrored-sliders': 'Under right-to-left, sliders still run left to right, as in media players',
  'app-not-responding': 'Android\'s "isn\'t responding" dialog covers the app until it is answered',
  'samsung-windows': '`dumpsys window` calls the PIN pad Bouncer and prints flags as bare hex, as on Samsung',
  'vivo-windows': "`dumpsys window` puts a system window's package before its id, as on vivo",
  'screencap-warning': '`screencap` prints a warning about multiple displays before the PNG',
  'wrong-video-size': 'Above 1024 pixels the encoder emits another size than asked, so scrcpy drops touches',
  'secure-screen': 'Apps are black in video and screenshots; their trees still read',
  'secure-screen-empty': 'As secure-screen, but `screencap` gives 0 bytes, as older phones do',
  'blocked-input': 'Injected input is refused for want of INJECT_EVENTS, as on Xiaomi phones',
  'link-drop': 'The next `input` command takes effect, then the link drops for a moment (once)',
  'real-latency': 'Everything takes as long as on a phone: 2 s for a dump, 10 s for a timeout',
  'no-shell-v2': 'The phone has no shell v2, and turns LF into CRLF on `shell:`, as before Android 7',
  'no-scrcpy': "scrcpy's video encoder fails at every size",
  'no-screenrecord': 'The phone has no `screenrecord`',
  'listed-twice': 'The phone is listed over USB, and over Wi-Fi under a serial with a space',
  unauthorized: 'The USB debugging prompt has not been accepted',
  offline: 'The phone is listed as offline',
  'settings-denied': 'Changing a system setting throws a SecurityException',
  'size-override': '`wm size` and `wm density` report a larger panel, and an override',
  'stale-media': 'Stale media sessions are listed, and playback reads as paused just after a capture',
} as const satisfies Record<string, string>;

export type FaultName = keyof typeof FAULTS;

export function isFaultName(name: string): name is FaultName {
  return Object.hasOwn(FAULTS, name);
}
