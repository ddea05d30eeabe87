import { openRecording } from '../../main/recording/open';
import type { Point } from '../../shared/geometry';
import { semanticOf } from '../../shared/semantic/semantic';
import { startByHand } from './by-hand';

export type Panel = Parameters<typeof startByHand>[1];
export type Hand = Awaited<ReturnType<typeof startHand>>;

/** Records a person at the mirror, who sees the screen and has only a finger and keys. */
export async function startHand(panel?: Panel) {
  const { app, api, demo, phone, send, finger } = await startByHand({}, panel);
  await api.call('record.start', { phone });
  const look = () => app.hub.phone(phone).capture({ settle: true });
  const find = async (pattern: RegExp) =>
    semanticOf(await look()).nodes.find((it) => pattern.test(`${it.role} ${it.label} | ${it.context ?? ''}`));
  const touch = (point: Point) => send(finger('down', point), finger('up', point));
  const drag = (from: Point, to: Point) => {
    const between: Point = [Math.round((from[0] + to[0]) / 2), Math.round((from[1] + to[1]) / 2)];
    return send(finger('down', from), finger('move', between), finger('move', to), finger('up', to));
  };
  const { width, height } = demo.state.size;
  /** By a share of the display's height. A positive one shows what lies below. */
  const scroll = (share: number) => {
    const [x, middle, half] = [Math.round(width * 0.4), height * 0.55, (height * share) / 2];
    return drag([x, Math.round(middle + half)], [x, Math.round(middle - half)]);
  };
  /** Scrolls down and then up until it is there. */
  const reach = async (pattern: RegExp) => {
    for (const share of [0.4, 0.4, 0.4, 0.4, -0.4, -0.4, -0.4, -0.4, -0.4, 0]) {
      const node = await find(pattern);
      if (node) return node;
      await scroll(share);
    }
    throw new Error(`No ${pattern} in\n${semanticOf(await look()).text}`);
  };
  return {
    demo,
    look,
    find,
    reach,
    touch,
    drag,
    scroll,
    tap: async (pattern: RegExp) => touch((await reach(pattern)).tap),
    type: (text: string) => send({ type: 'text', text }),
    press: (key: 'back' | 'home' | 'enter' | 'delete') => send({ type: 'key', key }),
    open: (url: string) => api.call('phone.act', { phone, captureId: '', step: { type: 'open_link', url } }),
    /** Drags a slider's thumb to a share of its track, whose ends are inset by 16 dp. */
    async slide(pattern: RegExp, share: number) {
      const { bounds, tap } = await reach(pattern);
      const inset = (16 * (await look()).facts.densityDpi!) / 160;
      await drag(tap, [Math.round(bounds[0] + inset + (bounds[2] - bounds[0] - 2 * inset) * share), tap[1]]);
    },
    async stop() {
      const dir = (await api.call('record.stop', { phone })).recording!;
      await app.close();
      return { dir, source: openRecording(dir) };
    },
  };
}
