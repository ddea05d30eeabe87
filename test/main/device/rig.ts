import { expect, onTestFinished } from 'vitest';
import { startDemoPhone, type DemoPhoneOptions, type InputRecord } from '../../../main/demo-phone';
import { createPhoneHub } from '../../../main/device/hub';
import type { Limits } from '../../../main/device/limits';
import type { AdbServerSettings, Phone } from '../../../main/device/phone';
import type { MirrorEvent, MirrorStatus } from '../../../shared/device/mirror';
import type { Size } from '../../../shared/geometry';
import { findByText } from '../../../shared/semantic/find-text';
import { semanticOf } from '../../../shared/semantic/semantic';
import { eventually, temporaryFolder } from './helpers';

/** Pauses are cut short. Time limits stay long, so that a busy machine cannot reach them. */
const QUICK: Partial<Limits> = { pollMs: 10, retryMs: 30, settleGapMs: 20, stillMs: 20, watchMs: 40 };

/** A small display, so that pictures are cheap. It is 360 x 780 dp, like a real one. */
const SMALL = { size: { width: 360, height: 780 }, densityDpi: 160 };

export const noScrcpyServer: AdbServerSettings['scrcpyServer'] = () =>
  Promise.reject(new Error('The scrcpy server could not be downloaded (offline).'));

export function serverAt(port: number, settings: Partial<AdbServerSettings> = {}): AdbServerSettings {
  const scrcpyServer = () => Promise.resolve({ bytes: Buffer.from('stand-in'), version: '3.3.4' });
  return { name: 'test', host: '127.0.0.1', port, start: false, scrcpyServer, ...settings };
}

export async function startDemo(options: Partial<DemoPhoneOptions> = {}) {
  const inputs: InputRecord[] = [];
  const demo = await startDemoPhone({ port: 0, ...SMALL, onInput: (input) => inputs.push(input), ...options });
  onTestFinished(() => demo.close());
  /** How often the phone has run a command that begins with these words. */
  const runs = (...words: string[]) =>
    demo.state.commands.filter((argv) => words.every((word, at) => argv[at] === word)).length;
  return { demo, inputs, runs };
}

export interface HubOptions {
  dataDir?: string;
  limits?: Partial<Limits>;
  server?: Partial<AdbServerSettings>;
}

export async function hubOn(port: number, { dataDir = temporaryFolder(), limits, server }: HubOptions = {}) {
  const hub = createPhoneHub({ dataDir, limits: { ...QUICK, ...limits } });
  onTestFinished(() => hub.close());
  await hub.follow(serverAt(port, server));
  return { hub, dataDir };
}

/** A demo phone, and our client connected to it. */
export async function rig(options: Partial<DemoPhoneOptions> & HubOptions = {}) {
  const started = await startDemo(options);
  const { hub, dataDir } = await hubOn(started.demo.port, options);
  return { ...started, hub, dataDir, phone: hub.choose() };
}

export const becomes = (phone: Phone, state: string) => eventually(() => expect(phone.info().state).toBe(state));

export async function screenOf(phone: Phone) {
  return semanticOf(await phone.capture({ settle: true }));
}

export async function nodeCalled(phone: Phone, text: string) {
  const screen = await screenOf(phone);
  const [node] = findByText(screen, text);
  if (!node) throw new Error(`"${text}" is not on the screen:\n${screen.text}`);
  return node;
}

export async function nodeWithRole(phone: Phone, role: string, place = 0) {
  const screen = await screenOf(phone);
  const node = screen.nodes.filter((each) => each.role === role).at(place);
  if (!node) throw new Error(`There is no ${role} on the screen:\n${screen.text}`);
  return node;
}

export async function tapOn(phone: Phone, text: string) {
  await phone.perform({ type: 'tap', point: (await nodeCalled(phone, text)).tap });
}

export const launch = (phone: Phone, app: string) => phone.perform({ type: 'launch_app', app });

/** A subscriber to the mirror that keeps what it is sent. */
export function watch(phone: Phone) {
  const seen = {
    events: [] as MirrorEvent[],
    status: undefined as MirrorStatus | undefined,
    display: undefined as Size | undefined,
    /** The display of the last key frame or still. */
    pictured: undefined as Size | undefined,
    pictures: 0,
  };
  const view = phone.openMirror((event) => {
    seen.events.push(event);
    if (event.type === 'status') seen.status = event.status;
    if (event.type === 'status' && event.status.state !== 'live') seen.pictured = undefined;
    if (event.type === 'display') seen.display = event.size;
    if (event.type !== 'still' && !(event.type === 'frame' && event.key)) return;
    seen.pictured = seen.display;
    seen.pictures++;
  });
  const shows = (method: MirrorStatus['method'], size: Size) =>
    eventually(() => expect([seen.status, seen.pictured]).toMatchObject([{ state: 'live', method }, size]));
  const tap = async (x: number, y: number) => {
    for (const phase of ['down', 'up'] as const) {
      await phone.input({ type: 'touch', phase, point: [x, y], display: seen.display! });
    }
  };
  return { seen, view, shows, tap };
}

export const failure = (code: string, message: RegExp) => ({ code, message: expect.stringMatching(message) });
