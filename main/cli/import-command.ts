import { importArchive } from '../recording/import-archive';
import { Library } from '../recording/library';
import { homeFrom } from '../storage/home';

export async function importCommand(archive: string): Promise<void> {
  const dir = new Library(homeFrom(process.env)).newFolder();
  await importArchive(archive, dir);
  console.log(dir);
}
