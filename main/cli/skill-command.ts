import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../app/paths';

export function skillCommand(): void {
  process.stdout.write(readFileSync(join(PACKAGE_ROOT, 'resources/skills/tapscope/SKILL.md')));
}
