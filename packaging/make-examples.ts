import delay from 'delay';
// Makes resources/examples anew: `npm run examples`. Each is a real run on the demo phone, through the gate. Its steps
// are fixed here, and so it is marked as decided by a script and not by a model.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { PACKAGE_ROOT } from '../main/app/paths';
import { EXAMPLES_DIR } from '../main/recording/library';
import { openSocket, socketChannel } from '../main/web/socket-channel';
import { DEFAULT_BUDGETS } from '../shared/agent/policy/budgets';
import type { Check } from '../shared/agent/verify/checks';
import { runOverApi, visionOver } from '../shared/agent/over-api';
import type { Decider, Supervisor } from '../shared/agent/ports';
import type { Reply } from '../shared/agent/prompt/reply';
import type { Target } from '../shared/agent/steps/steps';
import { connectApi } from '../shared/rpc/client';
import type { SemanticScreen } from '../shared/semantic/screen';
import { semanticOf } from '../shared/semantic/semantic';

type Move = (screen: SemanticScreen) => Reply;

/** Between steps, so that the eye can follow them. */
const PAUSE_MS = 1200;

function target({ nodes, text }: SemanticScreen, label: string, context = ''): Target {
  const node = nodes.find(
    (it) => it.actions.length > 0 && it.label.startsWith(label) && (it.context ?? '').startsWith(context),
  );
  if (!node) throw new Error(`No "${label}" in:\n${text}`);
  return { id: node.id, label };
}

const tap =
  (label: string, check: Check, context?: string): Move =>
  (screen) => ({ step: { type: 'tap', target: target(screen, label, context) }, expect: [check] });
const type =
  (label: string, text: string): Move =>
  (screen) => ({ step: { type: 'type', target: target(screen, label), text } });
const just =
  (step: Reply['step'], ...expect: Check[]): Move =>
  () => ({ step, expect });

const EXAMPLES: Record<string, { goal: string; moves: Move[] }> = {
  '1-checkout': {
    goal: 'Buy half a litre of Amul Milk',
    moves: [
      just({ type: 'launch_app', app: 'Shop' }),
      tap('Add', { appears: 'View cart' }, 'Amul Milk, 500 ml'),
      tap('Cart', { appears: 'Total' }),
      tap('Pay', { appears: 'Order placed' }),
      just({ type: 'done', summary: 'The milk is ordered.', evidence: [{ appears: 'Order placed' }] }),
    ],
  },
  '2-wrong-turn': {
    goal: 'Turn on airplane mode, after a wrong turn',
    moves: [
      just({ type: 'launch_app', app: 'Settings' }),
      tap('Display', { appears: 'Airplane mode' }),
      just({ type: 'key', key: 'back' }, { appears: 'Network & internet' }),
      tap('Network & internet', { appears: 'Airplane mode' }),
      tap('Airplane mode', { control: 'Airplane mode', checked: true }),
      just({ type: 'done', summary: 'Airplane mode is on.', evidence: [{ control: 'Airplane mode', checked: true }] }),
    ],
  },
  '3-sign-in': {
    goal: 'Sign in to a website, with a password that is never recorded',
    moves: [
      just({ type: 'open_link', url: 'https://university.example/sign-in' }),
      type('Sign in', 'student'),
      just({ type: 'ask', question: 'What is the password?', secret: true }),
      type('Password', '{{secret_1}}'),
      just({ type: 'key', key: 'enter' }, { appears: 'Signed in as student' }),
      just({ type: 'done', summary: 'Signed in.', evidence: [{ appears: 'Signed in as student' }] }),
    ],
  },
};

const supervisor: Supervisor = {
  // Nobody is there to approve, so the runs ask for no approval and their steps claim none.
  review: ({ approvalDue }) => Promise.resolve({ kind: approvalDue ? 'unattended' : 'pass' }),
  ask: () => Promise.resolve('correct horse'),
  confirm: () => Promise.resolve(undefined),
  unblock: () => Promise.resolve(false),
};

async function record(name: string, goal: string, moves: Move[]): Promise<void> {
  const home = mkdtempSync(join(tmpdir(), 'tapscope-examples-'));
  const server = spawn(process.execPath, [join(PACKAGE_ROOT, 'out/main/cli.cjs'), 'serve', '--demo'], {
    env: { TAPSCOPE_HOME: home },
  });
  const [url] = (await once(createInterface(server.stdout), 'line')) as [string];
  const api = connectApi(socketChannel(await openSocket(url)));
  const decider: Decider = {
    kind: 'script',
    name: 'a fixed script',
    seesImages: false,
    waitsForUser: true,
    async decide(_prompt, signal, capture, last) {
      if (last) await delay(PAUSE_MS, { signal });
      return { reply: moves.shift()?.(semanticOf(capture)) ?? '' };
    },
  };
  try {
    const phone = await api.call('phones.startDemo', {});
    const order = { phone, goal, approval: 'never', budgets: DEFAULT_BUDGETS, driver: decider.name } as const;
    const ports = { decider, supervisor, vision: visionOver(api) };
    const dir = join(EXAMPLES_DIR, name);
    rmSync(dir, { recursive: true, force: true });
    const { result } = await runOverApi(api, { ...order, record: dir, video: false }, ports, new AbortController());
    if (result.outcome !== 'completed') throw new Error(`${name}: ${result.reason}`);
    console.log(dir);
  } finally {
    server.kill();
    await once(server, 'close');
    rmSync(home, { recursive: true });
  }
}

for (const [name, { goal, moves }] of Object.entries(EXAMPLES)) await record(name, goal, moves);
