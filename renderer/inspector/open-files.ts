import { isReportName, isStepName, openIfReport, openMaestroFolder } from '../../shared/capture/maestro-folder';
import type { Reading, ScreenFile } from '../../shared/capture/reading';
import { byAge, type DatedFile } from '../../shared/diff/order-files';
import { messageOf } from '../../shared/errors';
import { fitScreenshot } from '../../shared/saved/fit-screenshot';
import { openScreenFile, type SavedCapture } from '../../shared/saved/saved-capture';
import { compareScreens } from '../compare/compare-store';
import { api, desktop } from '../platform/connection';
import { showPage } from '../platform/page-store';
import { importArchive, openRecording } from '../replay/runs-store';
import { dismissFileNotices, notifyOfFile } from '../platform/notices-store';
import { swapCompared } from '../workbench/history-store';
import { showTab } from '../workbench/tab-store';
import { bytesOf, folderOfFiles, foldersIn, readDroppedFolder } from './dropped-folder';
import { pin, type Pinned, useScreen } from './screen-store';
import { find } from './search-store';
import { stillPictureOf } from './still-picture';

const isPicture = (file: File): boolean => /\.(png|jpe?g|webp)$/i.test(file.name) || file.type.startsWith('image/');
const isArchive = (name: string): boolean => /\.zip$/i.test(name);
const withoutExtension = (name: string): string => name.replace(/\.[^.]*$/, '');
const folderOf = (path: string | undefined): string | undefined => path?.split(/[\\/]/).at(-2);
const originOf = (file: File): string =>
  folderOf(desktop?.pathOf(file)) ?? new Date(file.lastModified).toLocaleString();
const dated = (file: File): DatedFile => ({
  name: desktop?.pathOf(file) || file.name,
  lastModified: file.lastModified,
});

export function chooseFiles(): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.addEventListener('change', () => void openFiles([...(input.files ?? [])]));
  input.click();
}

/** Opens what was dropped or pasted. */
export function openTransfer(transfer: DataTransfer): Promise<void> {
  return openFiles([...transfer.files], foldersIn(transfer));
}

/**
 * Opens captures, screenshots, archives and Maestro's debug folders. Two screens are compared, and a lone screenshot
 * joins the open file.
 */
async function openFiles(files: File[], folders = new Map<string, FileSystemDirectoryEntry>()): Promise<void> {
  dismissFileNotices();
  for (const file of files) if (isArchive(file.name)) await reportAs(file.name, () => importArchive(file));
  const pictures = files.filter(isPicture);
  const hasReport = files.some(({ name }) => isReportName(name));
  const trees = files
    .filter((file) => !isPicture(file) && !isArchive(file.name) && !(hasReport && isStepName(file.name)))
    .sort((a, b) => byAge(dated(a), dated(b)));
  const opened: Pinned[] = [];
  for (const tree of trees) {
    const picture =
      pictures.find(({ name }) => withoutExtension(name) === withoutExtension(tree.name)) ??
      (trees.length === 1 ? pictures[0] : undefined);
    const path = desktop?.pathOf(tree);
    const shown = useScreen.getState().pinned;
    if (path && !picture) await openPath(path);
    else {
      await reportAs(tree.name, async () => {
        const file = await readInPage(tree, files, folders.get(tree.name));
        const screenshot = file.screenshot ?? (picture && new Uint8Array(await picture.arrayBuffer()));
        await showFile(file.name, openScreenFile({ ...file, screenshot }), originOf(tree));
      });
    }
    const { pinned } = useScreen.getState();
    if (pinned && pinned !== shown) opened.push(pinned);
  }
  if (opened.length > 1) {
    // Whatever their names, the screen on which a test failed is the later.
    if (opened.at(-2)?.failure && !opened.at(-1)?.failure) swapCompared();
    showTab('Changes');
    compareScreens();
  }

  const [lone] = trees.length === 0 ? pictures : [];
  const { pinned } = useScreen.getState();
  if (lone && pinned?.kind === 'file') pin(await withPicture(pinned, lone));
  else if (lone)
    notifyOfFile(`${lone.name} is a screenshot, which has no nodes. Open its XML capture first, or both together.`);
}

export function openPath(path: string): Promise<void> {
  return reportAs(path, async () => {
    if (isArchive(path)) return importArchive(path);
    if (await api.call('recordings.isAt', { dir: path })) return openRecording(path);
    const file = await api.call('files.read', { path });
    await showFile(file.name, openScreenFile(file), folderOf(path));
  });
}

async function reportAs(name: string, open: () => Promise<void>): Promise<void> {
  await open().catch((error: unknown) => notifyOfFile(`${name}: ${messageOf(error)}`));
}

/** A Maestro report finds its screen and its screenshot among the files that came with it. */
async function readInPage(file: File, others: File[], folder?: FileSystemDirectoryEntry): Promise<ScreenFile> {
  if (folder) return openMaestroFolder(await readDroppedFolder(folder));
  const report = await openIfReport(file.name, () => Promise.resolve(folderOfFiles(others)));
  return report ?? { name: file.name, bytes: await bytesOf(file) };
}

/** Shows a file's screen, and explains at once the locator that the file says has failed. */
export async function showFile(title: string, opened: SavedCapture & Reading, origin?: string): Promise<void> {
  const { capture, screenshot, isVideoFrame, failure, note } = opened;
  const pinned: Pinned = { kind: 'file', title, origin, capture, display: capture.size, failure, note };
  pin(screenshot ? await withPicture(pinned, screenshot, isVideoFrame) : pinned);
  if (failure?.locator) find(failure.locator, 'all');
  showPage('Inspect');
}

/** If the screenshot is bad, the tree still opens without it. */
async function withPicture(pinned: Pinned, screenshot: Blob | Uint8Array, isVideoFrame?: boolean): Promise<Pinned> {
  try {
    const picture = await stillPictureOf(screenshot, isVideoFrame);
    const { display, mismatch } = fitScreenshot(pinned.capture, picture.size);
    return { ...pinned, picture, display, warning: mismatch };
  } catch (error) {
    return { ...pinned, warning: messageOf(error) };
  }
}
