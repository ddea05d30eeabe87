// The `snapshot` check: the whole page, read by scrolling through it, against a stored baseline.
import { nodeAt } from '../../capture/tree';
import { scrollPath, surfaceOf } from '../../device/finger';
import type { Observation } from '../../device/phones';
import { isWithin } from '../../diff/live';
import { TapscopeError } from '../../errors';
import { centreOf, distanceBetween, intersect } from '../../geometry';
import { ListText } from '../../reading/list-text';
import type { Frame } from '../../reading/pieces';
import { findList } from '../../reading/scrolling';
import type { SemanticNode } from '../../semantic/screen';
import { appOf } from '../../semantic/semantic';
import { excerpt } from '../../semantic/words';
import { describeFlowCheck, describeFlowStep } from '../describe';
import type { FlowCheck } from '../flow';
import { baselinePath, baselineText, differences, readBaseline } from '../snapshot/baseline';
import { ANY_LINES, linesOn } from '../snapshot/lines';
import { type FlowRun, StepFailed } from './flow-run';
import { closeKeyboard, listsOn, type Patience, scrollOnce, seek } from './seek';

/** How long a page is watched before it becomes a baseline, so that its live text shows itself. */
const WATCH_SECONDS = 4;
const MAX_SWIPES = 40;
const MAX_READS = 4;
const DIFFERENCES_SHOWN = 12;
const REASON = 'Reading the whole page for a snapshot.';

/** Throws unless the page fits its baseline. Returns a note if there was none, and it has been written. */
export async function checkSnapshot(
  run: FlowRun,
  check: Extract<FlowCheck, { snapshot: string }>,
  flowFile: string,
  { seconds }: Patience,
): Promise<string | undefined> {
  const { files } = run.plan;
  if (!files) throw new TapscopeError('bad-input', 'Save this flow as a file before it takes a snapshot.');
  const masks = check.mask ?? [];
  const path = baselinePath(files, flowFile, check.snapshot);
  const stored = await files.read(path);
  const baseline = stored === undefined ? undefined : readBaseline(stored, masks);
  const inView = (capture: Observation): string =>
    linesOn(capture, masks)
      .map(({ text }) => text)
      .join('\n');
  const watch = (forSeconds: number, isOver: (capture: Observation) => boolean): ReturnType<typeof seek> =>
    seek(run, { seconds: forSeconds, searches: false, what: '', probe: (now) => (isOver(now) ? 'found' : 'pending') });

  if ((await run.look()).facts.keyboardShown) await closeKeyboard(run, REASON);
  if (!baseline) await watch(Math.min(seconds, WATCH_SECONDS), () => false);
  let page = await readPage(run, masks);
  const { clock } = run.ports;
  const deadlineMs = clock.nowMs() + seconds * 1000;
  let reads = 1;
  while (baseline && differences(baseline, page).length > 0 && clock.nowMs() < deadlineMs && reads < MAX_READS) {
    const [shown, turns] = [inView(await run.look()), run.context.state.turns.length];
    const { isFound } = await watch((deadlineMs - clock.nowMs()) / 1000, (now) => inView(now) !== shown);
    if (isFound) page = await readPage(run, masks);
    // A page that needs no scrolling is read as often as it changes.
    if (run.context.state.turns.length > turns) reads++;
  }

  const text = baselineText(page);
  const changes = baseline && differences(baseline, page);
  if (changes ? changes.length > 0 : run.settings.writesBaselines === false) {
    const message = changes
      ? [`The page differs from the snapshot ${path}:`, ...cut(changes)].join('\n  ')
      : `The snapshot ${excerpt(check.snapshot)} has no baseline. Accept one with --update, and commit ${path}.`;
    throw new StepFailed({ kind: 'check', message, check, capture: await run.look(), baseline: { path, text } });
  }
  const note = baseline ? undefined : `Wrote the baseline ${path}. Review it, and commit it.`;
  if (!baseline) await files.write(path, text);
  const claim = describeFlowCheck(check);
  run.noteLook(
    describeFlowStep({ type: 'check', checks: [check] }),
    note
      ? { kind: 'uncertain', why: note, results: [] }
      : { kind: 'verified', why: `${claim}.`, results: [{ claim, holds: true }] },
  );
  return note;
}

function cut(changes: string[]): string[] {
  const more = changes.length - DIFFERENCES_SHOWN;
  return more > 0 ? [...changes.slice(0, DIFFERENCES_SHOWN), `and ${more} more`] : changes;
}

/** The page's lines, with each list in full. It leaves the lists at their tops. */
async function readPage(run: FlowRun, masks: string[]): Promise<string[]> {
  const isRead = (capture: Observation) => (list: SemanticNode) =>
    linesOn(capture, masks).some(({ text, node }) => text !== ANY_LINES && isWithin(capture, list.raw[0]!, node));
  const first = await run.look();
  for (const list of listsOn(first).filter(isRead(first))) await scrollThrough(run, list, 'up');
  const top = await run.look();
  if (top.readFailure) throw new TapscopeError('read-failed', `The screen could not be read. ${top.readFailure}`);
  const lines: (string | string[])[] = linesOn(top, masks).map(({ text }) => text);
  for (const list of listsOn(top).filter(isRead(top))) {
    const inside = linesOn(top, masks).flatMap(({ node }, at) => (isWithin(top, list.raw[0]!, node) ? [at] : []));
    for (const at of inside) lines[at] = [];
    lines[inside[0]!] = await readList(run, top, list, masks);
  }
  return [`app ${appOf(top)}`, ...lines.flat()];
}

async function readList(run: FlowRun, top: Observation, list: SemanticNode, masks: string[]): Promise<string[]> {
  const frameOn = (capture: Observation): Frame => {
    const raw = findList(capture, nodeAt(top, list.raw[0]!));
    if (!raw) throw new TapscopeError('changed', 'The list left the screen while it was read for a snapshot.');
    const inside = linesOn(capture, masks).filter(({ node }) => isWithin(capture, raw.index, node));
    return { viewport: raw.bounds, items: inside.map(({ text, box }) => [{ text, box: intersect(box, raw.bounds) }]) };
  };
  const travelPx = distanceBetween(...scrollPath(list.exposed ?? list.bounds, 'down', surfaceOf(top.size, top.facts)));
  const text = new ListText(frameOn(top));
  await scrollThrough(run, list, 'down', (capture) => text.add(frameOn(capture), travelPx));
  await scrollThrough(run, list, 'up');
  return text.take(true).split('\n');
}

async function scrollThrough(
  run: FlowRun,
  list: SemanticNode,
  direction: 'up' | 'down',
  see?: (capture: Observation) => void,
): Promise<void> {
  for (let swipes = 0; swipes <= MAX_SWIPES; swipes++) {
    const { after, hasMoved } = await scrollOnce(run, centreOf(list.bounds), direction, REASON);
    if (!hasMoved) return;
    see?.(after);
  }
  const mask = list.resourceId ? ` Leave it out with "mask: ${list.resourceId}".` : ' Check its texts one by one.';
  throw new TapscopeError(
    'too-large',
    `The list did not end in ${MAX_SWIPES} swipes, so it cannot be in a snapshot.${mask}`,
  );
}
