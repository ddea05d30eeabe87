// A browser gives no paths, so a dropped folder is read in the page.
import { MAX_CAPTURE_BYTES, tooLarge } from '../../shared/capture/limits';
import { type Folder, pathsUnder } from '../../shared/capture/maestro-folder';

export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > MAX_CAPTURE_BYTES) throw tooLarge('bytes');
  return new Uint8Array(await file.arrayBuffer());
}

/** Files that were picked together, as if they lay in one folder. */
export function folderOfFiles(files: File[]): Folder {
  const byName = new Map(files.map((file) => [file.name, file]));
  return { paths: [...byName.keys()], read: (name) => bytesOf(byName.get(name)!) };
}

/** A reader gives a folder's entries in batches, and then an empty one. */
async function entriesOf(directory: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = directory.createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return entries;
    entries.push(...batch);
  }
}

export async function readDroppedFolder(root: FileSystemDirectoryEntry): Promise<Folder> {
  const known = new Map<string, FileSystemEntry>([['', root]]);
  const paths = await pathsUnder(async (folder) => {
    const entries = await entriesOf(known.get(folder.slice(0, -1)) as FileSystemDirectoryEntry);
    for (const entry of entries) known.set(folder + entry.name, entry);
    return entries;
  });
  const fileAt = (path: string): Promise<File> =>
    new Promise((resolve, reject) => (known.get(path) as FileSystemFileEntry).file(resolve, reject));
  return { paths, read: async (path) => bytesOf(await fileAt(path)) };
}

/** Which of the dropped or pasted files are folders. It can be asked only while their event lasts. */
export function foldersIn({ items }: DataTransfer): Map<string, FileSystemDirectoryEntry> {
  const folders = [...items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry?.isDirectory);
  return new Map(folders.map((entry) => [entry!.name, entry as FileSystemDirectoryEntry]));
}
