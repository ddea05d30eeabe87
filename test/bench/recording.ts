import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as tick } from 'node:timers/promises';
import type { Phone } from '../../main/device/phone';
import { Gate } from '../../main/gate/gate';
import { Library } from '../../main/recording/library';
import { openRecording } from '../../main/recording/open';
import { RecordingManager } from '../../main/recording/recording-manager';
import { DEFAULT_BUDGETS } from '../../shared/agent/policy/budgets';
import { INSTRUCTIONS } from '../../shared/agent/prompt/instructions';
import type { MirrorEvent } from '../../shared/device/mirror';
import { KnownSecrets } from '../../shared/redaction/known-secrets';
import { DEFAULT_SETTINGS } from '../../shared/settings';
import { semanticOf } from '../../shared/semantic/semantic';
import { list, product } from '../shared/capture/build';
import { paperPhone } from '../support/paper-phone';
import { ROOT } from '../support/programs';
import { type Benchmark, median, ratio, takeTurns } from './measure';
import { envFor, startPhone } from './rig/programs';
import { openWindow } from './rig/windows';

const EXAMPLE = join(ROOT, 'resources/examples/1-checkout');
const BY = { kind: 'script', name: 'a benchmark' } as const;
const FRAMES = { perStep: 30, bytes: 8000 };
const signal = new AbortController().signal;

const rowsAfter = (step: number) => [
  list([0, 0, 1080, 2400], ...Array.from({ length: 100 }, (_, row) => product(row * 200, `Item ${step}.${row}`, '$2'))),
];

/** Steps through the real gate on a phone with no wire. Each brings a new 500-node screen, screenshot and second of video. */
function drive(home: string, goal: string | undefined) {
  const png = readFileSync(join(EXAMPLE, 'files', openRecording(EXAMPLE).recording.steps[0]!.after!.picture!));
  let taken = 0;
  let show: ((event: MirrorEvent) => void) | undefined;
  const paper = paperPhone(rowsAfter(0), () => rowsAfter(++taken));
  const phone: Phone = Object.assign(paper.phone, {
    info: () => ({ name: 'Paper' }),
    screenshot: async () => Buffer.concat([png, randomBytes(8)]),
    openMirror: (listener: typeof show) => ((show = listener), { requestKeyFrame() {}, close() {} }),
  });
  const gate = new Gate(phone);
  const app = {
    env: {},
    secrets: new KnownSecrets(),
    settings: { current: DEFAULT_SETTINGS },
    library: new Library(home),
    models: {} as never,
    hub: { phone: () => phone },
    gate: () => gate,
  };
  const recordingManager = new RecordingManager(app);
  const lease = gate.begin({}, { driver: BY.name, goal: '', budgets: DEFAULT_BUDGETS, approval: 'never' });
  const steps = goal ? recordingManager.beginRun(phone.id, { goal, by: BY, video: true }).steps : undefined;
  lease.observer = steps;
  show?.({ type: 'config', data: randomBytes(30) });
  let observing = lease.observe({ screenshot: false }, signal);

  async function step() {
    const capture = await observing;
    const { text, nodes } = semanticOf(capture);
    const tap = { type: 'tap', target: { id: nodes.find(({ label }) => label === 'Add')!.id } } as const;
    steps?.decided(BY, { prompt: { system: INSTRUCTIONS, text, pictures: [] }, reply: JSON.stringify(tap) });
    const proposal = await lease.propose({ captureId: capture.id, step: tap });
    await lease.recheck(proposal.ticket, false, signal);
    await lease.send(proposal.ticket, signal);
    paper.sent.length = 0;
    const turn = {
      number: taken,
      status: 'taken',
      step: tap,
      description: 'Tap "Add"',
      proposal,
      decideMs: 0,
    } as const;
    steps?.report({ type: 'turn', turn });
    for (let frame = 0; frame < FRAMES.perStep; frame++) {
      const ptsUs = performance.now() * 1000;
      show?.({ type: 'frame', key: frame === 0 && taken % 10 === 1, ptsUs, data: randomBytes(FRAMES.bytes) });
    }
    await (observing = lease.observe({ screenshot: false }, signal));
    steps?.report({ type: 'turn', turn: { ...turn, verdict: { kind: 'verified', why: '', results: [] } } });
    await tick();
  }
  return {
    step,
    async steps(count: number) {
      for (let done = 0; done < count; done++) await step();
    },
    close: () => recordingManager.close(),
  };
}

async function timed(job: () => Promise<unknown>) {
  const startMs = performance.now();
  await job();
  return performance.now() - startMs;
}

/** Once the video that is waiting has been written. */
async function megabytes() {
  await new Promise((resolve) => setTimeout(resolve, 2000));
  globalThis.gc!();
  globalThis.gc!();
  const { heapUsed, external } = process.memoryUsage();
  return (heapUsed + external) / 2 ** 20;
}

export const recordingCost: Benchmark = async () => {
  const home = mkdtempSync(join(tmpdir(), 'tapscope-bench-'));
  try {
    const [recorded, bare] = [drive(home, 'Recorded'), drive(home, undefined)];
    const times = await takeTurns(
      99,
      () => timed(recorded.step),
      () => timed(bare.step),
    );
    const [withMs = NaN, withoutMs = NaN] = times.map(median);
    const early = await megabytes();
    await recorded.steps(900);
    const late = await megabytes();
    await recorded.close();
    const detail = `${withMs.toFixed(1)} ms less ${withoutMs.toFixed(1)} ms`;
    return [
      { what: 'ms that recording adds to a 500-node step', value: withMs - withoutMs, detail, atMost: 30 },
      { ...ratio('memory after 1,000 recorded steps / after 100', late, early, 'MB'), atMost: 1.2 },
    ];
  } finally {
    rmSync(home, { recursive: true });
  }
};

/** From the click in the library until the first step's picture, boxes and details are on show. */
export const recordingOpen: Benchmark = async () => {
  await using scope = new AsyncDisposableStack();
  const env = envFor(scope, await startPhone(scope));
  const lengths = [200, 20];
  for (const length of lengths) {
    const run = drive(env.TAPSCOPE_HOME!, `Of ${length} steps`);
    await run.steps(length);
    await run.close();
  }
  const { page } = await openWindow(scope, env);
  await page.getByRole('tab', { name: 'Runs' }).click();
  const open = (length: number) => async () => {
    const tookMs = await page.getByText(`Of ${length} steps`).evaluate(async (row: HTMLElement) => {
      const startMs = performance.now();
      row.click();
      const shown = ['canvas[data-shows="before 1"]', '[data-testid=boxes]', 'article.turn'];
      while (!shown.every((selector) => document.querySelector(selector))) await new Promise(requestAnimationFrame);
      return performance.now() - startMs;
    });
    // Thumbnails that are still being decoded would count against the next.
    await page.waitForTimeout(1500);
    await page.getByRole('button', { name: 'All runs' }).click();
    return tookMs;
  };
  const [longMs = NaN, shortMs = NaN] = (await takeTurns(11, ...lengths.map(open))).map(median);
  return [{ ...ratio('opening 200 steps / opening 20, in the window', longMs, shortMs, 'ms'), atMost: 2 }];
};
