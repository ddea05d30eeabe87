import { create } from 'zustand';
import { hasCode, messageOf } from '../../shared/errors';

export interface Notice {
  message: string;
  tone: 'bad' | 'good';
  isOfFile?: boolean;
  /** It says that a phone could not be reached. */
  isOfLink?: boolean;
}

export const useNotices = create<{ notices: Notice[] }>(() => ({ notices: [] }));

const SHOWN = 3;

function add(added: Notice): void {
  useNotices.setState(({ notices }) => ({
    notices: [...notices.filter(({ message }) => message !== added.message), added].slice(-SHOWN),
  }));
}

/** Shows a notice. A failure stays until it is dismissed. */
export function notify(message: string, tone: Notice['tone'] = 'bad'): void {
  add({ message, tone });
  if (tone === 'good') setTimeout(() => dismiss(message), 4000);
}

/** Says why a file did not open. The notice goes when the user moves to another file, phone or page. */
export function notifyOfFile(message: string): void {
  add({ message, tone: 'bad', isOfFile: true });
}

export function dismissFileNotices(): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter(({ isOfFile }) => !isOfFile) }));
}

/** Called when the phone is back, since these notices are then untrue. */
export function dismissLinkNotices(): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter(({ isOfLink }) => !isOfLink) }));
}

export function dismiss(message: string): void {
  useNotices.setState(({ notices }) => ({ notices: notices.filter((notice) => notice.message !== message) }));
}

/** Runs what a click set off, and shows its failure to the user. */
export async function attempt<Result>(work: () => Promise<Result> | Result): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    add({
      message: messageOf(error),
      tone: 'bad',
      isOfLink: hasCode(error, 'disconnected', 'offline', 'unauthorized', 'timeout'),
    });
    return undefined;
  }
}
