import { cpus, loadavg } from 'node:os';
import { agentStep, longRun } from './agent';
import { demoByCommand, demoInWindow } from './demo';
import type { Benchmark } from './measure';
import { mirror } from './mirror';
import { overlay } from './overlay';
import { parseSpeed } from './parse-speed';
import { phones } from './phones';
import { recordingCost, recordingOpen } from './recording';
import { replay } from './replay';
import { scaling } from './scaling';
import { inspectStart, windowStart } from './start';
import { still } from './still';
import { textSize } from './text-size';
import { workbench } from './workbench';

/** To add a benchmark, write a module that returns its figures, and name it here. */
const BENCHMARKS: Record<string, Benchmark> = {
  'text-size': textSize,
  'parse-speed': parseSpeed,
  scaling,
  inspect: inspectStart,
  window: windowStart,
  mirror,
  overlay,
  still,
  workbench,
  'recording-cost': recordingCost,
  'recording-open': recordingOpen,
  'agent-step': agentStep,
  replay,
  'demo-command': demoByCommand,
  'demo-window': demoInWindow,
  phones,
  'long-run': longRun,
};

const wanted = process.argv.slice(2);
const unknown = wanted.filter((name) => !(name in BENCHMARKS));
if (unknown.length > 0) {
  console.error(`No benchmark is named ${unknown.join(' or ')}. Choose from ${Object.keys(BENCHMARKS).join(', ')}.`);
  process.exit(2);
}

/** One that cannot run fails the whole, and leaves the others to run. */
async function figuresOf(benchmark: Benchmark) {
  try {
    return await benchmark();
  } catch (error) {
    console.error('  NOT MEASURED:', error);
    process.exitCode = 1;
    return [];
  }
}

console.log(`Node ${process.versions.node}, ${cpus().length} x ${cpus()[0]?.model}`);
for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  console.log(`\n${name}`);
  const beganMs = Date.now();
  for (const { what, value, detail, atMost, atLeast } of await figuresOf(benchmark)) {
    const met = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
    const target = atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined ? `at least ${atLeast}` : '';
    const notes = [detail, target && `${target}: ${met ? 'met' : 'MISSED'}`].filter(Boolean).join('; ');
    console.log(`  ${what.padEnd(56)} ${value.toFixed(2).padStart(9)}  ${notes}`);
    if (!met) process.exitCode = 1;
  }
  console.log(`  (${Math.round((Date.now() - beganMs) / 1000)} s, load ${loadavg()[0]?.toFixed(1)})`);
}
