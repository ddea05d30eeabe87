/** One display's part of `dumpsys window displays`. Mirroring adds a virtual display, and it may be listed first. */
export function mainDisplayIn(dump: string): string {
  return dump.split(/^\s*Display: /m).find((section) => /^mDisplayId=0\b/.test(section)) ?? dump;
}

export function windowIn(dump: string, windowId: string): string | undefined {
  return dump.split(/^\s*Window #\d+ /m).find((section) => section.startsWith(`Window{${windowId} `));
}

/** The layout direction in a display's or a window's configuration: `{1.0 ?mcc?mnc [ar_EG] ldrtl sw411dp ...}`. */
export function isRightToLeft(section: string): boolean | undefined {
  const direction = /Config(?:uration)?=\{.*?\bld(ltr|rtl)\b/.exec(section)?.[1];
  return direction ? direction === 'rtl' : undefined;
}

/** The first locale of a configuration, as Java writes it: `[pt_BR,en_US]`, or `[zh_CN_#Hans]`. It gives `pt-BR`. */
export function localeIn(section: string): string | undefined {
  const found = /Config(?:uration)?=\{[^{}[\n]*\[([a-z]{2,3})(?:_([A-Z]{2}|\d{3}))?[_,\]]/.exec(section);
  return found?.slice(1).filter(Boolean).join('-');
}
