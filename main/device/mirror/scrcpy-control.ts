import delay from 'delay';
import type { Socket } from 'node:net';
import {
  AndroidKeyEventAction,
  AndroidMotionEventAction,
  ScrcpyControlMessageSerializer,
  ScrcpyOptions3_3_3,
  ScrcpyPointerId,
  type AndroidKeyCode,
} from '@yume-chan/scrcpy';
import { BufferedReadableStream } from '@yume-chan/stream-extra';
import { TapscopeError } from '../../../shared/errors';
import { mapPoint, type Point, type Size } from '../../../shared/geometry';
import { ignore } from '../../waiting';
import { linkDropped } from '../adb/failures';
import type { Link, RunOptions } from '../adb/link';
import { startScrcpy, streamOf, type ServerSource } from './scrcpy-server';

const ACTIONS = {
  down: AndroidMotionEventAction.Down,
  move: AndroidMotionEventAction.Move,
  up: AndroidMotionEventAction.Up,
  cancel: AndroidMotionEventAction.Cancel,
};
const MAX_CLIPBOARD_BYTES = 262_130;
const DEVICE_NAME_BYTES = 64;
/** Message 8 with no copy key. The server answers it with a message of type 0, unless the clipboard is empty. */
const GET_CLIPBOARD = Uint8Array.of(8, 0);
const CLIPBOARD_REPLY = 0;
const CLIPBOARD_WAIT_MS = 1500;

/** The display, and the size of video that the server expects positions in. */
export interface VideoGeometry {
  display: Size;
  video: Size;
}

/** The control socket of a scrcpy server, which sends touches, keys and text. */
export class ScrcpyControl {
  // Not the server's options: the client cannot set the clipboard under those, since they switch off clipboard sync.
  private readonly options = new ScrcpyOptions3_3_3({});
  private readonly messages = new ScrcpyControlMessageSerializer(this.options);
  private readonly ended: Promise<void>;
  private pastes = 0n;
  private clipboardWaiters: ((text: string) => void)[] = [];

  /** With no video socket, the phone's name comes first on this one. */
  constructor(
    private readonly link: Link,
    private readonly socket: Socket,
    { nameFirst = false } = {},
  ) {
    void this.options.clipboard?.cancel();
    this.ended = this.readReplies(nameFirst).catch(ignore);
  }

  touch(phase: keyof typeof ACTIONS, point: Point, geometry: VideoGeometry, finger: 0 | 1 = 0): void {
    const touching = phase === 'down' || phase === 'move';
    this.send(
      this.messages.injectTouch({
        ...positionOf(point, geometry),
        action: ACTIONS[phase],
        pointerId: finger === 0 ? ScrcpyPointerId.Finger : ScrcpyPointerId.VirtualFinger,
        pressure: touching ? 1 : 0,
        actionButton: 0,
        buttons: 0,
      }),
    );
  }

  /** Android counts a vertical scroll upwards. */
  wheel(point: Point, geometry: VideoGeometry, notchesX: number, notchesY: number): void {
    const scroll = { scrollX: notchesX, scrollY: -notchesY, buttons: 0 };
    this.send(this.messages.injectScroll({ ...positionOf(point, geometry), ...scroll }));
  }

  key(code: number): void {
    for (const action of [AndroidKeyEventAction.Down, AndroidKeyEventAction.Up]) {
      this.send(this.messages.injectKeyCode({ action, keyCode: code as AndroidKeyCode, repeat: 0, metaState: 0 }));
    }
  }

  /** Only for what a keyboard has keys for. The server skips any other character and types the rest. */
  text(text: string): void {
    this.send(this.messages.injectText(text));
  }

  /** Overwrites the phone's clipboard. */
  paste(content: string, options: RunOptions = {}): Promise<void> {
    return this.setClipboard(content, true, options);
  }

  /** Empty when the clipboard holds no text, which the server tells only by its silence. */
  readClipboard(options: RunOptions = {}): Promise<string> {
    return this.link.within('Reading the clipboard', options, (signal) => {
      const answer = new Promise<string>((resolve) => this.clipboardWaiters.push(resolve));
      this.send(GET_CLIPBOARD);
      const dropped = this.ended.then(() => Promise.reject(linkDropped()));
      return Promise.race([answer, dropped, delay(CLIPBOARD_WAIT_MS, { signal, value: '' })]);
    });
  }

  setClipboard(content: string, paste: boolean, options: RunOptions = {}): Promise<void> {
    return this.link.within(paste ? 'Pasting' : 'Copying', options, async (signal) => {
      if (Buffer.byteLength(content) > MAX_CLIPBOARD_BYTES) {
        throw new TapscopeError('bad-input', 'The text is too long to paste. Send it in parts of under 250 kB.');
      }
      const message = this.messages.setClipboard({ sequence: ++this.pastes, paste, content });
      const [bytes, acknowledged] = message instanceof Uint8Array ? [message] : message;
      options.onSend?.();
      this.send(bytes);
      await Promise.race([acknowledged, this.ended.then(() => Promise.reject(linkDropped()))]);
      // The app reads the clipboard only when the paste key reaches it, which is after the acknowledgement.
      await delay(this.link.limits.pollMs, { signal });
    });
  }

  resetVideo(): void {
    this.send(this.messages.resetVideo());
  }

  /** The server acts on what it has been sent, then exits. */
  end(): void {
    this.socket.end();
  }

  private send(message: Uint8Array | undefined): void {
    if (message && this.socket.writable) this.socket.write(message);
  }

  private async readReplies(nameFirst: boolean): Promise<void> {
    const replies = new BufferedReadableStream(streamOf(this.socket));
    if (nameFirst) await replies.readExactly(DEVICE_NAME_BYTES);
    for (;;) {
      const [type = 0] = await replies.readExactly(1);
      if (type !== CLIPBOARD_REPLY) {
        await this.options.deviceMessageParsers.parse(type, replies);
        continue;
      }
      const length = Buffer.from(await replies.readExactly(4)).readUInt32BE();
      const text = length > 0 ? Buffer.from(await replies.readExactly(length)).toString() : '';
      for (const tell of this.clipboardWaiters.splice(0)) tell(text);
    }
  }
}

function positionOf(
  point: Point,
  { display, video }: VideoGeometry,
): { pointerX: number; pointerY: number; videoWidth: number; videoHeight: number } {
  // The server maps a video pixel back to its top left corner, so the nearest one is the truest.
  const nearest: Point = [point[0] + display.width / video.width / 2, point[1] + display.height / video.height / 2];
  const [pointerX, pointerY] = mapPoint(nearest, display, video);
  return { pointerX, pointerY, videoWidth: video.width, videoHeight: video.height };
}

/** A server with no video, for pasting while no mirror is open. It runs until `lifetime` aborts. */
export function startControlOnly(link: Link, source: ServerSource, lifetime: AbortSignal): Promise<ScrcpyControl> {
  return link.within('Starting scrcpy', { signal: lifetime, limitMs: link.limits.firstPictureMs }, async () => {
    const server = await startScrcpy(link, source, { video: false, powerOn: false }, lifetime);
    return new ScrcpyControl(link, (await server.connect()).control, { nameFirst: true });
  });
}
