import { decodeText } from './decode';
import { parseJson } from './json';
import { MAX_SCREENS } from './limits';
import { type FailedCommand, failedCommandOf, isMaestroReport, NOT_FATAL } from './maestro-report';
import { noteOf, type ScreenFile } from './reading';
import { unreadable } from './refusals';

/** Files on a disk, or dropped on the window. */
export interface Folder {
  /** From the folder, with `/` between their parts. No other file is ever read. */
  paths: string[];
  read(path: string): Promise<Uint8Array>;
}

/** Deep enough for `.maestro/tests/RUN/FLOW/screenshots/FILE`, which `--debug-output` makes, inside two more folders. */
const MAX_FOLDER_DEPTH = 8;
const MAX_FOLDER_FILES = 20_000;

/** The files under a folder, nearest first, so that a huge one is given up on soon. `list` is given '' or `a/b/`. */
export async function pathsUnder(
  list: (folder: string) => Promise<{ name: string; isFile: boolean; isDirectory: boolean }[]>,
): Promise<string[]> {
  const paths: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    if (paths.length + folders.length > MAX_FOLDER_FILES) break;
    for (const { name, isFile, isDirectory } of await list(folder).catch(() => [])) {
      if (isFile) paths.push(folder + name);
      else if (isDirectory && folder.split('/').length < MAX_FOLDER_DEPTH) folders.push(`${folder}${name}/`);
    }
  }
  return paths;
}

const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

export const isReportName = (path: string): boolean => /^commands(-.*)?\.json$/.test(nameOf(path));

/** A current folder keeps the screen of a command in a file such as `step-004-tapOnElement-Pay.json`. */
export const isStepName = (name: string): boolean => /^step-\d+.*\.json$/.test(name);

/** An older report is `commands-(FLOW).json`, and a current one is `FLOW/commands.json`. */
function flowOf(report: string): string | undefined {
  return /\((.*)\)\.json$/.exec(nameOf(report))?.[1] ?? (nameOf(folderOf(report).slice(0, -1)) || undefined);
}

/** Files that were picked one by one have lost their folders. */
function fileAt(path: string | undefined, report: string, { paths }: Folder): string | undefined {
  return path && [path, nameOf(path)].map((end) => folderOf(report) + end).find((whole) => paths.includes(whole));
}

/** An older folder has `screenshot-❌-TIME-(FLOW).png`, with the report's shard, if any, before the mark. */
function olderScreenshot(report: string, { isFatal }: FailedCommand, { paths }: Folder): string | undefined {
  const [, shard = '', flow = ''] = /^commands-(.*?)(\(.*\))\.json$/.exec(nameOf(report)) ?? [];
  const start = `${folderOf(report)}screenshot-${shard}${isFatal ? '❌' : '⚠'}`;
  return paths
    .filter((path) => path.startsWith(start) && path.endsWith(`${flow}.png`))
    .sort()
    .at(-1);
}

/** Runs are named by their time, so the newest comes first. */
function newestFirst(a: string, b: string): number {
  const timeOf = (path: string): string => /\d{4}-\d\d-\d\d_\d{6}/.exec(path)?.[0] ?? '';
  return timeOf(b).localeCompare(timeOf(a)) || a.localeCompare(b);
}

/** Opens a Maestro debug folder at its failed command. `reports` are the flows to choose from; by default all. */
export async function openMaestroFolder(
  folder: Folder,
  reports = folder.paths.filter(isReportName),
): Promise<ScreenFile> {
  if (reports.length === 0)
    throw unreadable('a folder with no Maestro report in it', 'Open the capture files in it one by one.');
  const failed: { report: string; command: FailedCommand }[] = [];
  let damage: Error | undefined;
  for (const report of reports.toSorted(newestFirst).slice(0, MAX_SCREENS)) {
    try {
      const value = parseJson(decodeText(await folder.read(report)));
      const command = isMaestroReport(value) ? failedCommandOf(value) : undefined;
      if (command) failed.push({ report, command });
    } catch (error) {
      damage ??= error as Error;
    }
  }
  const fatal = failed.filter(({ command }) => command.isFatal);
  const chosen =
    fatal.find(({ command }) => command.tree ?? command.treePath) ?? fatal[0] ?? (damage ? undefined : failed[0]);
  if (!chosen)
    throw damage ?? unreadable('a Maestro run in which no command failed', 'For the screen, run maestro hierarchy.');

  const { report, command } = chosen;
  const tree = fileAt(command.treePath, report, folder);
  const picture = fileAt(command.screenshotPath, report, folder) ?? olderScreenshot(report, command, folder);
  const test = flowOf(report);
  return {
    name: nameOf(tree ?? report),
    // A report that has no screen is passed on all the same, and its reader says so.
    bytes: await folder.read(tree ?? report),
    screenshot: picture?.endsWith('.png') ? await folder.read(picture).catch(() => undefined) : undefined,
    failure: { ...(test ? { test } : {}), ...command.failure },
    note: noteOf(
      !command.isFatal && NOT_FATAL,
      fatal.length > 1 &&
        `${fatal.length} flows failed, and this is ${report}. Open another's commands file to see it.`,
    ),
  };
}

/** Opens one report with the files around it. Undefined for any other file, and for what is only named like a report. */
export async function openIfReport(name: string, folder: () => Promise<Folder>): Promise<ScreenFile | undefined> {
  return isReportName(name) ? openMaestroFolder(await folder(), [name]).catch(() => undefined) : undefined;
}
