import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI } from '../support/cli';
import { type Benchmark, ratio } from './measure';
import { envFor, own, scratch, startPhone } from './rig/programs';

const PRODUCTS = [
  ['Amul Milk', '500 ml', 29],
  ['Amul Milk', '1 L', 57],
  ['Oat Milk', '1 L', 210],
  ['Farm Eggs', '6 pieces', 54],
] as const;

const purchase = ([product, size, price]: (typeof PRODUCTS)[number]) => `version: 1
steps:
  - launch: { app: Shop, reset: data }
  - tap: { label: Add, in: [${product}, ${size}] }
  - tap: Cart
  - check: [{ appears: ₹${price} }]
  - tap: Pay
    expect: [{ appears: Order placed }]
`;

/** The whole `tapscope test` process on eight purchases. All the phones share one other process. */
async function secondsOn(phones: number) {
  await using scope = new AsyncDisposableStack();
  const flows = scratch(scope);
  [...PRODUCTS, ...PRODUCTS].forEach((product, at) => writeFileSync(join(flows, `${at}.yaml`), purchase(product)));
  const env = envFor(scope, await startPhone(scope, '--fault', 'real-latency', '--phones', String(phones)));
  const beganMs = performance.now();
  const args = [CLI, 'test', flows, '--all-phones'];
  const [status] = await once(own(scope, spawn(process.execPath, args, { env, stdio: 'ignore' })), 'close');
  if (status !== 0) throw new Error(`The flows on ${phones} phones ended with ${status}.`);
  return (performance.now() - beganMs) / 1000;
}

export const phones: Benchmark = async () => [
  { ...ratio('8 flows on 4 phones / on one', await secondsOn(4), await secondsOn(1), 's'), atMost: 0.35 },
];
