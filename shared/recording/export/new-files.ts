import { gzipSync } from 'fflate';
import type { Source } from '../source';

/** Files that an export makes in place of a recording's own. They are named as `nameOf` in main/recording/writer.ts does, which an import checks. */
export class NewFiles {
  private readonly files = new Map<string, Uint8Array>();

  constructor(private readonly source: Source) {}

  readonly read: Source['read'] = async (file) => this.files.get(file) ?? this.source.read(file);

  addJson(value: unknown): Promise<string> {
    const content = new TextEncoder().encode(JSON.stringify(value));
    return this.add(content, 'json.gz', gzipSync(content));
  }

  addPicture(png: Uint8Array): Promise<string> {
    return this.add(new Uint8Array(png), 'png', png);
  }

  private async add(content: Uint8Array<ArrayBuffer>, kind: string, stored: Uint8Array): Promise<string> {
    const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', content), 0, 16);
    const name = `${[...hash].map((byte) => byte.toString(16).padStart(2, '0')).join('')}.${kind}`;
    this.files.set(name, stored);
    return name;
  }
}
