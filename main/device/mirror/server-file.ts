import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { writeFile } from 'atomically';
import { messageOf, TapscopeError } from '../../../shared/errors';
import { NetworkError, outsideFetch } from '../../network/outside-fetch';
import { ignore, unlessAborted } from '../../waiting';
import type { AdbServerSettings, ScrcpyServerFile } from '../phone';

export const SCRCPY_VERSION = '3.3.4';
const FILE_NAME = `scrcpy-server-v${SCRCPY_VERSION}`;
const DOWNLOAD_URL = `https://github.com/Genymobile/scrcpy/releases/download/v${SCRCPY_VERSION}/${FILE_NAME}`;

/** From install_release.sh at each tag of https://github.com/Genymobile/scrcpy. */
const RELEASES: Record<string, string> = {
  a0f70b20aa4998fbf658c94118cd6c8dab6abbb0647a3bdab344d70bc1ebcbb8: '3.3.1',
  '2ee5ca0863ef440f5b7c75856bb475c5283d0a8359cb370b1c161314fd29dfd9': '3.3.2',
  '7e70323ba7f259649dd4acce97ac4fefbae8102b2c6d91e2e7be613fd5354be0': '3.3.3',
  '8588238c9a5a00aa542906b6ec7e6d5541d9ffb9b5d0f6e1bc0e365e2303079e': '3.3.4',
  '84924bd564a1eb6089c872c7521f968058977f91f5ff02514a8c74aff3210f3a': '4.0',
  deacb991ed2509715160ffdc7907e47b4160eb30d1566217e9047fd5b8850cae: '4.1',
};

/** The server is about 90 kB, so this is ample on any line that works at all. */
const DOWNLOAD_LIMIT_MS = 8000;
const DOWNLOAD_AGAIN_MS = 5 * 60_000;
const MAX_BYTES = 16 * 1024 * 1024;

const NEXT_MOVE = `Get ${SCRCPY_VERSION} from ${DOWNLOAD_URL} and name it in Settings or SCRCPY_SERVER_PATH.`;

/** The error for a scrcpy server file that is missing or cannot be used. */
export class UnusableServerFile extends TapscopeError {
  /** The message without the file's path or the network's words, for a report that is made public. */
  readonly summary: string;

  constructor(cause: string, summary: string) {
    super('no-scrcpy-server', `${cause}. ${NEXT_MOVE}`);
    this.summary = `The scrcpy server file ${summary}. ${NEXT_MOVE}`;
  }
}

export interface ServerSourceOptions {
  cacheDir: string;
  /** Where a desktop package has its copy. */
  bundledDir?: string;
  configuredPath: () => string | undefined;
  env: Record<string, string | undefined>;
  downloadUrl?: string;
  /** Versions by SHA-256, in place of scrcpy's own releases. */
  releases?: Record<string, string>;
}

/** The file named by the setting, else by SCRCPY_SERVER_PATH, else the package's copy, else the cached download, else a new one. */
export function scrcpyServerSource(options: ServerSourceOptions): AdbServerSettings['scrcpyServer'] {
  const { releases, bundledDir, downloadUrl = DOWNLOAD_URL } = options;
  const cached = join(options.cacheDir, FILE_NAME);
  let lastDownload: { atMs: number; file: Promise<ScrcpyServerFile> } | undefined;

  async function download(): Promise<ScrcpyServerFile> {
    try {
      const response = await outsideFetch(downloadUrl, { signal: AbortSignal.timeout(DOWNLOAD_LIMIT_MS) });
      const bytes = new Uint8Array(await response.arrayBuffer());
      if (!response.ok) throw new Error(`HTTP ${response.status}`);
      if (versionOf(bytes, releases) !== SCRCPY_VERSION) throw new Error('what arrived has the wrong SHA-256');
      // With no cache, the next start downloads it again.
      await writeFile(cached, bytes).catch(ignore);
      return { bytes, version: SCRCPY_VERSION };
    } catch (error) {
      const advice = error instanceof NetworkError && error.advice ? `. ${error.advice.replace(/\.$/, '')}` : '';
      const cause = `The scrcpy server could not be downloaded (${messageOf(error)})${advice}`;
      throw new UnusableServerFile(cause, 'could not be downloaded');
    }
  }

  return async (signal) => {
    const named = options.configuredPath() || options.env.SCRCPY_SERVER_PATH;
    if (named) {
      const bytes = await readNamed(named);
      const version = versionOf(bytes, releases) ?? SCRCPY_VERSION;
      if (version.startsWith('3.3.')) return { bytes, version };
      throw new UnusableServerFile(
        `${named} is scrcpy server ${version}, whose video stream Tapscope cannot read`,
        `is version ${version}`,
      );
    }
    for (const path of bundledDir ? [join(bundledDir, FILE_NAME), cached] : [cached]) {
      const bytes = await readFile(path).catch(ignore);
      if (bytes && versionOf(bytes, releases) === SCRCPY_VERSION) return { bytes, version: SCRCPY_VERSION };
    }
    if (!lastDownload || performance.now() - lastDownload.atMs > DOWNLOAD_AGAIN_MS) {
      lastDownload = { atMs: performance.now(), file: download() };
    }
    return unlessAborted(lastDownload.file, signal);
  };
}

/** Puts the server in `dir` for a package to carry. Unlike a user's own file, it must be the release itself. */
export async function bundleScrcpyServer(
  dir: string,
  options: Pick<ServerSourceOptions, 'env' | 'downloadUrl' | 'releases'>,
): Promise<void> {
  const source = scrcpyServerSource({ ...options, cacheDir: dir, configuredPath: () => undefined });
  const { bytes } = await source(new AbortController().signal);
  if (versionOf(bytes, options.releases) !== SCRCPY_VERSION) {
    throw new UnusableServerFile(
      `The file does not have the SHA-256 of scrcpy server ${SCRCPY_VERSION}`,
      'is not the release',
    );
  }
  await writeFile(join(dir, FILE_NAME), bytes);
}

function versionOf(bytes: Uint8Array, releases = RELEASES): string | undefined {
  return releases[createHash('sha256').update(bytes).digest('hex')];
}

async function readNamed(path: string): Promise<Uint8Array> {
  try {
    const about = await stat(path);
    if (!about.isFile() || about.size === 0 || about.size > MAX_BYTES) throw new Error('it is not such a file');
    return await readFile(path);
  } catch (error) {
    const why = (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'there is no such file' : messageOf(error);
    throw new UnusableServerFile(`The scrcpy server ${path} cannot be used (${why})`, 'cannot be read');
  }
}
