// Takes what the user chose to hide out of a recording, before any export or preview is made of it.
import type { Capture } from '../../capture/capture';
import { NewFiles } from '../../recording/export/new-files';
import { MOMENTS, type StepEntry } from '../../recording/format';
import { readCapture, readExchange, readTurn, type Source } from '../../recording/source';
import { Hidden, type HiddenItem } from '../../redaction/hidden';
import type { Edits } from '../edits';
import type { MediaHost } from '../host';
import type { Shared } from '../pictures';
import { type Covers, withCovers } from './covers';
import { type JudgedStep, safeVideoOf } from './safe-video';

export interface HideOptions {
  /** Paints the covers. Without one, a picture that needs a cover is left out. */
  host?: MediaHost;
  /** A test needs to tell hidden texts apart, to make variables of them. A reader is shown bullets. */
  marks: 'numbered' | 'bullets';
}

/** A screen as it may be shared. One whose tree could not be read has no `covers`, since nothing says where they belong. */
interface Screen {
  tree: string;
  covers?: Covers;
}

/** Each screen of a recording, by its tree's file. */
export async function readScreens(source: Source): Promise<Map<string, Capture>> {
  const screens = new Map<string, Capture>();
  for (const ref of source.recording.steps.flatMap((step) => MOMENTS.flatMap((moment) => step[moment] ?? [])))
    if (!screens.has(ref.tree)) screens.set(ref.tree, (await readCapture(source, ref))!);
  return screens;
}

/** The result's video is still the recording's own, and may be shown only during its `safeVideo`. */
export async function hide(source: Source, items: HiddenItem[], { host, marks }: HideOptions): Promise<Shared> {
  const { recording } = source;
  const hidden = new Hidden(items, marks);
  const files = new NewFiles(source);
  const captures = await readScreens(source);
  for (const capture of captures.values()) hidden.noteCapture(capture);

  const screens = new Map<string | undefined, Screen>();
  for (const [file, capture] of captures) {
    const { tree, covers } = hidden.inCapture(capture);
    screens.set(file, {
      tree: JSON.stringify(tree) === JSON.stringify(capture) ? file : await files.addJson(tree),
      covers: capture.nodes.length > 0 ? { boxes: covers, display: capture.size } : undefined,
    });
  }

  const pictures = new Map<string | undefined, string>();
  for (const [file, trees] of treesByPicture(recording.steps)) {
    const all = [...trees].map((tree) => screens.get(tree)?.covers);
    if (!all.every((covers) => covers !== undefined)) continue;
    const needed = all.filter(({ boxes }) => boxes.length > 0);
    const png = needed.length > 0 && host && (await withCovers(await source.read(file), needed, host));
    if (png || needed.length === 0) pictures.set(file, png ? await files.addPicture(png) : file);
  }

  const judged: JudgedStep[] = [];
  const steps: StepEntry[] = [];
  for (const entry of recording.steps) {
    const [turn, exchange] = [await readTurn(source, entry), await readExchange(source, entry)];
    judged.push({ entry, action: turn.proposal?.action });
    const step = { ...entry, description: hidden.scrubText(entry.description), by: hidden.scrub(entry.by) };
    step.turn = await files.addJson(hidden.scrub(turn));
    step.exchange = exchange && (await files.addJson(hidden.scrub(exchange)));
    for (const moment of MOMENTS) {
      const ref = entry[moment];
      step[moment] = ref && { tree: screens.get(ref.tree)!.tree, picture: pictures.get(ref.picture) };
    }
    steps.push(step);
  }

  return {
    recording: {
      ...recording,
      manifest: hidden.scrub(recording.manifest),
      steps,
      result: hidden.scrub(recording.result),
      edits: recording.edits && editsWithout(hidden, recording.edits),
    },
    read: files.read,
    scrubEdits: (edits) => editsWithout(hidden, edits),
    safeVideo: safeVideoOf(judged, (tree) => screens.get(tree)?.covers?.boxes.length === 0),
    notes: hidden
      .unmetTexts()
      .map(
        (text) =>
          `"${text}" is nowhere in this recording's text, so nothing was covered for it. Words that are drawn in a picture are not searched.`,
      ),
  };
}

/**
 * The trees that a screenshot may show. It is taken a moment after its own tree, and the screen may have changed by
 * itself in between, so the next tree counts too where nothing was sent to the phone before it.
 */
function treesByPicture(steps: StepEntry[]): Map<string, Set<string>> {
  const reads = steps.flatMap(({ seen, before, after, sentMs }) =>
    [seen, before, sentMs === undefined ? undefined : ('sent' as const), after].filter((read) => read !== undefined),
  );
  const trees = new Map<string, Set<string>>();
  for (const [at, read] of reads.entries()) {
    if (read === 'sent' || !read.picture) continue;
    const next = reads[at + 1];
    const own = (trees.get(read.picture) ?? new Set<string>()).add(read.tree);
    trees.set(read.picture, next && next !== 'sent' ? own.add(next.tree) : own);
  }
  return trees;
}

/** The list of what is hidden must not travel with the rest. */
function editsWithout(hidden: Hidden, edits: Edits): Edits {
  const scrub = (text?: string): string | undefined => text && hidden.scrubText(text);
  const steps = Object.entries(edits.steps).map(
    ([number, edit]) => [number, { ...edit, caption: scrub(edit.caption) }] as const,
  );
  return { ...edits, title: scrub(edits.title), steps: Object.fromEntries(steps), hidden: [] };
}
