// What `--update` proposes, file by file, and the writing of it once the user has accepted.
import { group } from 'd3-array';
import { decodeText } from '../../shared/capture/decode';
import { messageOf, TapscopeError } from '../../shared/errors';
import { applyRepairs, distinctRepairs, type NewBaseline, patchOf, type Repair } from '../../shared/flow/repair/repair';
import type { ProposedChange } from '../../shared/flow/report/report';
import { type DiskFiles, readFlowFile } from './flow-files';

export interface FileChange extends ProposedChange {
  text: string;
}

export interface Proposals {
  repairs: Repair[];
  baselines: NewBaseline[];
}

/** `tell` hears of a file whose repairs cannot be written as a change. */
export async function changesFrom(
  proposals: Proposals[],
  files: DiskFiles,
  tell: (news: string) => void,
): Promise<FileChange[]> {
  const changes: FileChange[] = [];
  const add = (file: string, before: string | undefined, text: string, reasons: string[]): void =>
    void changes.push({ file, text, reasons, diff: patchOf(file, before, text), isAccepted: false });
  const repairs = proposals.flatMap((one) => one.repairs);
  for (const [file, own] of group(repairs, (repair) => repair.file)) {
    const bytes = (await files.read(file))!;
    // It is written back as UTF-8, with the byte order mark that it had.
    const before = ([0xef, 0xfe, 0xff].includes(bytes[0]!) ? '\ufeff' : '') + decodeText(bytes);
    const reasons = distinctRepairs(own).map(({ line, reason }) => `Line ${line}: ${reason}`);
    try {
      add(file, before, applyRepairs(before, own), reasons);
    } catch (error) {
      tell([`${file} has to be repaired by hand. ${messageOf(error)}`, ...reasons].join('\n  '));
    }
  }
  const baselines = proposals.flatMap((one) => one.baselines);
  for (const [file, own] of group(baselines, (baseline) => baseline.file)) {
    const { before, text } = own[0]!;
    const reasons = [before === undefined ? 'A first baseline.' : 'The screen no longer has the text of its baseline.'];
    if (own.some((other) => other.text !== text)) reasons.push('The runs saw different texts. Mask what varies.');
    add(file, before, text, reasons);
  }
  return changes;
}

/** Refuses a file that has been edited since the tests read it. */
export async function applyChange({ file, text }: FileChange, files: DiskFiles): Promise<void> {
  const [then, now] = [await files.read(file), await readFlowFile(file)];
  if (then && now ? Buffer.compare(then, now) !== 0 : then !== now)
    throw new TapscopeError('conflict', `${file} was edited while the tests ran, so it is left alone. Run them again.`);
  await files.write(file, text);
}
