import delay from 'delay';
import type { Point } from '../../../shared/geometry';
import { LONG_PRESS_MS, type Touch } from '../screen/screen';
import type { Command, Invocation } from '../sh/command';
import { INJECTION_REFUSED } from '../system/input';
import { isTypeable, KEY, keyCodeOf, META_CTRL, META_SHIFT } from '../system/keys';
import { throwFromService } from './exceptions';

const MODIFIERS: Record<number, number> = { [KEY.CTRL_LEFT]: META_CTRL, [KEY.SHIFT_LEFT]: META_SHIFT };
const MOVE_INTERVAL_MS = 16;
const QUICK_SWIPE_MS = 100;

class InvalidArguments extends Error {}

export const input: Command = async (invocation) => {
  const { system } = invocation.handset;
  const args = [...invocation.args];
  const displayId = args[0] === '-d' ? args.splice(0, 2)[1] : undefined;
  const [action = '', ...rest] = args;
  if (!Object.hasOwn(ACTIONS, action)) return invocation.fail(`Unknown command: ${action}`, 255);
  await system.take(invocation.process.signal, 80);
  if (system.faults.has('blocked-input')) {
    return throwFromService(invocation, action, `java.lang.SecurityException: ${INJECTION_REFUSED}`);
  }
  if (displayId === '0') system.display.takeFocus();
  // With no display named, touches go to the main one and keys to the focused one.
  if (system.display.second?.hasFocus && /^(key|text)/.test(action)) return 0;
  try {
    const status = await ACTIONS[action]!({ ...invocation, args: rest });
    if (system.faults.delete('link-drop')) system.linkLost.emit();
    return status;
  } catch (error) {
    if (!(error instanceof InvalidArguments)) throw error;
    return throwFromService(
      invocation,
      action,
      `java.lang.IllegalArgumentException: Invalid arguments for command: ${action}`,
    );
  }
};

const ACTIONS: Record<string, Command> = {
  tap: ({ handset, args }) => handset.input.tap(pointAt(args, 0)),
  swipe,
  draganddrop: (invocation) => swipe(invocation, LONG_PRESS_MS),
  /** Only the first argument is read, and `%s` has no escape. */
  text(invocation) {
    const { handset, args } = invocation;
    if (args[0] === undefined) throw new InvalidArguments();
    const text = args[0].replaceAll('%s', ' ');
    if (isTypeable(text)) return handset.input.text(text);
    if (handset.system.faults.has('non-ascii-killed')) return invocation.process.end();
    return throwFromService(invocation, 'text', 'java.lang.NullPointerException: Attempt to get length of null array');
  },
  keyevent({ handset, args }) {
    if (args.length === 0) throw new InvalidArguments();
    for (const word of args.filter((arg) => !arg.startsWith('--'))) handset.input.key(keyCodeOf(word));
  },
  keycombination({ handset, args }) {
    const codes = args.map(keyCodeOf);
    if (codes.length < 2 || codes.includes(0)) throw new InvalidArguments();
    const meta = codes.reduce((all, code) => all | (MODIFIERS[code] ?? 0), 0);
    for (const code of codes.filter((each) => !MODIFIERS[each])) handset.input.key(code, meta);
  },
  motionevent({ handset, args }) {
    const action = (['down', 'move', 'up', 'cancel'] as const).find((each) => each === args[0]?.toLowerCase());
    if (!action) throw new InvalidArguments();
    handset.input.touch({ action, point: action === 'cancel' ? [0, 0] : pointAt(args, 1), timeMs: performance.now() });
  },
};

/** Blocks until the finger lifts. Without `real-latency` the same events come faster. A hold is part of the duration. */
async function swipe({ handset, args, process }: Invocation, holdMs = 0): Promise<void> {
  const [from, to] = [pointAt(args, 0), pointAt(args, 2)];
  if (args[4] !== undefined && !/^-?\d+$/.test(args[4])) throw new InvalidArguments();
  const durationMs = Number(args[4] ?? -1) < 0 ? 300 : Number(args[4]);
  const steps = Math.max(1, Math.ceil(durationMs / MOVE_INTERVAL_MS));
  const takesMs = handset.system.latencyMs(durationMs, Math.min(durationMs, QUICK_SWIPE_MS));
  const startMs = performance.now();
  const send = (action: Touch['action'], done: number): void => {
    const along = (axis: 0 | 1): number => from[axis] + (to[axis] - from[axis]) * done;
    handset.input.touch({ action, point: [along(0), along(1)], timeMs: startMs + durationMs * done });
  };
  send('down', 0);
  if (holdMs > 0) await delay(holdMs + MOVE_INTERVAL_MS);
  for (let step = Math.min(steps, 1 + Math.floor(holdMs / MOVE_INTERVAL_MS)); step <= steps; step++) {
    const aheadMs = startMs + (takesMs * step) / steps - performance.now();
    // The system server injects the swipe, so it ends even if the command is killed.
    if (aheadMs > 0 && !process.signal.aborted) await delay(aheadMs);
    send(step < steps ? 'move' : 'up', step / steps);
  }
}

function pointAt(args: string[], at: number): Point {
  const point = [args[at], args[at + 1]].map((word) => (word?.trim() ? Number(word) : NaN));
  if (!point.every(Number.isFinite)) throw new InvalidArguments();
  return [point[0]!, point[1]!];
}
