import { writeFileSync } from 'atomically';
import * as fs from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import type { FlowListing, ListedFlow } from '../../shared/api';
import { messageOf, TapscopeError } from '../../shared/errors';
import { isPassedOver, isYaml, looksLikeFlow } from '../../shared/flow/is-flow';
import { MAX_FLOW_BYTES } from '../../shared/flow/read';
import { readTextFile } from '../storage/text-file';

const MAX_FOLDERS = 2000;
const MAX_YAML_FILES = 1000;
/** An editor's save is several events, and the file is whole only after the last. */
const SETTLE_MS = 60;

const isBaseline = (path: string): boolean => /(^|\/)snapshots\/[^/]+\/[^/]+\.txt$/.test(path);

/**
 * The folder of flows that the user chose in a window, watched for changes. The page may be showing text from any app, so
 * it reaches only flows and baselines in here. Paths are relative to the folder, with `/`.
 */
export class FlowFolder {
  private readonly root: string;
  /** A flow stays one while an editor leaves it in any state. */
  private readonly known = new Set<string>();
  private watchers: fs.FSWatcher[] = [];
  private timer?: NodeJS.Timeout;

  constructor(
    readonly folder: string,
    private readonly onChange: (listing: FlowListing) => void,
  ) {
    this.root = fs.realpathSync(folder);
  }

  /** Reads the flows, and watches the folders as they are now. */
  list(): FlowListing {
    this.close();
    try {
      return { folder: this.folder, flows: this.findYaml().flatMap((path) => this.listed(path)) };
    } catch (error) {
      this.close();
      const failure = `${this.folder} cannot be read (${messageOf(error)}). Put it back, or choose another folder.`;
      return { folder: this.folder, flows: [], failure: error instanceof TapscopeError ? error.message : failure };
    }
  }

  /** Undefined where there is no such file. */
  read(path: string): string | undefined {
    const file = this.locate(path);
    if ((fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) > MAX_FLOW_BYTES)
      throw new TapscopeError('too-large', `${path} has more than 1 MB. Split it.`);
    const text = readTextFile(file);
    if (text === undefined || isBaseline(path) || this.known.has(path) || looksLikeFlow(text)) return text;
    throw new TapscopeError('refused', `${path} is not a flow: it has no "version: 1" and no "steps:".`);
  }

  /** Writes only over `base`, the text that the change began from. With none, the file must be new. */
  write(path: string, base: string | undefined, text: string): void {
    const [file, onDisk] = [this.locate(path), this.read(path)];
    try {
      if (base === undefined && onDisk !== undefined)
        throw new TapscopeError('exists', `${path} is there already. Choose another name.`);
      if (onDisk !== base)
        throw new TapscopeError('conflict', `${path} has changed outside the window, so nothing was saved. Try again.`);
      if (onDisk === undefined && isYaml(path) && !looksLikeFlow(text))
        throw new TapscopeError('refused', 'A flow begins with "version: 1", and lists its steps under "steps:".');
      if (onDisk !== undefined) fs.accessSync(file, fs.constants.W_OK);
      writeFileSync(file, text);
    } catch (error) {
      if (error instanceof TapscopeError) throw error;
      throw new TapscopeError('storage', `Could not write ${file} (${messageOf(error)}). Check its permissions.`);
    } finally {
      this.onChange(this.list());
    }
  }

  close(): void {
    clearTimeout(this.timer);
    this.watchers.forEach((watcher) => watcher.close());
    this.watchers = [];
  }

  private locate(path: string): string {
    if (!isYaml(path) && !isBaseline(path))
      throw new TapscopeError('refused', `${path} is neither a flow nor a baseline. A flow's name ends in .yaml.`);
    const file = resolve(this.root, path);
    // A link may lead out of the folder, and so may one on the way to a file that is not there yet.
    let existing = file;
    while (!fs.existsSync(existing) && existing !== dirname(existing)) existing = dirname(existing);
    const within = relative(this.root, fs.realpathSync(existing));
    if (within.split(sep)[0] !== '..' && !isAbsolute(within)) return file;
    throw new TapscopeError('refused', `${path} lies outside ${this.folder}. Choose a folder that holds it too.`);
  }

  private findYaml(): string[] {
    const [folders, files]: [string[], string[]] = [[''], []];
    for (const folder of folders) {
      let entries: fs.Dirent[] = [];
      try {
        this.watch(join(this.root, folder));
        entries = fs.readdirSync(join(this.root, folder), { withFileTypes: true });
      } catch (error) {
        // A folder within may be another user's, or have just been deleted.
        if (folder === '') throw error;
      }
      for (const entry of entries.filter(({ name }) => !isPassedOver(name))) {
        if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
        else if (isYaml(entry.name)) files.push(folder + entry.name);
      }
      if (folders.length > MAX_FOLDERS || files.length > MAX_YAML_FILES) {
        const limit = `more than ${MAX_FOLDERS} folders or ${MAX_YAML_FILES} YAML files`;
        throw new TapscopeError('too-large', `${this.folder} has ${limit}. Choose the folder that holds your flows.`);
      }
    }
    return files.sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  }

  private listed(path: string): ListedFlow[] {
    try {
      const text = this.read(path);
      if (text?.trim()) this.known.add(path);
      return text === undefined ? [] : [{ path, text }];
    } catch (error) {
      const isOtherFile = error instanceof TapscopeError && error.code === 'refused';
      return isOtherFile ? [] : [{ path, text: '', failure: messageOf(error) }];
    }
  }

  /** Each folder has its own watcher, since a recursive one would also follow what is passed over. */
  private watch(folder: string): void {
    const changed = (): void => {
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.onChange(this.list()), SETTLE_MS);
    };
    // A log that grows beside the flows is no change to them.
    const heard = (event: string, name: string | null): unknown =>
      (event === 'rename' || isYaml(name ?? '.yaml')) && changed();
    this.watchers.push(fs.watch(folder, { persistent: false }, heard).on('error', changed));
  }
}
