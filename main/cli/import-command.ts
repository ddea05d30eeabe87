import { Library } from '../recording/library';
import { homeFrom } from '../storage/home';

export async function importCommand(archive: string): Promise<void> {
  const { dir, wasThere } = await new Library(homeFrom(process.env)).import(archive);
  if (wasThere) console.error('That recording is in your runs already, so it was not added again.');
  console.log(dir);
}
