// Where on this computer a client may have a file written without asking the user.
import { realpath } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path';
import type { Risk } from '../../shared/agent/policy/approval';
import { homeFrom } from '../storage/home';

export const ownFolder = (): string => join(homeFrom(process.env), 'pulled');

/** Where a new file at this path would really lie, once the links among its folders are followed. */
export async function realPlace(path: string): Promise<string> {
  const folder = dirname(path);
  if (folder === path) return path;
  return join(await realpath(folder).catch(() => realPlace(folder)), basename(path));
}

/** The names that lead from a folder down to a place. Undefined where the place is not in it. */
async function wayFrom(folder: string, place: string): Promise<string[] | undefined> {
  const way = relative(await realpath(folder).catch(() => realPlace(folder)), place);
  return isAbsolute(way) || way.split(sep)[0] === '..' ? undefined : way.split(sep);
}

export async function riskOfWriting(place: string): Promise<Risk | undefined> {
  if (await wayFrom(ownFolder(), place)) return undefined;
  // Some clients start a server in the root, or in the home folder, whose hidden files are programs' settings.
  const working = process.cwd();
  const way = dirname(working) === working ? undefined : await wayFrom(working, place);
  if (!way)
    return { kind: 'risky', why: "That is outside the working directory and Tapscope's folder for such files." };
  return way.some((name) => name.startsWith('.'))
    ? { kind: 'risky', why: 'That is a hidden file or folder, which programs may take for their settings.' }
    : undefined;
}
