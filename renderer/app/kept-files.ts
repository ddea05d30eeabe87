import type { Capture } from '../../shared/capture/capture';
import { decodeMessage, encodeMessage } from '../../shared/rpc/wire';
import { pin, type Pinned, unpin, useScreen } from '../inspector/screen-store';
import { stillPictureOf } from '../inspector/still-picture';
import { api } from '../platform/connection';

/** What the tab's own storage holds. The files themselves are in main's memory, under these keys. */
interface OpenFiles {
  /** Oldest first. */
  keys: string[];
  shown?: string;
}

type Packed = Omit<Pinned, 'picture'> & { screenshot?: Uint8Array; isVideoFrame?: boolean };

const STORAGE_KEY = 'open files';
const MAX_FILES = 30;

/** The key of each capture that main holds, and the picture that it holds with it. */
const kept = new WeakMap<Capture, { key: string; picture: Pinned['picture'] }>();
let keys: string[] = [];

const isFile = (pinned: Pinned | undefined): pinned is Pinned => pinned?.kind === 'file' && !pinned.isRecorded;

async function keep({ picture, ...rest }: Pinned): Promise<void> {
  const known = kept.get(rest.capture);
  if (known && known.picture === picture) return;
  const key = known?.key ?? crypto.randomUUID();
  kept.set(rest.capture, { key, picture });
  if (!known) keys = [...keys, key].slice(-MAX_FILES);
  const screenshot = picture && new Uint8Array(await picture.blob.arrayBuffer());
  const packed: Packed = { ...rest, screenshot, isVideoFrame: picture?.isVideoFrame };
  await api.call('files.keep', { key, bytes: encodeMessage(packed) });
}

async function fetchKept(key: string): Promise<Pinned | undefined> {
  const { bytes } = await api.call('files.kept', { key });
  const packed = bytes && (decodeMessage(bytes) as Packed | undefined);
  if (!packed) return undefined;
  const { screenshot, isVideoFrame, ...rest } = packed;
  const picture = screenshot && (await stillPictureOf(screenshot, isVideoFrame));
  kept.set(rest.capture, { key, picture });
  return { ...rest, picture };
}

function storedFiles(): OpenFiles {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '') as OpenFiles;
  } catch {
    // There is none yet, or the browser blocks site data.
    return { keys: [] };
  }
}

/** Opens the files that this tab had before a reload, and keeps those to come. True if one is on show again. */
export async function restoreOpenFiles(): Promise<boolean> {
  const stored = storedFiles();
  const files = await Promise.all(stored.keys.map(fetchKept));
  keys = stored.keys.filter((_, at) => files[at]);
  // Each is shown in turn, which enters it in the history.
  for (const file of files) if (file) pin(file);
  const shown = files[stored.keys.indexOf(stored.shown ?? '')];
  if (shown) pin(shown);
  else unpin();

  useScreen.subscribe(({ pinned }) => {
    // A file that cannot be kept is still open, which is all that the user asked for.
    if (isFile(pinned)) keep(pinned).catch(() => undefined);
  });
  addEventListener('pagehide', () => {
    const { pinned } = useScreen.getState();
    const now: OpenFiles = { keys, shown: pinned && kept.get(pinned.capture)?.key };
    if (keys.length > 0) sessionStorage.setItem(STORAGE_KEY, JSON.stringify(now));
  });
  return shown !== undefined;
}
