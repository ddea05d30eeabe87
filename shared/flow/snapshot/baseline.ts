// A snapshot's baseline: where it is kept, and how a page differs from it.
import { diffArrays } from 'diff';
import { decodeText, withPlainLineEnds } from '../../capture/decode';
import { type FlowFiles, defaultNameOf } from '../plan';
import { ANY_LINE, ANY_LINES, isMasked } from './lines';

export const baselinePath = (files: FlowFiles, flowFile: string, name: string): string =>
  files.beside(flowFile, `snapshots/${defaultNameOf(flowFile)}/${name}.txt`);

export const baselineText = (lines: string[]): string => lines.map((line) => `${line}\n`).join('');

/** A baseline's lines. Those that a mask has come to cover are left out, so that a new mask needs no new baseline. */
export function readBaseline(content: Uint8Array | string, masks: string[]): string[] {
  const isCovered = (line: string): boolean =>
    (line.match(/"(?:[^"\\]|\\.)*"/g) ?? []).some((text) => isMasked(text.slice(1, -1).replace(/\\(.)/g, '$1'), masks));
  return withPlainLineEnds(typeof content === 'string' ? content : decodeText(content))
    .split('\n')
    .map((line) => line.trim().normalize('NFC'))
    .filter((line) => line !== '' && !line.startsWith('#'))
    .map((line) => (isCovered(line) ? ANY_LINE : line));
}

/** The lines that are gone, after "- ", and the new ones, after "+ ". Empty if the page fits its baseline. */
export function differences(baseline: string[], page: string[]): string[] {
  const now = page.map((line) => line.normalize('NFC'));
  const hunks = [{ gone: [] as string[], come: [] as string[] }];
  for (const { added, removed, value } of diffArrays(baseline, now)) {
    if (added || removed) hunks.at(-1)![added ? 'come' : 'gone'].push(...value);
    else hunks.push({ gone: [], come: [] });
  }
  const told = (lines: string[]): string[] => lines.filter((line) => line !== ANY_LINE && line !== ANY_LINES);
  const standsFor = (own: string[], others: string[]): boolean =>
    told(own).length === 0 && (own.includes(ANY_LINES) || own.length >= told(others).length);
  return hunks
    .filter(({ gone, come }) => !standsFor(gone, come) && !standsFor(come, gone))
    .flatMap(({ gone, come }) => [...told(gone).map((line) => `- ${line}`), ...told(come).map((line) => `+ ${line}`)]);
}
