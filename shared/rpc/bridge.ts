/** What the preload script puts on `window.tapscope`. A browser has none, and uses a WebSocket. */
export interface DesktopBridge {
  send(message: unknown): void;
  listen(onMessage: (message: unknown) => void): void;
  /** Where a dropped or chosen file lies, so that main can look for the screenshot beside it. */
  pathOf(file: Blob): string;
  /** Raises the window, which a page cannot do by itself. */
  bringForward(): void;
  /** The system's own dialog. Undefined if the user cancels it. */
  chooseFolder(): Promise<string | undefined>;
  /** Says what closing would lose, for the question that main asks. */
  tellUnsaved(what: string): void;
}

export const IPC_BRING_FORWARD = 'tapscope:bring-forward';
export const IPC_CHOOSE_FOLDER = 'tapscope:choose-folder';
export const IPC_UNSAVED = 'tapscope:unsaved';
export const IPC_MESSAGE = 'tapscope:message';
/** Sent once by each page, so that a reload starts a new connection and ends the old one. */
export const IPC_CONNECT = 'tapscope:connect';
