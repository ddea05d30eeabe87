import { resolveStep } from '../../shared/agent/steps/resolve';
import { describeStep, type PhoneStep } from '../../shared/agent/steps/steps';
import type { StepResult } from '../../shared/agent/run-state';
import { verifyStep } from '../../shared/agent/verify/verify';
import type { Capture } from '../../shared/capture/capture';
import type { TestExporter } from '../../shared/recording/export/job';
import { type Manifest, storedTurn } from '../../shared/recording/format';
import type { Source } from '../../shared/recording/source';
import { semanticOf } from '../../shared/semantic/semantic';
import { gzipSync } from 'node:zlib';

/** A step, the screen that it led to if that is another, and what else its turn says. */
export type PaperStep = [step: (screen: Capture) => PhoneStep, after?: Capture, more?: Partial<StepResult>];

/** A step on the first node whose role, label and item fit. */
export const on =
  (pattern: RegExp, type = 'tap', more = {}) =>
  (screen: Capture) => {
    const node = semanticOf(screen).nodes.find((it) => pattern.test(`${it.role} ${it.label} ${it.context ?? ''}`));
    if (!node) throw new Error(`No ${pattern} in\n${semanticOf(screen).text}`);
    return { type, target: { id: node.id }, ...more } as PhoneStep;
  };

/** A recording by hand that no phone made. Each step is resolved and judged on the given screens by the product's own code. */
export async function paperRecording(first: Capture, script: PaperStep[], manifest: Partial<Manifest> = {}) {
  const files: Uint8Array[] = [];
  const store = (value: unknown) => `${files.push(gzipSync(JSON.stringify(value))) - 1}.json.gz`;
  const by = { kind: 'person', name: 'by hand' } as const;
  const head = {
    kind: 'tapscope-recording',
    version: 1,
    title: 'A test',
    goal: '',
    startedAt: '',
    phone: '',
    by,
  } as const;
  const source: Source = {
    recording: { manifest: { ...head, ...manifest }, steps: [], video: [], voice: [], durationMs: 0 },
    read: async (file) => files[parseInt(file)]!,
  };
  let before = first;
  for (const [at, [stepOn, after = before, more]] of script.entries()) {
    const step = stepOn(before);
    const proposal = { ...resolveStep(step, before), display: before.size };
    const how = { before: { capture: before }, after: { capture: after }, chosenOn: semanticOf(before) };
    const judged = await verifyStep(proposal, more?.expect ?? [], how as never, new AbortController().signal);
    const description = describeStep(step, proposal.node);
    const turn = store(storedTurn({ status: 'taken', step, description, proposal, ...judged, ...more }, at + 1));
    const screens = { seen: { tree: store(before) }, before: { tree: store(before) }, after: { tree: store(after) } };
    const times = { startMs: at, endMs: at };
    source.recording.steps.push({
      type: 'step',
      number: at + 1,
      by,
      description,
      state: 'taken',
      turn,
      ...times,
      ...screens,
    });
    before = after;
  }
  return source;
}

/** What an exporter writes, and tells the user. */
export async function written(exporter: TestExporter, source: Source) {
  const result = { text: '', notes: [] as string[] };
  const write = async (bytes: Uint8Array) => void (result.text += new TextDecoder().decode(bytes));
  await exporter(source, { write, note: (note) => result.notes.push(note) });
  return result;
}
